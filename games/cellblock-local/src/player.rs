//! One seat: a well, and the garbage on its way to it.

use std::collections::VecDeque;

use afterglow_core::{Fingerprint, Input, Json, Setup, SetupError, TICK_RATE, json};
use afterglow_well::{Event as WellEvent, Holes, Loss, MODERN, Speed, VersusRules, Well};
use serde::Serialize;

use crate::event::Event;
use crate::handicaps::{Handicaps, RowScaler};
use crate::options::{CHANGE_TARGET, FORFEIT, HOLD, PENDING};
use crate::standing::Standing;
use crate::targeting::{Side, Targeting};

/// Rows of garbage that share a hole.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Volley {
    pub rows: u32,
    /// The seat that sent it, unless a puzzle did.
    pub from: Option<u8>,
    pub arrived: u32,
    /// Drawn when its first row rises.
    hole: Option<u8>,
}

/// Whoever sent the last garbage to rise gets the knockout, if the well is lost this soon after.
const KNOCKOUT_TICKS: u32 = 20 * TICK_RATE;

/// What all the wells of a round share in one tick.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub rules: &'static VersusRules,
    pub tick: u32,
    /// Multiplies every attack, in percent.
    pub pressure: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayerState {
    pub well: Well,
    /// Oldest first.
    pub pending: VecDeque<Volley>,
    holes: Holes,
    pub handicaps: Handicaps,
    outgoing: RowScaler,
    incoming: RowScaler,
    pub side: Side,
    pub targeting: Targeting,
    /// The seat whose volley arrived last.
    pub last_attacker: Option<u8>,
    /// The seat whose garbage rose last, and the tick at which it did.
    last_blow: Option<(u8, u32)>,
    pub knockouts: u32,
    /// Its own seat, until it has attacked.
    pub last_target: u8,
    /// Rows of attack before cancelling, and those that crossed after it.
    pub attack: u32,
    pub sent: u32,
    /// Rows of garbage that have come up.
    risen: u32,
    /// Ticks played before it went out.
    pub ticks: u32,
}

impl PlayerState {
    pub fn new(setup: &Setup, seat: usize, standing: &Standing) -> Result<Self, SetupError> {
        let mut well = Well::new(&MODERN, Speed::Level, setup, seat)?;
        well.hold_allowed = setup.options.switch(HOLD);
        well.fall_speed = standing.handicaps.fall_speed;
        well.spawn(&mut |_| {});
        let pending = VecDeque::with_capacity(64);
        let holes = Holes::new(setup.seed);
        let mut player = Self {
            well,
            pending,
            holes,
            handicaps: standing.handicaps,
            outgoing: RowScaler::default(),
            incoming: RowScaler::default(),
            side: Side::of(&setup.seats[seat], seat),
            targeting: standing.targeting,
            last_attacker: None,
            last_blow: None,
            knockouts: 0,
            last_target: seat as u8,
            attack: 0,
            sent: 0,
            risen: 0,
            ticks: 0,
        };
        for &rows in setup.seats[seat].options.numbers(PENDING) {
            if !(1..=1000).contains(&rows) {
                return Err(SetupError::in_option(
                    PENDING,
                    Some(seat),
                    format!("a volley is 1 to 1000 rows, not {rows}"),
                ));
            }
            player.queue(rows as u32, None, 0);
        }
        Ok(player)
    }

    /// Adds the round that has ended to what the seat carries on.
    pub fn add_round_to(&self, standing: &mut Standing, has_won: bool) {
        standing.wins += u32::from(has_won);
        standing.targeting = self.targeting;
        standing.sent += self.sent;
        standing.attack += self.attack;
        standing.pieces += self.well.stats.pieces;
        standing.faults += self.well.stats.faults;
        standing.lines += self.well.stats.lines;
        standing.ticks += self.ticks;
        standing.knockouts += self.knockouts;
    }

    pub fn is_standing(&self) -> bool {
        self.well.loss().is_none()
    }

    pub fn pending_rows(&self) -> u32 {
        self.pending
            .iter()
            .fold(0, |rows, volley| rows.saturating_add(volley.rows))
    }

    /// The seat that has earned this one's knockout, if it goes out at this tick.
    pub fn knocked_out_by(&self, now: u32) -> Option<usize> {
        let (seat, tick) = self.last_blow?;
        let is_earned = now - tick <= KNOCKOUT_TICKS && self.well.loss() != Some(Loss::Forfeit);
        is_earned.then_some(seat.into())
    }

