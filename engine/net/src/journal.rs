//! A seat's steps, read a tick at a time.

use std::collections::VecDeque;

use afterglow_core::Input;
use afterglow_core::host::Command;
use afterglow_core::host::prelude::*;

use crate::protocol::Step;

/// The steps of one seat that have not been played yet.
#[derive(Clone, Debug, Default)]
pub(crate) struct StepQueue {
    steps: VecDeque<Step>,
    held: u16,
    ticks: u32,
}

impl StepQueue {
    pub fn extend(&mut self, steps: &[Step]) {
        for step in steps {
            match *step {
                Step::Ticks(0) => continue,
                Step::Ticks(count) => self.ticks = self.ticks.saturating_add(count.into()),
                Step::Hold(_) | Step::Stamp { .. } => {}
            }
            self.steps.push_back(*step);
        }
    }

    /// How many ticks are waiting.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The next attack that is taken in before the next tick, if there is one.
    pub fn next_stamp(&mut self, seat: usize) -> Option<Command> {
        loop {
            match self
                .steps
                .pop_front_if(|step| !matches!(step, Step::Ticks(_)))?
            {
                Step::Stamp { from, size } if size > 0 => {
                    return Some(Command::Receive {
                        seat: seat as u8,
                        from,
                        size,
                    });
                }
                Step::Hold(buttons) => self.held = buttons,
                _ => {}
            }
        }
    }

    /// The input of the next tick. Take the stamps before it first.
    pub fn next_tick(&mut self) -> Input {
        if let Some(Step::Ticks(count)) = self.steps.front_mut() {
            *count -= 1;
            self.ticks -= 1;
            self.steps.pop_front_if(|step| *step == Step::Ticks(0));
        }
        Input::of_buttons(self.held)
    }
}

/// Adds a tick to some steps. Those before `settled` have been sent, and so must stay as they are.
pub(crate) fn push_tick(steps: &mut Vec<Step>, settled: usize) {
    match steps[settled..].last_mut() {
        Some(Step::Ticks(count)) if *count < u16::MAX => *count += 1,
        _ => steps.push(Step::Ticks(1)),
    }
}

/// Lets an attack and a volley that crossed on the wire cancel, unless they were made on one tick.
/// It returns the size that each has lost.
pub(crate) fn cancel_crossing(attack: (u32, &mut u16), volley: (u32, &mut u16)) -> u16 {
    let ((attack_tick, attack), (volley_tick, volley)) = (attack, volley);
    let cancelled = if attack_tick == volley_tick {
        0
    } else {
        (*attack).min(*volley)
    };
    *attack -= cancelled;
    *volley -= cancelled;
    cancelled
}

/// The size of an attack, as it is sent.
pub(crate) fn wire_size(attack: u32) -> u16 {
    u16::try_from(attack).unwrap_or(u16::MAX)
}
