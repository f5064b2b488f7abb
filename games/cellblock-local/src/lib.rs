//! Cellblock: falling-block versus for up to four players on one screen.

#![deny(clippy::float_arithmetic)]

mod bots;
mod ladder;
mod modes;
mod player;
mod round;
mod rules;
mod standing;
#[expect(clippy::float_arithmetic, reason = "drawing is no part of play")]
mod view;

use std::sync::Arc;

use afterglow_core::{
    Bot, Canvas, Effects, Game, Info, Input, Json, Outcome, Progress, Scene, Setup, SetupError,
    Summary, json, ticks,
};
use afterglow_well::cpu::{CpuPlayer, OutsideBot, Skill, Weights};
use afterglow_well::{Handling, Loss};
use serde::Serialize;

use ladder::LadderMatch;
use modes::{BALANCE, HANDICAP, HOLD, LADDER, ROUNDS};
use player::PlayerState;
use round::Round;
use standing::Standing;

/// Between rounds, the verdict stays for this long, and then the next is counted in.
const VERDICT: u32 = ticks(2500);
const BEAT: u32 = ticks(650);

/// A match of Cellblock.
#[derive(Clone, Debug, Serialize)]
pub struct Cellblock {
    /// Each round is dealt from it.
    #[serde(skip)]
    setup: Arc<Setup>,
    #[serde(skip)]
    ladder_match: Option<LadderMatch>,
    wins_needed: u32,
    standings: Vec<Standing>,
    round: Round,
    rounds_ended: u32,
    /// Ticks until the next round is played.
    interval: u32,
    over: bool,
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// In one seat's well.
    Well(usize, afterglow_well::Event),
    /// An attack wiped out this many of the seat's own pending rows.
    Cancelled(usize, u32),
    /// A volley crossed from one well to another.
    Sent {
        /// The attacker.
        from: usize,
        /// The target.
        to: usize,
        /// Its size.
        rows: u32,
    },
    /// This seat is the last one standing.
    Won(usize),
    /// The wells were emptied for another round.
    NewRound,
    /// The count before a later round came to this number.
    Counted(u32),
}

impl Game for Cellblock {
    const INFO: &'static Info = &modes::INFO;
    type Event = Event;
    type View = view::View;

    fn prepare(setup: &mut Setup, progress: &Progress) -> Result<(), SetupError> {
        if setup.mode == LADDER {
            ladder::seat_rival(setup, progress)
        } else {
            Ok(())
        }
    }

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let standings: Vec<_> = setup.seats.iter().map(Standing::new).collect();
        Ok(Self {
            setup: Arc::new(setup.clone()),
            ladder_match: LadderMatch::of(setup),
            wins_needed: setup.options.text(ROUNDS).parse().unwrap_or(1),
            round: Round::new(setup, &standings)?,
            standings,
            rounds_ended: 0,
            interval: 0,
            over: false,
        })
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        if self.interval > 0 {
            return self.wait(events);
        }
        self.round.tick(inputs, events);
        if self.round.over {
            self.end_round();
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = self.round.winner.map(usize::from);
        let is_free = winner == Some(0)
            && self
                .ladder_match
                .as_ref()
                .is_some_and(|ladder_match| ladder_match.level == ladder::LEVELS);
        self.over.then_some(Outcome {
            headline: if is_free {
                "OVER THE WALL!"
            } else {
                "LIGHTS OUT"
            },
            winner,
            score: None,
        })
    }

    fn adjust(&mut self, setup: &Setup) {
        for (player, seat) in self.round.players.iter_mut().zip(&setup.seats) {
            player.well.handling = Handling::of(seat);
        }
        self.setup = Arc::new(setup.clone());
    }

    fn bot(&self, seat: usize, level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        // A beginner takes each line as it comes, and so hardly ever attacks.
        let weights = if level == 1 {
            Weights::SURVIVE
        } else {
            self.round.rules.weights
        };
        Some(Box::new(bots::Cpu {
            seat,
            cpu: CpuPlayer::new(Skill::of_level(level), weights, seed),
        }))
    }

