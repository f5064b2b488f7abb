//! Where the holes in garbage go.

use afterglow_core::Random;
use serde::Serialize;

use crate::Well;

/// A run of columns. It has a random stream of its own.
#[derive(Clone, Debug, Serialize)]
pub struct Holes {
    random: Random,
    last: Option<u8>,
    /// The chance in percent that a hole is not under the one before.
    #[serde(skip)]
    messiness: u32,
}

impl Holes {
    /// Each hole differs from the one before. The same seed gives every well the same ones.
    pub fn new(seed: u64) -> Self {
        Self::with_messiness(seed, 100)
    }

    /// This percent of the holes differ from the one before.
    pub fn with_messiness(seed: u64, messiness: u32) -> Self {
        Self {
            random: Random::new(seed, Well::STREAMS),
            last: None,
            messiness,
        }
    }

    /// The next hole, in a well of this width.
    pub fn draw(&mut self, width: u8) -> u8 {
        let hole = match self.last {
            None => self.random.below(width.into()) as u8,
            Some(last) if self.messiness < 100 && self.random.below(100) >= self.messiness => last,
            Some(last) => (last + 1 + self.random.below(u32::from(width) - 1) as u8) % width,
        };
        *self.last.insert(hole)
    }
}
