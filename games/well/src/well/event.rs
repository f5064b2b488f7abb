//! What a well tells the game that it is in.

use serde::Serialize;

use crate::board::Row;
use crate::{Clear, Pose, Route};

/// Something that happened in a well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A new piece appeared.
    Spawned,
    /// The piece moved this many columns.
    Shifted(i8),
    /// The piece fell this many rows, and whether by soft drop.
    Fell(i8, bool),
    /// The piece turned, and whether into a T-spin.
    Turned(bool),
    /// A turn had no room.
    TurnRefused,
    /// The piece was swapped with the held one.
    Held,
    /// A hard drop took the piece this many rows, to this pose.
    HardDropped(Pose, i8),
    /// The piece joined the stack.
    Locked(Pose),
    /// The piece took more presses than this route does.
    Fault(Route),
    /// A full row, at this height, burst.
    Burst(u8, Row),
    /// A lock was scored, with these points.
    Scored(Clear, u64),
    /// The level rose.
    LevelUp,
    /// This many rows of garbage came up.
    Raised(u32),
    /// The game ended.
    Lost,
}

/// Why a well's game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Loss {
    /// A new piece overlapped the stack.
    BlockedOut,
    /// A piece locked too high.
    LockedOut,
    /// Garbage pushed the stack too high.
    Buried,
    /// The player gave up.
    Forfeit,
}
