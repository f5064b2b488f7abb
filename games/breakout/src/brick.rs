//! What a brick is.

use serde::Serialize;

use crate::capsule::Capsule;

/// Replays and stars depend on this order, so a new kind goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Kind {
    Standard,
    /// Destroys its breakable neighbours.
    Explosive,
    /// Always drops a capsule.
    Mystery,
    /// It gains a hit every few seconds, up to three.
    Healing,
    /// Unseen until it is hit.
    Hidden,
    /// Leaves plain bricks in the empty cells round it.
    Growing,
    /// A wall that nothing breaks.
    Solid,
    /// A wall that only the piercing ball breaks.
    Armoured,
    /// The same, and it sends the ball off at random.
    Scattering,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Loot {
    Nothing,
    /// Now and then, any capsule.
    Maybe,
    Any,
    Always(Capsule),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Brick {
    pub kind: Kind,
    /// Hits still needed, and the most that it has needed.
    pub hits: u8,
    pub toughness: u8,
    pub points: u32,
    pub loot: Loot,
    /// As `0xRRGGBB`, where its level chooses.
    #[serde(skip)]
    pub color: Option<u32>,
}

impl Brick {
    pub const fn new(kind: Kind, hits: u8) -> Self {
        Self {
            kind,
            hits,
            toughness: hits,
            points: 10 + 20 * hits as u32,
            loot: Loot::Nothing,
            color: None,
        }
    }

    /// Whether it has to be cleared.
    pub fn is_breakable(&self) -> bool {
        !matches!(self.kind, Kind::Solid | Kind::Armoured | Kind::Scattering)
    }

    pub fn is_pierceable(&self) -> bool {
        self.kind != Kind::Solid
    }
}
