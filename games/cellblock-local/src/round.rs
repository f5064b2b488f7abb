//! One round: the wells, and the garbage that crosses between them.

use std::cmp::Reverse;

use afterglow_core::{Fingerprint, Input, MAX_SEATS, Setup, SetupError, TICK_RATE};
use afterglow_well::VersusRules;
use afterglow_well::cpu::{Rivalry, Versus};
use serde::Serialize;

use crate::event::Event;
use crate::options::PRESSURE;
use crate::targeting::Targeting;

use crate::player::{Conditions, PlayerState};
use crate::rules::{pressure_at, rules_of};
use crate::standing::Standing;

/// Gravity rises a level this often, so that every round ends.
const TICKS_PER_LEVEL: u32 = 30 * TICK_RATE;

#[derive(Clone, Debug, Serialize)]
pub struct Round {
    #[serde(skip)]
    pub rules: &'static VersusRules,
    has_pressure: bool,
    pub players: Vec<PlayerState>,
    pub tick: u32,
    pub over: bool,
    /// The lowest seat of the side that won. A tie and a warm-up have none.
    pub winner: Option<u8>,
}

impl Round {
    pub fn new(setup: &Setup, standings: &[Standing]) -> Result<Self, SetupError> {
        let players = standings
            .iter()
            .enumerate()
            .map(|(seat, standing)| PlayerState::new(setup, seat, standing));
        let players = players.collect::<Result<_, _>>()?;
        Ok(Self {
            rules: rules_of(setup),
            has_pressure: setup.options.switch(PRESSURE),
            players,
            tick: 0,
            over: false,
            winner: None,
        })
    }

    /// Plays every seat. Unless it `delivers` the volleys, a referee does.
    pub fn tick(&mut self, inputs: &[Input], delivers: bool, events: &mut Vec<Event>) {
        let pressure_before = self.pressure();
        self.tick += 1;
        let conditions = self.conditions_at(self.tick);
        if conditions.pressure > pressure_before {
            events.push(Event::PressureRose);
        }
        let lowest_seat = self.standing().next();

        // Every well finishes the tick before any volley is delivered, so that no seat has an edge.
        let mut volleys = [0; MAX_SEATS];
        for seat in 0..self.players.len() {
            volleys[seat] = self.tick_seat(seat, inputs[seat], conditions, events);
        }
        if delivers {
            self.deliver(volleys, events);
        }

        // Someone who warms up alone plays on until they lose.
        let survivor = self.standing().next();
        let is_match = self.players.len() > 1;
        self.over =
            survivor.is_none_or(|seat| is_match && self.rivals_of(seat, seat).next().is_none());
        if !self.over || !is_match {
            return;
        }
        let tie_winner = if self.rules.replays_ties {
            None
        } else {
            lowest_seat
        };
        if let Some(winner) = survivor.or(tie_winner) {
            let side = self.players[winner].side;
            self.winner = self
                .players
                .iter()
                .position(|player| player.side == side)
                .map(|seat| seat as u8);
            events.extend(self.winners().map(Event::Won));
        }
    }

    /// Plays one seat, at a tick of its own. It returns the rows that the seat sends.
    pub fn tick_alone(&mut self, seat: usize, input: Input, events: &mut Vec<Event>) -> u32 {
        let conditions = self.conditions_at(self.players[seat].ticks + 1);
        if conditions.pressure > self.pressure() {
            events.push(Event::PressureRose);
        }
        self.tick = self.tick.max(conditions.tick);
        self.tick_seat(seat, input, conditions, events)
    }

    fn conditions_at(&self, tick: u32) -> Conditions {
        Conditions {
            rules: self.rules,
            tick,
            pressure: if self.has_pressure {
                pressure_at(tick)
            } else {
                100
            },
        }
    }

