//! What a seat carries from round to round.

use afterglow_core::{Fingerprint, Seat};
use serde::Serialize;

use crate::handicaps::Handicaps;
use crate::targeting::Targeting;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Standing {
    pub wins: u32,
    pub handicaps: Handicaps,
    pub targeting: Targeting,
    /// Totals of the rounds that have ended.
    pub sent: u32,
    pub attack: u32,
    pub pieces: u32,
    pub faults: u32,
    pub lines: u32,
    pub ticks: u32,
    pub knockouts: u32,
}

impl Standing {
    pub fn new(seat: &Seat) -> Self {
        Self {
            wins: 0,
            handicaps: Handicaps::of(seat),
            targeting: Targeting::of(seat),
            sent: 0,
            attack: 0,
            pieces: 0,
            faults: 0,
            lines: 0,
            ticks: 0,
            knockouts: 0,
        }
    }

    /// The other handicaps and the targeting are hashed with the next round's player.
    pub fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(&self.wins);
        fingerprint.add(&self.handicaps.attack);
        fingerprint.add(&self.sent);
        fingerprint.add(&self.attack);
        fingerprint.add(&self.pieces);
        fingerprint.add(&self.ticks);
    }
}
