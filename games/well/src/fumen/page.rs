//! One page of a fumen, and how the format numbers pieces and their places.

use super::quiz::Quiz;
use crate::{Board, Piece, Pose};

/// The height of a page's field.
pub const ROWS: usize = 23;
pub(super) const COLUMNS: usize = 10;

/// In the order of their numbers, from 1.
pub(super) const PIECES: [Piece; 7] = [
    Piece::I,
    Piece::L,
    Piece::O,
    Piece::Z,
    Piece::T,
    Piece::J,
    Piece::S,
];

/// A field, and the piece that is shown on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// The field without the piece.
    pub board: Board,
    /// It lies inside the field.
    pub piece: Option<Pose>,
    /// Whether the piece joins the field, and full rows clear, before the next page.
    pub locks: bool,
    /// It is empty on a page that has a quiz.
    pub comment: String,
    /// What a comment such as `#Q=[I](T)SZ` says of the pieces, less those of earlier pages.
    pub quiz: Option<Quiz>,
}

impl Page {
    /// A page with only a field.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            piece: None,
            locks: true,
            comment: String::new(),
            quiz: None,
        }
    }
}

/// Where the cell that a piece turns about lies, rightward and upward from the corner of its box.
pub(super) fn centre_offset(piece: Piece, turns: u8) -> (i8, i8) {
    let round_the_middle = [(1, -1), (2, -1), (2, -2), (1, -2)];
    match piece {
        Piece::I => round_the_middle[usize::from(turns)],
        Piece::O => [(0, -1), (0, 0), (1, 0), (1, -1)][usize::from(turns)],
        _ => (1, -1),
    }
}

/// The same for the cell that a code names. It is the same cell of any two states that look alike.
pub(super) fn anchor_offset(piece: Piece, turns: u8) -> (i8, i8) {
    let (right, up) = match (piece, turns) {
        (Piece::O, 3) => (-1, 1),
        (Piece::O | Piece::I, 2) | (Piece::Z, 3) => (-1, 0),
        (Piece::O | Piece::S | Piece::Z, 0) | (Piece::I, 3) => (0, 1),
        (Piece::S, 1) => (1, 0),
        _ => (0, 0),
    };
    let (x, y) = centre_offset(piece, turns);
    (x + right, y + up)
}
