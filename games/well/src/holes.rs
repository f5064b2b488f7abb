//! Where the holes in garbage go.

use afterglow_core::Random;
use serde::Serialize;

use crate::Well;

/// A run of columns, each different from the one before. It has a random stream of its own.
#[derive(Clone, Debug, Serialize)]
pub struct Holes {
    random: Random,
    last: Option<u8>,
}

impl Holes {
    /// The same seed gives every well the same holes.
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed, Well::STREAMS),
            last: None,
        }
    }

    /// The next hole, in a well of this width.
    pub fn draw(&mut self, width: u8) -> u8 {
        let hole = match self.last {
            None => self.random.below(width.into()) as u8,
            Some(last) => (last + 1 + self.random.below(u32::from(width) - 1) as u8) % width,
        };
        *self.last.insert(hole)
    }
}
