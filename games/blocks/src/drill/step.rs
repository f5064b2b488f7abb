//! One picture of a drill: at most one of each piece, to be placed in any order that works.

use afterglow_well::cpu::moves;
use afterglow_well::{Board, Field, MODERN, Piece, Pose, Spin};

/// Above this, a piece might have no room to appear.
pub const HIGHEST_ROW: u32 = 18;

/// A bit for each kind of piece.
pub type PieceSet = u8;

pub fn bit(piece: Piece) -> PieceSet {
    1 << piece as u8
}

/// Where a piece belongs.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub pose: Pose,
    /// If it can be a T-spin that clears rows, it has to be that. Otherwise these are none.
    pub spin: Spin,
    pub lines: u32,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// The stack before it.
    pub board: Board,
    targets: Vec<Target>,
    /// For each set of pieces that are in their places, the pieces that can be next.
    playable: [PieceSet; 128],
}

impl Step {
    pub fn new(board: Board, poses: &[Pose]) -> Result<Self, String> {
        let mut field = *board.field();
        let mut targets = Vec::new();
        for &pose in poses {
            if !field.fits(pose) {
                let letter = pose.piece.letter();
                return Err(format!(
                    "the {letter} lies on cells that are filled by then"
                ));
            }
            field.place(pose);
            targets.push(Target {
                pose,
                spin: Spin::None,
                lines: 0,
            });
        }
        if field.height() > HIGHEST_ROW {
            return Err(format!("it is higher than the limit of {HIGHEST_ROW} rows"));
        }
        let mut step = Self {
            board,
            targets,
            playable: [0; 128],
        };
        step.find_t_spin();
        step.find_orders()?;
        Ok(step)
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.targets.iter().map(|target| target.pose.piece)
    }

    pub fn all(&self) -> PieceSet {
        self.pieces().map(bit).sum()
    }

    pub fn is_playable(&self, placed: PieceSet, piece: Piece) -> bool {
        self.playable[usize::from(placed)] & bit(piece) != 0
    }

    /// The targets that are left, as far down as cleared rows have brought them.
    pub fn open_targets(&self, placed: PieceSet) -> impl Iterator<Item = Target> {
        let cleared = self.stack_with(placed).full_rows();
        let is_open = move |target: &&Target| placed & bit(target.pose.piece) == 0;
        self.targets.iter().filter(is_open).map(move |target| {
            let rows_below = (1 << MODERN.lowest_row(target.pose)) - 1;
            let fall = (cleared & rows_below).count_ones() as i8;
            Target {
                pose: target.pose.moved(0, -fall),
                ..*target
            }
        })
    }

    /// The stack once it is done.
    pub fn result(&self) -> Board {
        let mut board = self.board.clone();
        for target in &self.targets {
            board.place(target.pose);
        }
        board.clear(|_, _| {});
        board
    }

    /// The stack with some of the pieces, and no row cleared.
    fn stack_with(&self, placed: PieceSet) -> Field {
        let mut field = *self.board.field();
        for target in &self.targets {
            if placed & bit(target.pose.piece) != 0 {
                field.place(target.pose);
            }
        }
        field
    }

    /// The best spin that reaches a place and the rows that it clears, if any presses reach it.
    fn reach(&self, placed: PieceSet, place: Pose) -> Option<(Spin, u32)> {
        let mut field = self.stack_with(placed);
        field.clear();
        let mut reached = None;
        moves::each_from_spawn(&field, place.piece, true, |pose, spin| {
            if MODERN.coincide(pose, place) {
                reached = Some(spin);
            }
        });
        field.place(place);
        Some((reached?, field.clear()))
    }

    fn find_t_spin(&mut self) {
        let others = self.all() & !bit(Piece::T);
        let last = self.open_targets(others).next();
        let Some((spin, lines)) = last.and_then(|t| self.reach(others, t.pose)) else {
            return;
        };
        for target in &mut self.targets {
            if target.pose.piece == Piece::T && spin != Spin::None && lines > 0 {
                target.spin = spin;
                target.lines = lines;
            }
        }
    }

    fn find_orders(&mut self) -> Result<(), String> {
        let mut is_reached = [false; 128];
        is_reached[0] = true;
        let mut furthest: PieceSet = 0;
        for placed in 0..=self.all() {
            if !is_reached[usize::from(placed)] {
                continue;
            }
            let mut playable = 0;
            for target in self.open_targets(placed) {
                let reached = self.reach(placed, target.pose);
                if reached.is_some_and(|(spin, lines)| spin >= target.spin && lines >= target.lines)
                {
                    playable |= bit(target.pose.piece);
                    is_reached[usize::from(placed | bit(target.pose.piece))] = true;
                }
            }
            self.playable[usize::from(placed)] = playable;
            if placed.count_ones() > furthest.count_ones() {
                furthest = placed;
            }
        }
        match self.open_targets(furthest).next() {
            Some(stuck) => Err(format!(
                "the {} cannot be brought to its place, or has nothing to rest on",
                stuck.pose.piece.letter()
            )),
            None => Ok(()),
        }
    }
}
