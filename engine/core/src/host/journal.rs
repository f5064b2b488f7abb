//! The record of a run: how it started, and all that happened to it.

use super::command::Command;
use crate::{Input, Setup};

/// How a run started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The game's id.
    pub game: String,
    /// The version of the rules that the run is played under.
    pub rules_version: u32,
    /// The set-up at the first tick.
    pub setup: Setup,
}

/// One thing that happened to a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// This many ticks pass.
    Ticks(u32),
    /// A seat's input changes.
    Input(u8, Input),
    /// The state must have this checksum.
    Checksum(u64),
    /// A command is given.
    Command(Command),
}

/// The entries that have not been stored yet.
#[derive(Debug)]
pub(super) struct Journal {
    pub entries: Vec<Entry>,
}

impl Journal {
    pub fn new() -> Self {
        // This holds seconds of the busiest play, so that a tick allocates nothing.
        let entries = Vec::with_capacity(1024);
        Self { entries }
    }

    /// Records a tick, with the inputs that differ from those of the tick before.
    pub fn record_tick(&mut self, previous: &[Input], inputs: &[Input]) {
        for (seat, (previous, input)) in previous.iter().zip(inputs).enumerate() {
            if input.without_presses() != previous.without_presses() {
                self.entries
                    .push(Entry::Input(seat as u8, input.without_presses()));
            }
        }
        match self.entries.last_mut() {
            Some(Entry::Ticks(count)) => *count += 1,
            _ => self.entries.push(Entry::Ticks(1)),
        }
    }
}
