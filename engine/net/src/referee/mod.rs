//! The server's side of one match. It plays every seat from its client's steps, and alone decides
//! attacks, targets and the verdict.

mod lateness;

use std::collections::VecDeque;

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Command, Simulation};
use afterglow_core::{Cabinet, Input, MAX_SEATS, Setup, SetupError};
use arrayvec::ArrayVec;
use lateness::Lateness;

use crate::journal::{cancel_crossing, push_tick, wire_size};
use crate::lockstep::Lockstep;
use crate::protocol::{Batch, Record, Step, Volley};
use crate::time::{Millis, duration_of, ticks_between};

/// The time for the names and the count before a match.
const COUNT_IN: Millis = 3_200;
/// How far ahead of the server's clock a seat may be.
const MOST_AHEAD: Millis = 100;
/// A match whose log grows past this is void, so that no client can fill the server's memory.
const LONGEST_LOG: usize = 8 << 20;

/// While nobody is out, the match as it counts waits for this many bytes of log, which is a second or
/// two. On a busy server it would have to be fetched into the processor's cache for every message.
const COUNT_EVERY: usize = 512;

/// What has become of every attack of a match, before handicaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    /// All that the seats sent.
    pub sent: u64,
    /// Cancelled on the wire, counting both sides.
    pub crossed: u64,
    /// Taken in by its target.
    pub stamped: u64,
    /// It had no target left, or was still on its way when the round ended.
    pub lost: u64,
}

/// One seat in this round.
#[derive(Clone, Debug, Default)]
struct Timeline {
    tick: u32,
    held: u16,
    epoch: u32,
    /// The steps and the attacks of this epoch.
    steps: u32,
    attacks: u32,
    last_target: usize,
    /// Each with the time from which its stamp is due.
    incoming: VecDeque<(Volley, Millis)>,
    lateness: Lateness,
    has_forfeited: bool,
    is_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Playing,
    /// The round has its verdict, and the next needs a seed.
    BetweenRounds,
    Ended,
    Void,
}

pub(crate) struct Referee {
    /// Each seat as far as it has come.
    live: Simulation,
    counted: Lockstep<Simulation>,
    /// How much of the log that has taken in.
    counted_bytes: usize,
    seats: ArrayVec<Timeline, MAX_SEATS>,
    forfeit: u16,
    match_starts_at: Millis,
    round_starts_at: Millis,
    last_poll: Millis,
    pub stage: Stage,
    /// [`Record`]s end to end.
    pub log: Vec<u8>,
    pub ledger: Ledger,
    pub corrections: u64,
}

impl Referee {
    pub fn new(cabinet: Cabinet, setup: &Setup, now: Millis) -> Result<Self, SetupError> {
        let game = Simulation::new(cabinet, setup, cabinet.info.rules_version)?;
        let forfeit = cabinet.forfeit().ok_or_else(|| {
            SetupError::new("a game that is played online needs a way to forfeit")
        })?;
        let mut referee = Self {
            seats: setup.seats.iter().map(|_| Timeline::default()).collect(),
            // A clone has none of the room that a game sets aside to play without allocating.
            counted: Lockstep::new(game.clone()),
            counted_bytes: 0,
            live: game,
            forfeit: Input::default().with(forfeit, true).buttons(),
            match_starts_at: now + COUNT_IN,
            round_starts_at: 0,
            last_poll: now,
            stage: Stage::BetweenRounds,
            log: Vec::new(),
            ledger: Ledger::default(),
            corrections: 0,
        };
        referee.deal(setup.seed, now + COUNT_IN)?;
        Ok(referee)
    }

