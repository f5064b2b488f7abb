//! Playing a replay: forward with every checksum checked, and to any tick by way of snapshots.

use super::cabinet::{Cabinet, find_game};
use super::journal::Entry;
use super::replay::{Replay, ReplayError};
use super::run::Run;
use crate::TICK_RATE;
use crate::input::Inputs;

const MOST_SNAPSHOTS: u32 = 120;
const LEAST_TICKS_BETWEEN_SNAPSHOTS: u32 = 5 * TICK_RATE;
/// How much of a replay is indexed when it opens. All of a longer one would keep the player waiting.
const INDEXED_TICKS: u32 = 30 * 60 * TICK_RATE;

/// How far through the entries play has come.
#[derive(Clone, Copy, Default)]
struct Cursor {
    next_entry: usize,
    /// The ticks of the last entry that have not been played.
    ticks_left: u32,
    inputs: Inputs,
}

struct Snapshot {
    run: Run,
    cursor: Cursor,
}

/// A replay being played.
pub struct Playback {
    /// The game as it stands.
    pub run: Run,
    replay: Replay,
    length: u32,
    cursor: Cursor,
    /// These are evenly spaced from the first tick.
    snapshots: Vec<Snapshot>,
    /// Snapshots cost time and memory, so none is taken until there has been a seek.
    takes_snapshots: bool,
}

impl Replay {
    /// Stands at the first tick, under the rules that the replay was played with.
    pub fn play(self, games: &[Cabinet]) -> Result<Playback, ReplayError> {
        Playback::new(self, games)
    }
}

impl Playback {
    fn new(replay: Replay, games: &[Cabinet]) -> Result<Self, ReplayError> {
        let header = &replay.header;
        let cabinet = find_game(games, &header.game)?;
        if !(1..=cabinet.info.rules_version).contains(&header.rules_version) {
            return Err(ReplayError::Version {
                what: "rules",
                found: header.rules_version,
                known: cabinet.info.rules_version,
            });
        }
        let run = Run::with_rules(cabinet, &header.setup, header.rules_version)?;
        let first = Snapshot {
            run: run.snapshot(),
            cursor: Cursor::default(),
        };
        Ok(Self {
            run,
            length: replay.ticks(),
            replay,
            cursor: Cursor::default(),
            snapshots: vec![first],
            takes_snapshots: false,
        })
    }

    /// The replay's length in ticks.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Plays one tick, or returns false at the end of the record.
    pub fn step(&mut self) -> Result<bool, ReplayError> {
        while self.cursor.ticks_left == 0 {
            if !self.read_entry()? {
                return Ok(false);
            }
        }
        if self.run.outcome().is_some() {
            return Err(ReplayError::Mismatch(self.run.tick()));
        }
        self.cursor.ticks_left -= 1;
        self.run.step_exactly(self.cursor.inputs);

        let next_snapshot = self.snapshots.len() as u32 * self.snapshot_spacing();
        if self.takes_snapshots && self.run.tick() == next_snapshot {
            self.snapshots.push(Snapshot {
                run: self.run.snapshot(),
                cursor: self.cursor,
            });
        }
        Ok(true)
    }

    /// Takes in the next entry, or returns false if there is none.
    fn read_entry(&mut self) -> Result<bool, ReplayError> {
        let Some(entry) = self.replay.entries.get(self.cursor.next_entry) else {
            return Ok(false);
        };
        let mismatch = ReplayError::Mismatch(self.run.tick());
        match entry {
            Entry::Ticks(count) => self.cursor.ticks_left = *count,
            Entry::Input(seat, input) => {
                let held = self.cursor.inputs.get_mut(usize::from(*seat));
                *held.ok_or(mismatch)? = *input;
            }
            Entry::Checksum(checksum) => {
                if *checksum != self.run.checksum() {
                    return Err(mismatch);
                }
            }
            Entry::Command(command) => self.run.command(command.clone())?,
        }
        self.cursor.next_entry += 1;
        Ok(true)
    }

    /// Plays on to a tick, or to the end if that comes first.
    pub fn play_to(&mut self, tick: u32) -> Result<(), ReplayError> {
        // The last checksum stands after the last tick, so the end is read past that tick.
        let reads_to_the_end = tick >= self.length;
        while reads_to_the_end || self.run.tick() < tick {
            if !self.step()? {
                break;
            }
        }
        Ok(())
    }

    /// Takes snapshots ahead, so that even the first seek is quick.
    pub fn index(&mut self) {
        // A fault is reported when play comes to it.
        self.seek(INDEXED_TICKS).ok();
        self.restore(0);
    }

    /// Goes to any tick, in silence.
    pub fn seek(&mut self, tick: u32) -> Result<(), ReplayError> {
        self.takes_snapshots = true;
        let nearest = ((tick / self.snapshot_spacing()) as usize).min(self.snapshots.len() - 1);
        let is_on_the_way = (self.snapshots[nearest].run.tick()..=tick).contains(&self.run.tick());
        if !is_on_the_way {
            self.restore(nearest);
        }
        let played = self.play_to(tick);
        drop(self.run.take_tones());
        played
    }

    /// The replay cut off at the present tick.
    pub fn so_far(&self) -> Replay {
        let mut entries = self.replay.entries[..self.cursor.next_entry].to_vec();
        if let Some(Entry::Ticks(count)) = entries.last_mut() {
            *count -= self.cursor.ticks_left;
        }
        Replay {
            header: self.replay.header.clone(),
            entries,
            torn: false,
        }
    }

    fn snapshot_spacing(&self) -> u32 {
        (self.length / MOST_SNAPSHOTS).max(LEAST_TICKS_BETWEEN_SNAPSHOTS)
    }

    fn restore(&mut self, index: usize) {
        self.run = self.snapshots[index].run.snapshot();
        self.cursor = self.snapshots[index].cursor;
    }
}
