//! A match: its rounds, and the pauses between them.

use std::sync::Arc;

use afterglow_core::{Fingerprint, Input, MAX_SEATS, Setup, SetupError, ticks};
use afterglow_well::Loss;
use afterglow_well::actions::{LEFT, RIGHT, SOFT};
use serde::Serialize;

use crate::event::Event;
use crate::handicaps::Handicaps;
use crate::ladder::LadderMatch;
use crate::options::{ASSIST, BALANCE, CHANGE_TARGET, ROUNDS, TEAM};
use crate::player::PlayerState;
use crate::round::Round;
use crate::standing::Standing;
use crate::targeting::Side;

/// Between rounds, the verdict stays for this long, and then the next is counted in.
const VERDICT: u32 = ticks(2500);
const BEAT: u32 = ticks(650);
const COUNTDOWN: u32 = 3 * BEAT;
/// The rules version from which a direction that is held through the countdown acts at once.
const HELD_DIRECTIONS_CARRY_OVER: u32 = 2;

/// A match of Cellblock.
#[derive(Clone, Debug, Serialize)]
pub struct Cellblock {
    /// Each round is dealt from it.
    #[serde(skip)]
    pub(crate) setup: Arc<Setup>,
    #[serde(skip)]
    rules_version: u32,
    #[serde(skip)]
    pub(crate) ladder_match: Option<LadderMatch>,
    pub(crate) wins_needed: u32,
    pub(crate) standings: Vec<Standing>,
    pub(crate) round: Round,
    pub(crate) rounds_ended: u32,
    /// Ticks until the next round is played.
    pub(crate) intermission: u32,
    /// In a match that a referee carries the volleys of, the seed of the next round to be dealt.
    pub(crate) referees_seed: Option<u64>,
    pub(crate) over: bool,
}

impl Cellblock {
    pub(crate) fn start(setup: &Setup, rules_version: u32) -> Result<Self, SetupError> {
        let mut sides = setup
            .seats
            .iter()
            .enumerate()
            .map(|(index, seat)| Side::of(seat, index));
        if setup.seats.len() > 1
            && let Some(first) = sides.next()
            && sides.all(|side| side == first)
        {
            return Err(SetupError::in_option(
                TEAM,
                Some(0),
                "everyone is on one team, so there is nobody to play against",
            ));
        }
        let standings: Vec<_> = setup.seats.iter().map(Standing::new).collect();
        Ok(Self {
            setup: Arc::new(setup.clone()),
            rules_version,
            ladder_match: LadderMatch::of(setup),
            wins_needed: setup.options.text(ROUNDS).parse().unwrap_or(1),
            round: Round::new(setup, &standings)?,
            standings,
            rounds_ended: 0,
            intermission: 0,
            referees_seed: None,
            over: false,
        })
    }

    pub(crate) fn play(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        if self.intermission > 0 {
            self.wait(events);
            return;
        }
        let delivers = self.referees_seed.is_none();
        if self.round.tick == 0 && self.rules_version >= HELD_DIRECTIONS_CARRY_OVER {
            self.round
                .tick(&press_held_directions(inputs), delivers, events);
        } else {
            self.round.tick(inputs, delivers, events);
        }
        if self.round.over {
            self.end_round();
        }
    }

    /// A seat's player, while there is a piece to steer.
    pub(crate) fn in_play(&self, seat: usize) -> Option<&PlayerState> {
        let player = &self.round.players[seat];
        (self.intermission == 0 && player.is_standing()).then_some(player)
    }

    /// The ladder match, once the climber has won it.
    pub(crate) fn ladder_win(&self) -> Option<&LadderMatch> {
        if !self.over || self.round.winner != Some(0) {
            return None;
        }
        self.ladder_match.as_ref()
    }

    /// Whether any seat has a handicap, or will get one.
    pub(crate) fn has_handicaps(&self) -> bool {
        let is_balanced = self.wins_needed > 1
            && (self.setup.options.switch(BALANCE) || self.setup.options.switch(ASSIST));
        is_balanced
            || self
                .round
                .players
                .iter()
                .any(|player| player.handicaps != Handicaps::NONE)
    }

    /// The rivals that a seat has put out in this match so far.
    pub(crate) fn knockouts(&self, seat: usize) -> u32 {
        let this_round = if self.round.over {
            0
        } else {
            self.round.players[seat].knockouts
        };
        self.standings[seat].knockouts + this_round
    }

    /// A seat's place from 0: by the rounds that its side won, and then by how long it lasted.
    pub(crate) fn place(&self, seat: usize) -> usize {
        let merit = |seat: usize| (self.standings[seat].wins, self.round.survival(seat));
        let players = &self.round.players;
        let is_first_of_side = |seat: usize| {
            players[..seat]
                .iter()
                .all(|other| other.side != players[seat].side)
        };
        (0..players.len())
            .filter(|other| is_first_of_side(*other) && merit(*other) > merit(seat))
            .count()
    }

    /// Stored replays hold these values in this order. Hash a new one only while it is in use.
    pub(crate) fn add_to(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(&self.wins_needed);
        fingerprint.add_each(&self.standings, Standing::fingerprint);
        self.round.fingerprint(fingerprint);
        fingerprint.add(&self.rounds_ended);
        fingerprint.add(&self.intermission);
        fingerprint.add(&self.over);
        if let Some(seed) = self.referees_seed {
            fingerprint.add(&seed);
        }
    }

    fn end_round(&mut self) {
        let players = &self.round.players;
        let losers = (players.len() - self.round.winners().count()) as u32;
        for (seat, standing) in self.standings.iter_mut().enumerate() {
            let has_won = self.round.has_won(seat);
            players[seat].add_round_to(standing, has_won);
            if has_won {
                standing.handicaps.after_win(&self.setup.options);
            } else if self.round.winner.is_some() {
                standing.handicaps.after_loss(&self.setup.options, losers);
            }
        }
        // Bots that have all forfeited would tie for ever.
        let is_deserted = players
            .iter()
            .all(|player| player.well.loss() == Some(Loss::Forfeit));
        let is_won = self
            .standings
            .iter()
            .any(|standing| standing.wins == self.wins_needed);
        self.rounds_ended += 1;
        self.over = players.len() == 1 || is_deserted || is_won;
        if !self.over {
            self.intermission = VERDICT + COUNTDOWN;
        }
    }

    fn wait(&mut self, events: &mut Vec<Event>) {
        self.intermission -= 1;
        if self.intermission == COUNTDOWN {
            let mut setup = Setup::clone(&self.setup);
            let own_seed = setup.seed.wrapping_add(u64::from(self.rounds_ended) << 32);
            setup.seed = self.referees_seed.unwrap_or(own_seed);
            self.round =
                Round::new(&setup, &self.standings).expect("the first round had the same set-up");
            events.push(Event::NewRound);
        }
        if self.intermission <= COUNTDOWN && self.intermission.is_multiple_of(BEAT) {
            events.push(Event::Counted(self.intermission / BEAT));
        }
    }
}

/// Makes each held direction a new press. A drop or a turn that is still held stays spent.
fn press_held_directions(inputs: &[Input]) -> [Input; MAX_SEATS] {
    let mut pressed = [Input::default(); MAX_SEATS];
    for (pressed, input) in pressed.iter_mut().zip(inputs) {
        let mut before = *input;
        for action in afterglow_well::actions::ALL.iter().chain([&CHANGE_TARGET]) {
            let is_new = input.pressed(*action) || [LEFT, RIGHT, SOFT].contains(action);
            if is_new {
                before = before.with(*action, false);
            }
        }
        *pressed = input.after(before);
    }
    pressed
}
