//! When each piece was placed, and each tenth line cleared, in as much of a replay as has been played.

use super::dyn_game::DynGame;
use crate::MAX_SEATS;

/// The lines between two splits.
pub const SPLIT_LINES: u32 = 10;

/// The ticks that the viewer steps to, and those that it shows as splits.
#[derive(Default)]
pub struct Landmarks {
    /// Play goes back and forth, and no tick up to this one is new.
    seen_to: u32,
    seats: [SeatLandmarks; MAX_SEATS],
}

#[derive(Default)]
struct SeatLandmarks {
    pieces: u32,
    locks: Vec<u32>,
    splits: Vec<u32>,
}

impl Landmarks {
    pub(super) fn observe(&mut self, tick: u32, game: &dyn DynGame) {
        if tick <= self.seen_to {
            return;
        }
        self.seen_to = tick;
        for (seat, own) in self.seats.iter_mut().enumerate() {
            let Some(headway) = game.headway(seat) else {
                return;
            };
            if std::mem::replace(&mut own.pieces, headway.pieces) != headway.pieces {
                // A tick earlier the piece is still to be seen, and no flash hides the stack.
                own.locks.push(tick - 1);
            }
            while own.splits.len() < (headway.lines.unwrap_or(0) / SPLIT_LINES) as usize {
                own.splits.push(tick);
            }
        }
    }

    /// The last tick before this one at which a seat is about to lock a piece, or else the first of all.
    pub fn lock_before(&self, seat: usize, tick: u32) -> u32 {
        let locks = &self.seats[seat].locks;
        let earlier = &locks[..locks.partition_point(|lock| *lock < tick)];
        earlier.last().copied().unwrap_or(0)
    }

    /// The first such tick after this one, if play has come that far.
    pub fn lock_after(&self, seat: usize, tick: u32) -> Option<u32> {
        let locks = &self.seats[seat].locks;
        locks
            .get(locks.partition_point(|lock| *lock <= tick))
            .copied()
    }

    /// The ticks at which a seat reached ten lines, twenty, and so on.
    pub fn splits(&self, seat: usize) -> &[u32] {
        &self.seats[seat].splits
    }
}