    /// The match as it counts.
    pub fn game(&self) -> &Simulation {
        &self.counted.game
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Ended | Stage::Void)
    }

    fn write(&mut self, record: &Record) {
        let log = std::mem::take(&mut self.log);
        self.log = postcard::to_extend(record, log).expect("every record has a postcard encoding");
    }

    /// Starts the next round, after the game's own pause.
    pub fn deal(&mut self, seed: u64, now: Millis) -> Result<(), SetupError> {
        self.round_starts_at = now + duration_of(self.counted.deal(seed)?);
        self.live = self.counted.game.clone();
        for (index, seat) in self.seats.iter_mut().enumerate() {
            *seat = Timeline {
                epoch: seat.epoch + 1,
                last_target: index,
                lateness: seat.lateness.clone(),
                has_forfeited: seat.has_forfeited,
                ..Timeline::default()
            };
        }
        self.stage = Stage::Playing;
        self.write(&Record::Round {
            seed,
            starts_at: self.round_starts_at,
        });
        Ok(())
    }

    pub fn set_round_trip(&mut self, seat: usize, round_trip: Millis) {
        self.seats[seat].lateness.set_round_trip(round_trip);
    }

    fn is_playing(&self, seat: usize) -> bool {
        self.stage == Stage::Playing && !self.seats[seat].is_out
    }

    /// Takes in a client's steps for one of its own seats.
    pub fn play(&mut self, batch: &Batch, now: Millis) {
        let seat = usize::from(batch.seat);
        let timeline = &self.seats[seat];
        // After a lost connection a client sends again whatever it has not seen confirmed.
        let known = timeline.steps.checked_sub(batch.first);
        let Some(new_steps) = known.and_then(|known| batch.steps.get(known as usize..)) else {
            return;
        };
        if batch.epoch != timeline.epoch || timeline.has_forfeited || !self.is_playing(seat) {
            return;
        }

        let mut accepted = 0;
        while let Some(step) = new_steps.get(accepted)
            && self.is_playing(seat)
            && self.is_allowed(seat, *step, now)
        {
            self.apply(seat, *step, now);
            accepted += 1;
        }
        self.seats[seat].steps += accepted as u32;
        if accepted > 0 {
            self.write(&Record::Played(batch.seat, new_steps[..accepted].to_vec()));
            self.count();
        }
        let has_drifted = batch
            .checksum
            .is_some_and(|checksum| checksum != self.live.seat_checksum(seat));
        if (accepted < new_steps.len() || has_drifted) && self.is_playing(seat) {
            self.take_over(seat, now);
        }
    }

    fn is_allowed(&self, seat: usize, step: Step, now: Millis) -> bool {
        let timeline = &self.seats[seat];
        match step {
            Step::Ticks(count) => {
                count > 0
                    && timeline.tick + u32::from(count)
                        <= ticks_between(self.round_starts_at, now + MOST_AHEAD)
            }
            // Steps that take no time could otherwise be sent without end.
            Step::Hold(buttons) => {
                buttons != timeline.held && timeline.steps <= 4 * timeline.tick + 16
            }
            Step::Stamp { from, size } => timeline.incoming.front().is_some_and(|(volley, _)| {
                volley.from == from && volley.size == size && volley.tick <= timeline.tick
            }),
        }
    }

    fn apply(&mut self, seat: usize, step: Step, now: Millis) {
        match step {
            Step::Ticks(count) => {
                for _ in 0..count {
                    self.tick(seat, now);
                }
            }
            Step::Hold(buttons) => self.seats[seat].held = buttons,
            Step::Stamp { from, size } => {
                self.seats[seat].incoming.pop_front();
                self.ledger.stamped += u64::from(size);
                if size > 0 {
                    self.live
                        .apply(&Command::Receive {
                            seat: seat as u8,
                            from,
                            size,
                        })
                        .ok();
                }
            }
        }
    }

    fn tick(&mut self, seat: usize, now: Millis) {
        let timeline = &mut self.seats[seat];
        if timeline.is_out {
            return;
        }
        timeline.tick += 1;
        let mut size = wire_size(self.live.tick_seat(seat, Input::of_buttons(timeline.held)));
        timeline.is_out = !self.live.is_standing(seat);
        if size == 0 {
            return;
        }
        timeline.attacks += 1;
        self.ledger.sent += u64::from(size);
        for (volley, _) in &mut timeline.incoming {
            self.ledger.crossed += 2 * u64::from(cancel_crossing(
                (timeline.tick, &mut size),
                (volley.tick, &mut volley.size),
            ));
        }
        let tick = timeline.tick;
        match self.live.target(seat, timeline.last_target) {
            Some(target) if size > 0 => {
                timeline.last_target = target;
                let volley = Volley {
                    from: seat as u8,
                    to: target as u8,
                    size,
                    tick,
                    seen: self.seats[target].attacks,
                };
                self.seats[target].incoming.push_back((volley, now));
                self.write(&Record::Volley(volley));
            }
            _ => self.ledger.lost += u64::from(size),
        }
    }

    /// Plays the match as it counts up to the end of the log, which may bring the verdict.
    fn count(&mut self) {
        let mut unread = &self.log[self.counted_bytes..];
        if unread.len() < COUNT_EVERY && !self.seats.iter().any(|timeline| timeline.is_out) {
            return;
        }
        let mut is_sound = self.log.len() <= LONGEST_LOG;
        while let Ok((record, rest)) = postcard::take_from_bytes(unread) {
            if let Record::Played(seat, steps) | Record::Corrected(seat, steps) = record {
                is_sound &= self.counted.add(seat.into(), &steps).is_ok();
            }
            unread = rest;
        }
        self.counted_bytes = self.log.len();
        if !is_sound {
            return self.void();
        }
        if self.game().is_in_round() {
            return;
        }
        for timeline in &mut self.seats {
            self.ledger.lost += timeline
                .incoming
                .drain(..)
                .map(|(volley, _)| u64::from(volley.size))
                .sum::<u64>();
        }
        self.stage = Stage::BetweenRounds;
        if self.game().game.outcome().is_some() {
            self.stage = Stage::Ended;
            self.write(&Record::Ended(self.game().checksum()));
        }
    }

    /// Plays a seat up to the clock with nothing held, and has it take in all that it was sent.
    fn take_over(&mut self, seat: usize, now: Millis) {
        let timeline = &self.seats[seat];
        let last_attack = timeline
            .incoming
            .iter()
            .map(|(volley, _)| volley.tick)
            .max()
            .unwrap_or(0);
        let (held, goal) = if timeline.has_forfeited {
            (self.forfeit, timeline.tick + 1)
        } else {
            (0, ticks_between(self.round_starts_at, now).max(last_attack))
        };
        let mut steps = vec![Step::Hold(held)];
        self.seats[seat].held = held;
        while !self.seats[seat].is_out {
            let timeline = &self.seats[seat];
            if let Some((volley, _)) = timeline.incoming.front()
                && volley.tick <= timeline.tick
            {
                let stamp = Step::Stamp {
                    from: volley.from,
                    size: volley.size,
                };
                self.apply(seat, stamp, now);
                steps.push(stamp);
            } else if timeline.tick < goal {
                self.tick(seat, now);
                push_tick(&mut steps, 0);
            } else {
                break;
            }
        }
        let timeline = &mut self.seats[seat];
        timeline.epoch += 1;
        timeline.steps = 0;
        timeline.attacks = 0;
        self.corrections += u64::from(!timeline.has_forfeited);
        self.write(&Record::Corrected(seat as u8, steps));
        self.count();
    }

    /// A seat's client has quit, or has been away for too long. Both come to the same.
    pub fn forfeit(&mut self, seat: usize, now: Millis) {
        self.seats[seat].has_forfeited = true;
        if now < self.match_starts_at {
            self.void();
        }
    }

    pub fn void(&mut self) {
        if !self.is_over() {
            self.stage = Stage::Void;
            self.write(&Record::Void);
        }
    }

    /// Plays the seats that have forfeited, or are too late.
    pub fn poll(&mut self, now: Millis) {
        // A longer gap is the server's own doing.
        let elapsed = (now - std::mem::replace(&mut self.last_poll, now)).min(500);
        for seat in 0..self.seats.len() {
            if !self.is_playing(seat) || now < self.round_starts_at {
                continue;
            }
            let timeline = &mut self.seats[seat];
            let behind = now.saturating_sub(self.round_starts_at + duration_of(timeline.tick));
            let sitting = timeline
                .incoming
                .front()
                .map_or(0, |(_, since)| now - since);
            if timeline.has_forfeited || timeline.lateness.is_too_late(behind.max(sitting), elapsed)
            {
                self.take_over(seat, now);
            }
        }
    }
}
