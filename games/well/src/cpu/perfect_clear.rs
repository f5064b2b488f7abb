//! A depth-first search for a perfect clear, which can stop after any number of positions.
//!
//! Perfect-clear practice deals by it, so the order in which it tries moves is part of the rules.

use arrayvec::ArrayVec;

use super::moves;
use crate::field::below;
use crate::{Field, Piece, Pose};

/// A piece has at most 34 places to be dropped in. Tucks and spins add a few.
const MOST_MOVES: usize = 112;

/// Where a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// It has more to try.
    Working,
    /// See [`ClearSolver::way`].
    Solved,
    /// It has tried everything.
    Impossible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    /// The length of the border round the room that it leaves. A compact room is easier to fill.
    border: u32,
    /// Whether it plays the later of the two pieces that hold gives a choice of.
    is_later_piece: bool,
    pose: Pose,
}

/// A position on the way, and what is left to try there.
#[derive(Clone, Debug)]
struct Level {
    field: Field,
    /// The rows that are left to be cleared.
    ceiling: u32,
    /// The earliest piece that has not been played.
    spare: Piece,
    /// The best is last, and is the one that is being tried.
    moves: ArrayVec<Move, MOST_MOVES>,
}

/// The search for a way to clear the lowest rows of a field with nothing left over.
#[derive(Clone, Debug)]
pub struct ClearSolver {
    pieces: ArrayVec<Piece, { Self::MOST_PIECES + 1 }>,
    levels: Vec<Level>,
    search: Search,
}

impl ClearSolver {
    /// The most pieces that a clear may take.
    pub const MOST_PIECES: usize = 10;

    /// Starts on a field. `pieces` are in the order of play, and hold may put one off. Without
    /// `may_hold`, the first has to be played first.
    pub fn new(field: &Field, ceiling: u32, pieces: &[Piece], may_hold: bool) -> Self {
        let mut solver = Self {
            pieces: pieces.iter().copied().take(Self::MOST_PIECES + 1).collect(),
            levels: Vec::with_capacity(Self::MOST_PIECES + 1),
            search: Search::Impossible,
        };
        if let Some(&first) = pieces.first()
            && field.height() <= ceiling
        {
            solver.search = Search::Working;
            solver.descend(*field, ceiling, first, may_hold);
        }
        solver
    }

    /// The pieces that it takes to fill the rows under a ceiling, if a whole number can.
    pub fn pieces_needed(field: &Field, ceiling: u32) -> Option<usize> {
        let columns = field.columns().iter();
        let empty: u32 = columns.map(|column| empty_cells(*column, ceiling)).sum();
        empty.is_multiple_of(4).then_some(empty as usize / 4)
    }

    /// Looks at up to this many more positions.
    pub fn think(&mut self, positions: u32) -> Search {
        let mut looked_at = 0;
        while self.search == Search::Working && looked_at < positions {
            looked_at += u32::from(self.step());
        }
        self.search
    }

    /// The moves of the clear, once one has been found.
    pub fn way(&self) -> impl Iterator<Item = Pose> {
        let levels = if self.search == Search::Solved {
            &self.levels[..]
        } else {
            &[]
        };
        levels
            .iter()
            .filter_map(|level| Some(level.moves.last()?.pose))
    }

    /// Tries a move or takes one back. It returns whether that led to a new position.
    fn step(&mut self) -> bool {
        let depth = self.levels.len();
        let Some(level) = self.levels.last() else {
            self.search = Search::Impossible;
            return false;
        };
        let Some(tried) = level.moves.last() else {
            self.levels.pop();
            self.drop_move();
            return false;
        };
        let mut field = level.field;
        field.place(tried.pose);
        let ceiling = level.ceiling - field.clear();
        if field.height() == 0 {
            self.search = Search::Solved;
            return false;
        }
        let Some(&later) = self.pieces.get(depth) else {
            self.drop_move();
            return false;
        };
        let spare = if tried.is_later_piece {
            level.spare
        } else {
            later
        };
        self.descend(field, ceiling, spare, true);
        true
    }

    fn drop_move(&mut self) {
        if let Some(level) = self.levels.last_mut() {
            level.moves.pop();
        }
    }

    fn descend(&mut self, field: Field, ceiling: u32, spare: Piece, may_hold: bool) {
        let mut moves = ArrayVec::new();
        let mut add_moves = |piece, is_later_piece| {
            // Not every player knows the half turn, so no deal depends on it.
            moves::each_from_spawn(&field, piece, false, |pose, _| {
                if let Some(border) = border_after(&field, ceiling, pose) {
                    let found = Move {
                        border,
                        is_later_piece,
                        pose,
                    };
                    moves.try_push(found).ok();
                }
            });
        };
        add_moves(spare, false);
        if let Some(&later) = self.pieces.get(self.levels.len() + 1)
            && may_hold
            && later != spare
        {
            add_moves(later, true);
        }
        moves.sort_unstable_by(|a: &Move, b| b.cmp(a));
        self.levels.push(Level {
            field,
            ceiling,
            spare,
            moves,
        });
    }
}

fn empty_cells(column: u64, ceiling: u32) -> u32 {
    (!column & below(ceiling)).count_ones()
}

/// The border of the room that a move leaves, unless it makes the clear impossible.
fn border_after(field: &Field, ceiling: u32, pose: Pose) -> Option<u32> {
    let mut after = *field;
    after.place(pose);
    if after.height() > ceiling {
        return None;
    }
    let inside = below(ceiling - after.clear());
    let mut border = 0;
    let mut empty_so_far: u32 = 0;
    let mut room_before = 0;
    for column in after.columns() {
        let room = !column & inside;
        // No piece crosses between two columns that share no empty row, however many rows clear.
        if room & room_before == 0 && !empty_so_far.is_multiple_of(4) {
            return None;
        }
        empty_so_far += room.count_ones();
        let roofs = (room << 1 & column).count_ones();
        border += (room ^ room_before).count_ones() + 3 * roofs;
        room_before = room;
    }
    Some(border + room_before.count_ones())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, MODERN};

    /// Players know that this opener clears with 84.6% of second bags, if its I is kept in hold.
    #[test]
    fn the_perfect_clear_opener_has_its_known_odds() {
        let rows = ["GGG.....GG", "GGG....GGG", "GGG...GGGG", "GGG....GGG"];
        let board = Board::parse(&MODERN, &rows.map(String::from)).unwrap();
        let mut orders = 0;
        let mut solved = 0;
        for number in 0..7_usize.pow(4) {
            let bag = [1, 7, 49, 343].map(|place| Piece::ALL[number / place % 7]);
            if (1..4).any(|index| bag[..index].contains(&bag[index])) {
                continue;
            }
            orders += 1;
            let pieces = [&[Piece::I][..], &bag].concat();
            let mut solver = ClearSolver::new(board.field(), 4, &pieces, true);
            if solver.think(u32::MAX) == Search::Solved {
                solved += 1;
                let mut field = *board.field();
                for pose in solver.way() {
                    assert!(field.fits(pose));
                    field.place(pose);
                    field.clear();
                }
                assert_eq!(field.height(), 0);
            }
        }
        assert_eq!((solved, orders), (711, 840));
    }
}
