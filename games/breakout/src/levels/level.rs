//! One level, wherever it came from.

use crate::brick::{Brick, Kind, Loot};
use crate::wall::{Grid, Wall};

/// Longer titles and authors are cut, since they would not fit on screen.
const LONGEST_NAME: usize = 200;

/// One level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// It may be empty.
    pub title: String,
    /// It may be empty too.
    pub author: String,
    pub(crate) wall: Wall,
}

impl Level {
    pub(super) fn new(
        title: &str,
        author: &str,
        grid: &'static Grid,
        cells: Vec<Option<Brick>>,
    ) -> Self {
        let [title, author] =
            [title, author].map(|name| name.trim().chars().take(LONGEST_NAME).collect());
        Self {
            title,
            author,
            wall: Wall::new(grid, cells),
        }
    }

    pub(crate) fn classic() -> Self {
        let rows = [
            (0xff6b6b, 50),
            (0xffa502, 40),
            (0xffd93d, 30),
            (0x6bcb77, 20),
            (0x4d96ff, 10),
        ];
        let row = |(color, points)| {
            [Some(Brick {
                points,
                color: Some(color),
                ..Brick::new(Kind::Standard, 1)
            }); 8]
        };
        Self::new(
            "Classic",
            "",
            &Grid::CLASSIC,
            rows.into_iter().flat_map(row).collect(),
        )
    }

    /// A checksum of the bricks, by which a star is stored. So it must never change, and it leaves
    /// out what differs between versions of the rules.
    pub(crate) fn checksum(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&[self.wall.grid.columns as u8]);
        for (index, brick) in self.wall.bricks() {
            let hits = if brick.kind == Kind::Hidden {
                0
            } else {
                brick.hits
            };
            let has_loot = brick.loot != Loot::Nothing;
            checksum.update(&[index as u8, brick.kind as u8, hits, has_loot.into()]);
        }
        checksum.finalize()
    }

    /// The number of bricks, walls included.
    pub fn bricks(&self) -> usize {
        self.wall.bricks().count()
    }

    /// The number that have to be cleared.
    pub fn breakable(&self) -> usize {
        self.wall.remaining() as usize
    }

    /// The number of those that walls shut in.
    pub fn sealed(&self) -> usize {
        self.wall.sealed().count()
    }
}
