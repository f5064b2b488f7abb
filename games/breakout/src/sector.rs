//! The five places that the gauntlet, and the campaign's generated levels, go through.

/// The gauntlet spends this many levels in each, and the last of them is its boss.
pub const LEVELS_IN_A_SECTOR: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sector {
    #[default]
    Strip,
    Garden,
    Glacier,
    Void,
    Foundry,
}

impl Sector {
    pub const ALL: [Self; 5] = [
        Self::Strip,
        Self::Garden,
        Self::Glacier,
        Self::Void,
        Self::Foundry,
    ];

    /// The sector that comes after some levels, round and round.
    pub fn after(levels: u32) -> Self {
        Self::ALL[(levels / LEVELS_IN_A_SECTOR) as usize % Self::ALL.len()]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Strip => "THE STRIP",
            Self::Garden => "THE GARDEN",
            Self::Glacier => "THE GLACIER",
            Self::Void => "THE VOID",
            Self::Foundry => "THE FOUNDRY",
        }
    }

    /// The letters of its own bricks, and the percent of a level that they make up.
    pub fn bricks(self) -> (&'static [u8], u32) {
        match self {
            Self::Strip => (b"*", 10),
            Self::Garden => (b"+", 9),
            Self::Glacier => (b"z", 22),
            Self::Void => (b"v", 13),
            Self::Foundry => (b"=~", 11),
        }
    }
}
