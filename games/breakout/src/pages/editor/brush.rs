//! What a stroke leaves in a cell.

use crate::brick::Loot;
use crate::levels::cell::{self, BLANK, Cell};
use crate::view::guide;

/// Each holds a letter of the level format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Brick(char),
    Drop(char),
}

const BRICKS: &str = "12345*?z+v#=~.";
const DROPS: &str = "wmblscpf+$no?-.";

impl Brush {
    /// The brushes of its sort. The last one erases.
    pub fn palette(self) -> Vec<Self> {
        match self {
            Self::Brick(_) => BRICKS.chars().map(Self::Brick).collect(),
            Self::Drop(_) => DROPS.chars().map(Self::Drop).collect(),
        }
    }

    pub fn eraser(self) -> Self {
        match self {
            Self::Brick(_) => Self::Brick(BLANK),
            Self::Drop(_) => Self::Drop(BLANK),
        }
    }

    /// The brush of its sort that would leave a cell as it is.
    pub fn sample(self, cell: Cell) -> Self {
        match self {
            Self::Brick(_) => Self::Brick(cell.brick),
            Self::Drop(_) => Self::Drop(cell.drop),
        }
    }

    pub fn apply(self, cell: Cell) -> Cell {
        match self {
            Self::Brick(BLANK) => Cell::EMPTY,
            Self::Brick(brick) => Cell { brick, ..cell },
            Self::Drop(_) if cell == Cell::EMPTY => cell,
            Self::Drop(drop) => Cell { drop, ..cell },
        }
    }

    /// Its name, and a line about it.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Brick(letter) => match cell::brick(letter) {
                Some(brick) => guide::describe_brick(brick.kind),
                None => ("ERASER", "Takes bricks away."),
            },
            Self::Drop(letter) => match cell::loot(letter) {
                Some(Loot::Always(capsule)) => guide::describe_capsule(capsule),
                Some(Loot::Nothing) => ("NO DROP", "The brick never drops a capsule."),
                Some(_) => ("ANY DROP", "The brick always drops something."),
                None => ("ERASER", "The brick goes back to its usual drop."),
            },
        }
    }
}
