//! The seven pieces, their shapes, and where one is.

use serde::Serialize;

/// One of the seven shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[expect(missing_docs, reason = "the letters are their names")]
pub enum Piece {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

impl Piece {
    /// In the order of their numbers.
    pub const ALL: [Self; 7] = [
        Self::I,
        Self::J,
        Self::L,
        Self::O,
        Self::S,
        Self::T,
        Self::Z,
    ];

    /// Its capital letter.
    pub fn letter(self) -> char {
        b"IJLOSTZ"[self as usize].into()
    }

    /// The piece with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// The pieces that a text spells. Spaces do not count.
    pub fn parse_all(letters: &str) -> Result<Vec<Self>, String> {
        let piece = |letter| {
            Self::from_letter(letter)
                .ok_or_else(|| format!("`{letter}` is no piece: expected I J L O S T or Z"))
        };
        letters
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .map(piece)
            .collect()
    }

    /// The letters of some pieces.
    pub fn spell(pieces: impl IntoIterator<Item = Self>) -> String {
        pieces.into_iter().map(Self::letter).collect()
    }

    /// The piece that it is in a mirror.
    #[must_use]
    pub fn mirrored(self) -> Self {
        match self {
            Self::J => Self::L,
            Self::L => Self::J,
            Self::S => Self::Z,
            Self::Z => Self::S,
            Self::I | Self::O | Self::T => self,
        }
    }

    /// How many of its four states look different.
    pub(crate) fn looks(self) -> usize {
        match self {
            Self::O => 1,
            Self::I | Self::S | Self::Z => 2,
            Self::J | Self::L | Self::T => 4,
        }
    }

    /// The side of the box that it turns in.
    pub(crate) const fn box_size(self) -> i8 {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }

    const fn spawn_shape(self) -> Shape {
        Shape(match self {
            Self::I => [(0, 1), (1, 1), (2, 1), (3, 1)],
            Self::J => [(0, 0), (0, 1), (1, 1), (2, 1)],
            Self::L => [(2, 0), (0, 1), (1, 1), (2, 1)],
            Self::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Self::S => [(1, 0), (2, 0), (0, 1), (1, 1)],
            Self::T => [(1, 0), (0, 1), (1, 1), (2, 1)],
            Self::Z => [(0, 0), (1, 0), (1, 1), (2, 1)],
        })
    }
}

/// Four cells, each counted rightward and downward from the top left of the piece's box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape(pub [(i8, i8); 4]);

impl Shape {
    const fn turned_in(mut self, box_size: i8) -> Self {
        let mut index = 0;
        while index < 4 {
            let (across, down) = self.0[index];
            self.0[index] = (box_size - 1 - down, across);
            index += 1;
        }
        self
    }

    /// The empty columns to the left of the cells, and the empty rows above them.
    pub const fn margins(self) -> (i8, i8) {
        let mut left = 3;
        let mut top = 3;
        let mut index = 0;
        while index < 4 {
            let (across, down) = self.0[index];
            left = if across < left { across } else { left };
            top = if down < top { down } else { top };
            index += 1;
        }
        (left, top)
    }

    /// The same cells, pushed into the top left corner.
    pub const fn tight(mut self) -> Self {
        let (left, top) = self.margins();
        let mut index = 0;
        while index < 4 {
            self.0[index] = (self.0[index].0 - left, self.0[index].1 - top);
            index += 1;
        }
        self
    }

    /// One bit for each cell of a 4 by 4 box: equal for equal cells, in whatever order.
    pub fn bits(self) -> u16 {
        self.0
            .iter()
            .fold(0, |bits, (across, down)| bits | 1 << (down * 4 + across))
    }
}

/// Each piece after 0 to 3 clockwise turns.
pub(crate) type Shapes = [[Shape; 4]; 7];

/// Pieces that turn inside their boxes, or, if `tight`, about their top left corners.
pub(crate) const fn shapes(tight: bool) -> Shapes {
    let mut all = [[Shape([(0, 0); 4]); 4]; 7];
    let mut index = 0;
    while index < 28 {
        let piece = Piece::ALL[index / 4];
        let turns = index % 4;
        let shape = if turns == 0 {
            piece.spawn_shape()
        } else {
            all[index / 4][turns - 1].turned_in(piece.box_size())
        };
        all[index / 4][turns] = if tight { shape.tight() } else { shape };
        index += 1;
    }
    all
}

/// A piece at a place in the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Pose {
    /// Which piece.
    pub piece: Piece,
    /// Clockwise quarter turns from how it spawns, 0 to 3.
    pub turns: u8,
    /// The column of its box's left edge.
    pub x: i8,
    /// The row of its box's top edge.
    pub y: i8,
}

impl Pose {
    /// The pose some columns to the right and some rows up.
    #[must_use]
    pub fn moved(self, right: i8, up: i8) -> Self {
        Self {
            x: self.x + right,
            y: self.y + up,
            ..self
        }
    }
}
