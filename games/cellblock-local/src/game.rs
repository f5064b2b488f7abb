//! A match: its rounds, and the pauses between them.

use std::sync::Arc;

use afterglow_core::{Fingerprint, Input, MAX_SEATS, Setup, SetupError, ticks};
use afterglow_well::Loss;
use afterglow_well::actions::{LEFT, RIGHT, SOFT};
use serde::Serialize;

use crate::event::Event;
use crate::ladder::LadderMatch;
use crate::options::{BALANCE, ROUNDS};
use crate::player::PlayerState;
use crate::round::Round;
use crate::standing::{self, Standing};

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
    intermission: u32,
    pub(crate) over: bool,
}

impl Cellblock {
    pub(crate) fn start(setup: &Setup, rules_version: u32) -> Result<Self, SetupError> {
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
            over: false,
        })
    }

    pub(crate) fn play(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        if self.intermission > 0 {
            self.wait(events);
            return;
        }
        if self.round.tick == 0 && self.rules_version >= HELD_DIRECTIONS_CARRY_OVER {
            self.round.tick(&press_held_directions(inputs), events);
        } else {
            self.round.tick(inputs, events);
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

    /// Stored replays hold these values in this order. Hash a new one only while it is in use.
    pub(crate) fn add_to(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(&self.wins_needed);
        fingerprint.add(&self.standings);
        self.round.fingerprint(fingerprint);
        fingerprint.add(&self.rounds_ended);
        fingerprint.add(&self.intermission);
        fingerprint.add(&self.over);
    }

    fn end_round(&mut self) {
        let winner = self.round.winner.map(usize::from);
        let players = &self.round.players;
        for (seat, (standing, player)) in self.standings.iter_mut().zip(players).enumerate() {
            standing.add_round(player, winner == Some(seat));
        }
        if let Some(winner) = winner
            && self.setup.options.switch(BALANCE)
        {
            standing::balance(&mut self.standings, winner);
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
            setup.seed = setup.seed.wrapping_add(u64::from(self.rounds_ended) << 32);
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
        for action in afterglow_well::actions::ALL {
            let is_new = input.pressed(*action) || [LEFT, RIGHT, SOFT].contains(action);
            if is_new {
                before = before.with(*action, false);
            }
        }
        *pressed = input.after(before);
    }
    pressed
}
