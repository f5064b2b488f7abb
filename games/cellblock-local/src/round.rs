//! One round: the wells, and the garbage that crosses between them.

use afterglow_core::{Fingerprint, Input, MAX_SEATS, Setup, SetupError, TICK_RATE};
use serde::Serialize;

use crate::event::Event;

use crate::player::PlayerState;
use crate::rules::VersusRules;
use crate::standing::Standing;

/// Gravity rises a level this often, so that every round ends.
const TICKS_PER_LEVEL: u32 = 30 * TICK_RATE;

#[derive(Clone, Debug, Serialize)]
pub struct Round {
    #[serde(skip)]
    pub rules: &'static VersusRules,
    pub players: Vec<PlayerState>,
    pub tick: u32,
    pub over: bool,
    /// A tie and a warm-up have none.
    pub winner: Option<u8>,
}

impl Round {
    pub fn new(setup: &Setup, standings: &[Standing]) -> Result<Self, SetupError> {
        let players = standings
            .iter()
            .enumerate()
            .map(|(seat, standing)| PlayerState::new(setup, seat, standing.handicap));
        let players = players.collect::<Result<_, _>>()?;
        Ok(Self {
            rules: VersusRules::of(setup),
            players,
            tick: 0,
            over: false,
            winner: None,
        })
    }

    pub fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.tick += 1;
        let lowest_seat = self.standing().next();
        // Every well finishes the tick before any volley is delivered, so that no seat has an edge.
        let mut volleys = [0; MAX_SEATS];
        for (seat, player) in self.players.iter_mut().enumerate() {
            volleys[seat] = player.tick(seat, inputs[seat], self.rules, self.tick, events);
            if self.tick.is_multiple_of(TICKS_PER_LEVEL) && player.is_standing() {
                player.well.level += 1;
            }
        }
        self.deliver(volleys, events);

        // Someone who warms up alone plays on until they lose.
        let is_match = self.players.len() > 1;
        self.over = self.standing().count() <= usize::from(is_match);
        if !self.over || !is_match {
            return;
        }
        let tie_winner = if self.rules.replays_ties {
            None
        } else {
            lowest_seat
        };
        let survivor = self.standing().next();
        if let Some(winner) = survivor.or(tie_winner) {
            self.winner = Some(winner as u8);
            events.push(Event::Won(winner));
        }
    }

    pub fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add_each(&self.players, PlayerState::fingerprint);
        fingerprint.add(&self.tick);
        fingerprint.add(&self.over);
        fingerprint.add(&self.winner);
    }

    fn standing(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|seat| self.players[*seat].is_standing())
    }

    /// Every seat once, counting onward from the one after this.
    fn seats_after(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        let seats = self.players.len();
        (1..=seats).map(move |step| (seat + step) % seats)
    }

    /// Who gets a seat's next volley: each living opponent in turn.
    pub fn target_of(&self, seat: usize) -> Option<usize> {
        let mut in_turn = self.seats_after(self.players[seat].last_target.into());
        in_turn.find(|other| *other != seat && self.players[*other].is_standing())
    }

    fn deliver(&mut self, volleys: [u32; MAX_SEATS], events: &mut Vec<Event>) {
        if volleys == [0; MAX_SEATS] {
            return;
        }
        let mut targets = [None; MAX_SEATS];
        for (seat, rows) in volleys.into_iter().enumerate() {
            if rows > 0 {
                targets[seat] = self.target_of(seat);
            }
        }
        for to in 0..self.players.len() {
            for from in self
                .seats_after(to)
                .filter(|from| targets[*from] == Some(to))
            {
                self.players[from].last_target = to as u8;
                self.players[to].receive(volleys[from], Some(from as u8), self.tick);
                events.push(Event::Sent {
                    from,
                    to,
                    rows: volleys[from],
                });
            }
        }
    }
}