    /// Takes in a rival's volley, and returns how many rows the handicap has made of it.
    pub fn receive(&mut self, rows: u32, from: u8, tick: u32) -> u32 {
        let rows = self.incoming.scale(rows, self.handicaps.garbage);
        self.last_attacker = Some(from);
        if rows > 0 {
            self.queue(rows, Some(from), tick);
        }
        rows
    }

    fn queue(&mut self, rows: u32, from: Option<u8>, tick: u32) {
        self.pending.push_back(Volley {
            rows,
            from,
            arrived: tick,
            hole: None,
        });
    }

    /// Plays a tick, and returns the rows to send.
    pub fn tick(
        &mut self,
        seat: usize,
        input: Input,
        conditions: Conditions,
        events: &mut Vec<Event>,
    ) -> u32 {
        let rules = conditions.rules;
        if self.is_standing() {
            self.ticks += 1;
        }
        if self.is_standing() && input.pressed(CHANGE_TARGET) {
            self.targeting = self.targeting.next();
            events.push(Event::Retargeted(seat));
        }
        if input.held(FORFEIT) {
            self.well.lose(Loss::Forfeit, &mut |event| {
                events.push(Event::Well(seat, event))
            });
        }
        let Some(clear) = self
            .well
            .tick(input, &mut |event| events.push(Event::Well(seat, event)))
        else {
            return 0;
        };
        let percent = self.handicaps.attack * conditions.pressure / 100;
        let attack = self.outgoing.scale(rules.attack(clear), percent);
        let sent = self.cancel(attack);
        if sent < attack {
            events.push(Event::Cancelled(seat, attack - sent));
        }
        self.attack += attack;
        self.sent += sent;

        let emit = &mut |event| events.push(Event::Well(seat, event));
        if self.is_standing() && (clear.lines == 0 || rules.rises_on_clears) {
            self.rise(rules, conditions.tick, emit);
        }
        self.well.spawn(emit);
        sent
    }

    /// Spends an attack on pending rows, and returns what is left of it.
    fn cancel(&mut self, mut attack: u32) -> u32 {
        while attack > 0 && !self.pending.is_empty() {
            attack -= self.take_oldest(attack);
        }
        attack
    }

    fn rise(&mut self, rules: &VersusRules, now: u32, emit: &mut impl FnMut(WellEvent)) {
        let mut risen = 0;
        while risen < rules.cap
            && let Some(volley) = self.pending.front_mut()
            && now - volley.arrived >= rules.delay
        {
            let hole = *volley
                .hole
                .get_or_insert_with(|| self.holes.draw(MODERN.width));
            self.last_blow = volley.from.map(|from| (from, now));
            let rows = self.take_oldest(rules.cap - risen);
            self.well.raise(rows, hole, emit);
            risen += rows;
        }
        self.risen += risen;
        if risen > 0 && self.well.field().height() > rules.ceiling {
            self.well.lose(Loss::Buried, emit);
        }
    }

    /// Takes up to `most` rows from the oldest volley. The rest of it stays first in line.
    fn take_oldest(&mut self, most: u32) -> u32 {
        let Some(volley) = self.pending.front_mut() else {
            return 0;
        };
        let rows = volley.rows.min(most);
        volley.rows -= rows;
        self.pending.pop_front_if(|volley| volley.rows == 0);
        rows
    }

    pub fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        self.well.fingerprint(fingerprint);
        fingerprint.add(&self.pending);
        fingerprint.add(&self.holes);
        fingerprint.add(&self.handicaps.attack);
        fingerprint.add(&self.outgoing.carried_hundredths);
        fingerprint.add(&self.last_target);
        fingerprint.add(&self.attack);
        fingerprint.add(&self.sent);
        fingerprint.add(&self.risen);
        fingerprint.add(&self.ticks);
        if self.handicaps.garbage != 100 {
            fingerprint.add(&(self.handicaps.garbage, self.incoming.carried_hundredths));
        }
        if self.side.team().is_some() {
            fingerprint.add(&self.side);
        }
        if self.targeting != Targeting::InTurn {
            fingerprint.add(&(self.targeting, self.last_attacker));
        }
    }

    pub fn report(&self) -> Json {
        let mut report = self.well.report();
        report["pending"] = self.pending.iter().map(|volley| volley.rows).collect();
        report["sent"] = json!(self.sent);
        report["attack"] = json!(self.attack);
        report["risen"] = json!(self.risen);
        report["target"] = json!(self.targeting.word());
        report
    }
}
