//! What the rules tell the picture and the sound.

use crate::brick::Brick;
use crate::capsule::Capsule;
use crate::fixed::Point;

/// Something that happened in a tick. Bricks are named by their cells.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// A ball left a paddle, here.
    Launched(Point),
    /// A ball met a side or the top.
    Rebounded(Point),
    /// The force field returned a ball.
    Shielded(Point),
    /// This seat's paddle returned a ball.
    Returned(usize, Point),
    /// A ball or a bolt met a wall of the level.
    Clanged(usize, Point),
    /// A brick was hit and still stands.
    Cracked(usize),
    /// A brick broke, and paid these points.
    Broke(usize, Brick, u32),
    /// A brick grew, or regained a hit.
    Mended(usize),
    /// The last resort removed a brick.
    Struck(usize),
    /// This seat fired its cannons.
    Fired(usize),
    /// This seat caught a capsule.
    Caught(usize, Capsule),
    /// A stray ball was fetched back from here.
    Recalled(Point),
    /// A ball fell out of the field.
    Missed {
        /// Where it fell.
        at: Point,
        /// Whether that costs a life.
        was_last: bool,
    },
    /// The score earned a life.
    EarnedLife,
    /// The last brick broke.
    Cleared,
    /// The next level went up.
    NewLevel,
    /// This seat took an upgrade.
    Upgraded(usize),
    /// Shrapnel made a brick explode.
    Blasted(usize),
    /// Lightning went from one cell to another.
    Arced(usize, usize),
    /// The boss was hit here, for these points.
    BossHit(Point, u32),
    /// The boss regained a hit.
    BossHealed,
    /// The boss attacked.
    BossFired,
    /// A shot met this seat's paddle.
    Stunned(usize),
}