    /// Returns the rows that the seat sends.
    fn tick_seat(
        &mut self,
        seat: usize,
        input: Input,
        conditions: Conditions,
        events: &mut Vec<Event>,
    ) -> u32 {
        let player = &mut self.players[seat];
        let was_standing = player.is_standing();
        let rows = player.tick(seat, input, conditions, events);
        if player.is_standing() {
            if conditions.tick.is_multiple_of(TICKS_PER_LEVEL) {
                player.well.level += 1;
            }
        } else if was_standing && let Some(rival) = player.knocked_out_by(conditions.tick) {
            self.players[rival].knockouts += 1;
        }
        rows
    }

    /// What all attacks are multiplied by now, in percent.
    pub fn pressure(&self) -> u32 {
        self.conditions_at(self.tick).pressure
    }

    /// What a seat can see of its rivals and their garbage, for a lock this many ticks from now.
    pub fn rivalry(&self, seat: usize, ticks_to_lock: u32) -> Rivalry {
        let player = &self.players[seat];
        // Online, each seat has a clock of its own.
        let lock = player.ticks + ticks_to_lock;
        let ripe = player
            .pending
            .iter()
            .filter(|volley| volley.arrived + self.rules.delay <= lock);
        let rival = self.target_of(seat).map(|rival| &self.players[rival]);
        Rivalry {
            versus: Some(Versus {
                rules: self.rules,
                pressure: player.handicaps.attack * self.conditions_at(lock).pressure / 100,
            }),
            pending: player.pending_rows(),
            ripe: ripe.fold(0, |rows, volley| rows.saturating_add(volley.rows)),
            rival_rows: rival.map_or(0, |rival| {
                rival
                    .pending_rows()
                    .saturating_add(rival.well.field().height())
            }),
        }
    }

    /// Every seat of the side that won, standing or not.
    pub fn winners(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|seat| self.has_won(*seat))
    }

    pub fn has_won(&self, seat: usize) -> bool {
        self.winner
            .is_some_and(|winner| self.players[usize::from(winner)].side == self.players[seat].side)
    }

    /// How long a seat's side has lasted. The longer, the better its place.
    pub fn survival(&self, seat: usize) -> u32 {
        let side = self
            .players
            .iter()
            .filter(|player| player.side == self.players[seat].side);
        side.map(|player| player.ticks + u32::from(player.is_standing()))
            .max()
            .unwrap_or(0)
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

    /// The living seats of other sides, counting onward from a seat's last target.
    fn rivals_of(&self, seat: usize, last_target: usize) -> impl Iterator<Item = usize> {
        let player = &self.players[seat];
        self.seats_after(last_target).filter(|other| {
            let other = &self.players[*other];
            other.side != player.side && other.is_standing()
        })
    }

    /// Who gets a seat's next volley.
    pub fn target_of(&self, seat: usize) -> Option<usize> {
        self.target_after(seat, self.players[seat].last_target.into())
    }

    pub fn target_after(&self, seat: usize, last_target: usize) -> Option<usize> {
        let player = &self.players[seat];
        let mut rivals = self.rivals_of(seat, last_target);
        // Of equal rivals, `min_by_key` takes the first.
        match player.targeting {
            Targeting::InTurn => rivals.next(),
            Targeting::Attacker => {
                rivals.min_by_key(|rival| player.last_attacker != Some(*rival as u8))
            }
            Targeting::NearestTheTop => {
                rivals.min_by_key(|rival| Reverse(self.players[*rival].well.field().height()))
            }
        }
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
                self.hand_over(from, to, volleys[from], self.tick, events);
            }
        }
    }

    /// Puts a volley in its target's meter.
    pub fn hand_over(
        &mut self,
        from: usize,
        to: usize,
        rows: u32,
        now: u32,
        events: &mut Vec<Event>,
    ) {
        self.players[from].last_target = to as u8;
        let rows = self.players[to].receive(rows, from as u8, now);
        if rows > 0 {
            events.push(Event::Sent { from, to, rows });
        }
    }
}