    fn connect_bot(
        &self,
        seat: usize,
        command: &str,
        launcher: &dyn afterglow_core::Launcher,
    ) -> Result<Box<dyn Bot<Self>>, SetupError> {
        let refuse =
            |cause: &str| SetupError::new(format!("cannot start the bot `{command}`: {cause}"));
        if !self.setup.options.switch(HOLD) {
            return Err(refuse("the protocol has no way to play with hold off"));
        }
        let link = launcher.launch(command).map_err(|cause| refuse(&cause))?;
        Ok(Box::new(bots::Outside::new(seat, OutsideBot::new(link))))
    }

    fn progress(&self) -> Option<(&str, u32)> {
        let ladder_match = self
            .ladder_match
            .as_ref()
            .filter(|_| self.over && self.round.winner == Some(0))?;
        Some((ladder_match.climber.as_deref()?, ladder_match.level.into()))
    }

    fn rematch(&self, next: &mut Setup) {
        for (seat, standing) in next.seats.iter_mut().zip(&self.standings) {
            seat.options.set_number(HANDICAP, standing.handicap);
        }
    }

    fn draw(&self, view: &Self::View, canvas: &mut Canvas, scene: &Scene) {
        view.draw(self, canvas, scene);
    }

    fn react(&self, event: &Event, view: &mut Self::View, effects: &mut Effects) {
        view.react(&self.round, event, effects);
    }

    fn animate(&self, view: &mut Self::View, effects: &mut Effects) {
        view.animate(&self.round, effects);
    }

    fn is_out(&self, seat: usize) -> bool {
        self.round.winner.is_none()
            && self
                .round
                .players
                .get(seat)
                .is_some_and(|player| player.well.loss().is_some())
    }

    fn intensity(&self, view: &Self::View) -> f32 {
        view.intensity(&self.round)
    }

    fn summary(&self, view: &Self::View) -> Summary {
        view.summary(self)
    }

    fn report(&self) -> Json {
        let players = self
            .round
            .players
            .iter()
            .zip(&self.standings)
            .map(|(player, standing)| {
                let mut report = player.report();
                (report["wins"], report["handicap"]) =
                    (json!(standing.wins), json!(standing.handicap));
                report
            });
        json!({ "rounds": self.rounds_ended, "players": players.collect::<Vec<_>>() })
    }
}

impl Cellblock {
    /// A seat's player, while there is a piece to steer.
    fn in_play(&self, seat: usize) -> Option<&PlayerState> {
        Some(&self.round.players[seat]).filter(|player| self.interval == 0 && player.is_standing())
    }

    fn end_round(&mut self) {
        let (winner, players) = (self.round.winner.map(usize::from), &self.round.players);
        for (seat, (standing, player)) in self.standings.iter_mut().zip(players).enumerate() {
            standing.add_round(player, winner == Some(seat));
        }
        if let Some(winner) = winner.filter(|_| self.setup.options.switch(BALANCE)) {
            standing::balance(&mut self.standings, winner);
        }
        // Bots that have all forfeited would tie for ever.
        let deserted = players
            .iter()
            .all(|player| player.well.loss() == Some(Loss::Forfeit));
        self.rounds_ended += 1;
        self.over = players.len() == 1
            || deserted
            || self
                .standings
                .iter()
                .any(|standing| standing.wins == self.wins_needed);
        self.interval = if self.over { 0 } else { VERDICT + 3 * BEAT };
    }

    fn wait(&mut self, events: &mut Vec<Event>) {
        self.interval -= 1;
        if self.interval == 3 * BEAT {
            let seed = self
                .setup
                .seed
                .wrapping_add(u64::from(self.rounds_ended) << 32);
            let round = Round::new(
                &Setup {
                    seed,
                    ..Setup::clone(&self.setup)
                },
                &self.standings,
            );
            self.round = round.expect("the first round had the same set-up");
            events.push(Event::NewRound);
        }
        if self.interval <= 3 * BEAT && self.interval.is_multiple_of(BEAT) {
            events.push(Event::Counted(self.interval / BEAT));
        }
    }
}
