//! Playing a replay: forward with every checksum checked, and to any tick by way of snapshots.

use super::cabinet::{Cabinet, find_game};
use super::journal::Entry;
use super::landmarks::Landmarks;
use super::replay::{Replay, ReplayError};
use super::run::Run;
use crate::TICK_RATE;
use crate::input::Inputs;

const MOST_SNAPSHOTS: u32 = 120;
const LEAST_TICKS_BETWEEN_SNAPSHOTS: u32 = 5 * TICK_RATE;

/// How far through the entries play has come.
#[derive(Clone, Copy, Default)]
struct Cursor {
    /// Where the present chunk starts and ends in the replay's body.
    chunk_start: usize,
    chunk_end: usize,
    /// An index into that chunk.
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
    cursor: Cursor,
    /// The entries of the cursor's chunk.
    chunk: Vec<Entry>,
    /// These are evenly spaced from the first tick.
    snapshots: Vec<Snapshot>,
    /// Snapshots cost time and memory, so none is taken until there has been a seek.
    takes_snapshots: bool,
    /// They too are noted only once there has been a seek.
    landmarks: Landmarks,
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
            replay,
            chunk: Vec::new(),
            cursor: Cursor::default(),
            snapshots: vec![first],
            takes_snapshots: false,
            landmarks: Landmarks::default(),
        })
    }

    /// The replay's length in ticks.
    pub fn length(&self) -> u32 {
        self.replay.ticks()
    }

    /// The whole replay.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The pieces and splits of as much as has been played.
    pub fn landmarks(&self) -> &Landmarks {
        &self.landmarks
    }

    /// The run as it stands, and the whole replay.
    pub fn into_parts(self) -> (Run, Replay) {
        (self.run, self.replay)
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

        if self.takes_snapshots {
            self.landmarks.observe(self.run.tick(), self.run.game());
        }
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
        let Some(entry) = self.chunk.get(self.cursor.next_entry) else {
            return Ok(self.read_chunk());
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

    /// Moves on to the next chunk, or returns false if there is none.
    fn read_chunk(&mut self) -> bool {
        let start = self.cursor.chunk_end;
        let Some(chunk) = self.replay.chunk_at(&mut self.cursor.chunk_end) else {
            return false;
        };
        self.chunk = chunk;
        self.cursor.chunk_start = start;
        self.cursor.next_entry = 0;
        true
    }

    /// Plays on to a tick, or to the end if that comes first.
    pub fn play_to(&mut self, tick: u32) -> Result<(), ReplayError> {
        // The last checksum stands after the last tick, so the end is read past that tick.
        let reads_to_the_end = tick >= self.length();
        while reads_to_the_end || self.run.tick() < tick {
            if !self.step()? {
                break;
            }
        }
        Ok(())
    }

    /// Goes to any tick, in silence.
    pub fn seek(&mut self, tick: u32) -> Result<(), ReplayError> {
        self.seek_toward(tick, u32::MAX)?;
        Ok(())
    }

    /// Does a part of a seek, playing no more than `most_ticks`. It returns whether it has arrived.
    pub fn seek_toward(&mut self, tick: u32, most_ticks: u32) -> Result<bool, ReplayError> {
        self.takes_snapshots = true;
        let nearest = ((tick / self.snapshot_spacing()) as usize).min(self.snapshots.len() - 1);
        let is_on_the_way = (self.snapshots[nearest].run.tick()..=tick).contains(&self.run.tick());
        if !is_on_the_way {
            self.restore(nearest);
        }
        let played = self.play_to(tick.min(self.run.tick().saturating_add(most_ticks)));
        drop(self.run.take_tones());
        played?;
        Ok(self.run.tick() >= tick.min(self.length()))
    }

    /// The replay cut off at the present tick.
    pub fn so_far(&self) -> Replay {
        let mut entries = self.chunk[..self.cursor.next_entry].to_vec();
        if let Some(Entry::Ticks(count)) = entries.last_mut() {
            *count -= self.cursor.ticks_left;
        }
        self.replay
            .cut(self.cursor.chunk_start, &entries, self.run.tick())
    }

    fn snapshot_spacing(&self) -> u32 {
        (self.length() / MOST_SNAPSHOTS).max(LEAST_TICKS_BETWEEN_SNAPSHOTS)
    }

    fn restore(&mut self, index: usize) {
        self.run = self.snapshots[index].run.snapshot();
        self.cursor = self.snapshots[index].cursor;
        self.chunk.clear();
        let mut offset = self.cursor.chunk_start;
        // At the first tick no chunk has been read yet.
        if offset < self.cursor.chunk_end {
            self.chunk = self.replay.chunk_at(&mut offset).unwrap_or_default();
        }
    }
}
