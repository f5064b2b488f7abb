//! A seat that is played at this client. It never waits for the server.

use std::collections::VecDeque;

use afterglow_core::Input;
use afterglow_core::host::prelude::*;
use afterglow_core::host::{Command, Run};

use crate::journal::{cancel_crossing, push_tick, wire_size};
use crate::protocol::{Batch, Step, Volley};

/// Four seats' batches of this many steps fit in one message.
const LONGEST_BATCH: usize = 180;

#[derive(Default)]
pub(super) struct OwnSeat {
    pub seat: usize,
    pub tick: u32,
    epoch: u32,
    /// The steps of this epoch. So many have been sent on this connection, have ever been sent, and
    /// have been confirmed.
    steps: Vec<Step>,
    sent: usize,
    settled: usize,
    confirmed: usize,
    held: u16,
    /// The tick of each attack of this epoch, and what crossing volleys have left of it.
    attacks: Vec<(u32, u16)>,
    pub inbox: VecDeque<Volley>,
    /// Whether it has done something that others should hear of at once.
    pub is_urgent: bool,
}

impl OwnSeat {
    pub fn new(seat: usize) -> Self {
        Self {
            seat,
            ..Self::default()
        }
    }

    /// Starts again from the server's journal, which has come to this tick with nothing held.
    pub fn start_epoch(&mut self, tick: u32) {
        *self = Self {
            tick,
            epoch: self.epoch + 1,
            ..Self::new(self.seat)
        };
    }

    pub fn confirm(&mut self, steps: usize) {
        self.confirmed = (self.confirmed + steps).min(self.steps.len());
        self.sent = self.sent.max(self.confirmed);
    }

    pub fn unconfirmed(&self) -> &[Step] {
        &self.steps[self.confirmed..]
    }

    /// What was sent on a connection that has been lost may not have arrived.
    pub fn send_again(&mut self) {
        self.sent = self.confirmed;
    }

    pub fn play_tick(&mut self, run: &mut Run, input: Input) {
        while let Some(volley) = self.inbox.pop_front_if(|volley| volley.tick <= self.tick) {
            let stamp = self.stamp(run, volley);
            self.steps.push(stamp);
        }
        if input.buttons() != self.held {
            self.held = input.buttons();
            self.steps.push(Step::Hold(self.held));
        }
        push_tick(&mut self.steps, self.settled);
        self.run_tick(run);
    }

    /// Plays steps that the server has from an earlier life of this client, as if they were its own.
    pub fn adopt(&mut self, run: &mut Run, steps: &[Step]) {
        for step in steps {
            match *step {
                Step::Hold(buttons) => self.held = buttons,
                Step::Ticks(count) => {
                    for _ in 0..count {
                        self.run_tick(run);
                    }
                }
                Step::Stamp { .. } => {
                    if let Some(volley) = self.inbox.pop_front() {
                        self.stamp(run, volley);
                    }
                }
            }
        }
        self.steps.extend(steps);
        self.confirm(steps.len());
        self.settled = self.sent;
    }

    fn run_tick(&mut self, run: &mut Run) {
        self.tick += 1;
        let attack = wire_size(run.tick_seat(self.seat, Input::of_buttons(self.held)));
        if attack > 0 {
            self.attacks.push((self.tick, attack));
        }
        self.is_urgent |= attack > 0 || !run.simulation().is_standing(self.seat);
    }

    /// The server makes the same sums, attack by attack, as it hears of each.
    fn stamp(&mut self, run: &mut Run, mut volley: Volley) -> Step {
        for (tick, attack) in self.attacks.iter_mut().skip(volley.seen as usize) {
            cancel_crossing((*tick, attack), (volley.tick, &mut volley.size));
        }

        if volley.size > 0 {
            run.command(Command::Receive {
                seat: self.seat as u8,
                from: volley.from,
                size: volley.size,
            })
            .ok();
        }
        Step::Stamp {
            from: volley.from,
            size: volley.size,
        }
    }

    /// Whether it has done more than let time pass, since its last batch.
    pub fn has_news(&self) -> bool {
        self.steps[self.sent..]
            .iter()
            .any(|step| !matches!(step, Step::Ticks(_)))
    }

    pub fn has_backlog(&self) -> bool {
        self.steps.len() - self.sent > LONGEST_BATCH
    }

    /// The steps that have not been sent, if there are any.
    pub fn next_batch(&mut self, checksum: Option<u64>) -> Option<Batch> {
        let first = self.sent;
        self.sent = self.steps.len().min(first + LONGEST_BATCH);
        self.settled = self.settled.max(self.sent);
        self.is_urgent = false;
        (self.sent > first).then(|| Batch {
            seat: self.seat as u8,
            epoch: self.epoch,
            first: first as u32,
            steps: self.steps[first..self.sent].to_vec(),
            checksum: if self.sent == self.steps.len() {
                checksum
            } else {
                None
            },
        })
    }
}
