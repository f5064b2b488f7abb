//! Playing a replay: forward with every checksum checked, and to any tick by way of snapshots.

use super::{Entry, Replay, ReplayError, Run};
use crate::{Input, MAX_SEATS, TICK_RATE};

/// A replay has at most this many snapshots, and they are at least this many ticks apart.
const SNAPSHOTS: (u32, u32) = (120, 5 * TICK_RATE);

/// How far through the entries play has come.
#[derive(Clone, Copy, Default)]
struct Place {
    next: usize,
    /// Ticks of the last entry that have not been played.
    waiting: u32,
    inputs: [Input; MAX_SEATS],
}

/// A replay being played.
pub struct Playback {
    /// The game as it stands.
    pub run: Run,
    replay: Replay,
    length: u32,
    place: Place,
    /// Evenly spaced from the first tick. They are taken once there has been a seek.
    snapshots: Vec<(Run, Place)>,
    seeking: bool,
}

impl Playback {
    pub(super) fn new(run: Run, replay: Replay) -> Self {
        let snapshots = vec![(run.snapshot(), Place::default())];
        Self {
            run,
            length: replay.ticks(),
            replay,
            place: Place::default(),
            snapshots,
            seeking: false,
        }
    }

    /// The replay's length in ticks.
    pub fn length(&self) -> u32 {
        self.length
    }

    fn spacing(&self) -> u32 {
        (self.length / SNAPSHOTS.0).max(SNAPSHOTS.1)
    }

    /// Plays one tick, or returns false at the end of the record.
    pub fn step(&mut self) -> Result<bool, ReplayError> {
        let place = &mut self.place;
        while place.waiting == 0 {
            let Some(entry) = self.replay.entries.get(place.next) else {
                return Ok(false);
            };
            let mismatch = ReplayError::Mismatch(self.run.tick());
            match entry {
                Entry::Ticks(count) => place.waiting = *count,
                Entry::Input(seat, input) => {
                    *place.inputs.get_mut(usize::from(*seat)).ok_or(mismatch)? = *input
                }
                Entry::Checksum(checksum) if *checksum != self.run.checksum() => {
                    return Err(mismatch);
                }
                Entry::Checksum(_) => {}
                Entry::Command(command) => self.run.command(command.clone())?,
            }
            place.next += 1;
        }
        if self.run.outcome().is_some() {
            return Err(ReplayError::Mismatch(self.run.tick()));
        }
        place.waiting -= 1;
        self.run.step_exactly(place.inputs);
        if self.seeking && self.run.tick() == self.snapshots.len() as u32 * self.spacing() {
            self.snapshots.push((self.run.snapshot(), self.place));
        }
        Ok(true)
    }

    /// Plays on to a tick, or to the end if that comes first.
    pub fn play_to(&mut self, tick: u32) -> Result<(), ReplayError> {
        while (self.run.tick() < tick || tick >= self.length) && self.step()? {}
        Ok(())
    }

    /// Takes snapshots through the first half hour, so that even the first seek is quick.
    pub fn index(&mut self) {
        // A fault is reported when play comes to it.
        self.seek(30 * 60 * TICK_RATE).ok();
        (self.run, self.place) = (self.snapshots[0].0.snapshot(), self.snapshots[0].1);
    }

    /// Goes to any tick, in silence.
    pub fn seek(&mut self, tick: u32) -> Result<(), ReplayError> {
        self.seeking = true;
        let nearest = ((tick / self.spacing()) as usize).min(self.snapshots.len() - 1);
        let (run, place) = &self.snapshots[nearest];
        if !(run.tick()..=tick).contains(&self.run.tick()) {
            (self.run, self.place) = (run.snapshot(), *place);
        }
        let played = self.play_to(tick);
        self.run.take_tones().for_each(drop);
        played
    }

    /// The replay cut off at the present tick.
    pub fn so_far(&self) -> Replay {
        let mut entries = self.replay.entries[..self.place.next].to_vec();
        if let Some(Entry::Ticks(count)) = entries.last_mut() {
            *count -= self.place.waiting;
        }
        Replay {
            header: self.replay.header.clone(),
            entries,
            torn: false,
        }
    }
}
