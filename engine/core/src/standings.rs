//! How the seats of a match compare: in that match, and over an evening of them.

use serde::{Deserialize, Serialize};

/// How one seat did in a match that has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatResult {
    /// From 0. Those who won or lost together share a place.
    pub place: usize,
    /// The rivals that it put out.
    pub knockouts: u32,
}

impl SeatResult {
    /// A result with these fields.
    pub const fn new(place: usize, knockouts: u32) -> Self {
        Self { place, knockouts }
    }
}

/// What a player has done in the evening's earlier matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Matches won.
    pub wins: u32,
    /// Rivals put out.
    pub knockouts: u32,
    /// Matches won since the last that was lost.
    pub streak: u32,
}

impl Tally {
    /// Counts one more match.
    pub fn add(&mut self, result: SeatResult) {
        self.knockouts += result.knockouts;
        if result.place == 0 {
            self.wins += 1;
            self.streak += 1;
        } else {
            self.streak = 0;
        }
    }
}
