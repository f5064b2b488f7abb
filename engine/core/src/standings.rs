//! How the seats of a match compare: in that match, and over an evening of them.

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Matches won.
    pub wins: u32,
    /// Rivals put out.
    pub knockouts: u32,
    /// Matches won since the last that was lost.
    pub streak: u32,
}
