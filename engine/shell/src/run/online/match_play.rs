//! This screen's part in one online match: the controls of its seats, and the replay.

use std::time::Duration;

use afterglow_core::{MAX_SEATS, SetupError, Tally};
use afterglow_net::protocol::RoomView;
use afterglow_net::{Ending, Match};
use serde::{Deserialize, Serialize};

use super::local_players::LocalPlayers;
use crate::context::Context;
use crate::roster::{Driver, Roster};
use crate::run::controls::Controls;
use crate::run::recording::{Claim, Recording};
use crate::run::score_keeper::match_results;
use crate::store::history::{self, PastRun};
use crate::store::{MatchResult, Opponents, ReplayName};

/// The replay that a page was writing when it was reloaded. Its match is known by its seed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BegunReplay {
    seed: u64,
    name: ReplayName,
}

pub(crate) struct MatchPlay {
    pub number: u32,
    pub roster: Roster,
    pub controls: Controls,
    /// The room's standings before this match.
    pub tallies: Option<[Tally; MAX_SEATS]>,
    recording: Recording,
    has_concluded: bool,
}

impl MatchPlay {
    pub fn new(
        context: &Context,
        game: &mut Match,
        players: &LocalPlayers,
        begun: Option<BegunReplay>,
    ) -> Result<Self, SetupError> {
        let info = game.run.cabinet().info;
        let mode = game.run.mode();
        let seats = &game.run.setup().seats;
        log::info!(
            "online match {} begins, and seats {:?} are ours",
            game.number(),
            game.own_seats()
        );
        let mut roster = players.to_roster(context, seats, &game.own_seats());
        roster.connect_outside_bots(context.platform.launcher(), &mut game.run)?;

        // Two windows on one data folder hear of a match in the same millisecond.
        let scatter = Duration::from_millis(context.platform.random_seed() % 1000);
        let name = match begun {
            Some(begun) if begun.seed == game.run.setup().seed => begun.name,
            _ => ReplayName::new(context.platform.local_time() + scatter, info.id, mode.id),
        };
        let recording = Recording::new(Claim::new(&context.store.disk, name), game.replay());
        game.journal().clear();
        Ok(Self {
            number: game.number(),
            controls: Controls::new(
                info,
                mode,
                &mut roster,
                context.store.settings(),
                &context.devices,
            ),
            roster,
            tallies: None,
            recording,
            has_concluded: false,
        })
    }

    /// Someone who comes in during a match hears of the room only after it.
    pub fn note_standings(&mut self, game: &Match, room: &RoomView) {
        let is_same_table = room.seats.len() == game.run.setup().seats.len();
        if self.tallies.is_none() && is_same_table && game.ending().is_none() {
            self.tallies = Some(std::array::from_fn(|seat| {
                room.seats
                    .get(seat)
                    .map(|seat| seat.tally)
                    .unwrap_or_default()
            }));
        }
    }

    pub fn begun_replay(&self, game: &Match) -> BegunReplay {
        BegunReplay {
            seed: game.run.setup().seed,
            name: self.recording.name.clone(),
        }
    }

    pub fn replay_name(&self) -> &ReplayName {
        &self.recording.name
    }

    /// Passes on the match's sounds and notices, and stores what has happened in it.
    pub fn update(&mut self, context: &mut Context, game: &mut Match, seconds: f32) {
        context.take_feedback(&mut game.run, |seat| self.controls.pad_in_use(seat));
        if let Some(notice) = game.run.take_notice() {
            log::warn!("{notice}");
            context.toasts.show(notice);
        }
        if self.has_concluded {
            return;
        }
        if !self.recording.has_begun() && game.result().tick() > 0 {
            log::info!(
                "{} {} is being played",
                game.run.cabinet().info.id,
                game.run.mode().id
            );
            self.recording.begin();
            let name = self.recording.name.clone();
            context
                .store
                .change_state(move |state| state.note_new(&name));
            context.store.prune_replays();
        }
        self.recording.update(seconds, game.journal());
        if game.ending().is_some() {
            self.conclude(context, game);
        }
    }

    fn conclude(&mut self, context: &mut Context, game: &mut Match) {
        log::info!("the online match has ended: {:?}", game.ending());
        self.has_concluded = true;
        self.close_replay(game);
        if game.ending() == Some(&Ending::Verdict) {
            self.store_results(context, match_results(game.result(), &self.roster));
            let run = game.result();
            let outcome = run.outcome().unwrap_or_default();
            let runs =
                PastRun::of_players(run, outcome, &self.recording.name, self.roster.handles());
            history::add(&context.store.disk, &runs);
        }
    }

    /// Counts a loss for each profile at this screen, which has left a match that goes on without it.
    pub fn store_forfeit(&self, context: &mut Context, game: &Match) {
        if game.result().tick() == 0 || game.result().outcome().is_some() {
            return;
        }
        let mut seats = self
            .roster
            .entrants
            .iter()
            .zip(&game.result().setup().seats);
        let has_person_against =
            seats.any(|(entrant, seat)| entrant.driver == Driver::Remote && seat.cpu.is_none());
        let opponents = if has_person_against {
            Opponents::People
        } else {
            Opponents::Cpus
        };
        let handles = self
            .roster
            .entrants
            .iter()
            .filter_map(|entrant| entrant.driver.profile());
        self.store_results(
            context,
            handles
                .map(|handle| MatchResult {
                    handle: handle.into(),
                    opponents,
                    has_won: false,
                })
                .collect(),
        );
    }

    fn store_results(&self, context: &mut Context, results: Vec<MatchResult>) {
        if !results.is_empty() {
            let replay = self.recording.name.clone();
            context
                .store
                .change_scores(move |scores| scores.note_match(&replay, &results));
        }
    }

    pub fn close_replay(&mut self, game: &mut Match) {
        self.recording.close(game.journal());
    }
}
