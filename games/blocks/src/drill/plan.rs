//! A drill that has been checked, and whether some pieces can finish it with the help of hold.

use afterglow_well::cpu::ClearSolver;
use afterglow_well::{Board, Piece, Spin};
use serde::Serialize;

use super::sketch::Sketch;
use super::step::{HIGHEST_ROW, PieceSet, Step, Target, bit};

/// Twenty bags.
pub const MOST_PIECES: usize = 140;
/// A longer finish would be slow to find bags for.
const LONGEST_FINISH: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Every piece has to go to its place.
    Build,
    /// The same, and then the player has to find a perfect clear.
    PerfectClear,
    /// The T-spins of the steps have to be made, in any way.
    Puzzle,
    /// One piece at a time has to go to a place on the floor, with the fewest presses.
    Finesse,
}

#[derive(Clone, Debug)]
pub struct Drill {
    pub title: String,
    pub about: String,
    pub kind: Kind,
    pub board: Board,
    pub steps: Vec<Step>,
    /// Without one, each step's pieces are dealt in a random order that works.
    pub queue: Option<Vec<Piece>>,
    /// It is dealt with the last step's pieces, and has to wait in hold.
    pub keep: Option<Piece>,
}

/// How far through the steps a player has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stage {
    pub step: u8,
    pub placed: PieceSet,
}

impl Stage {
    pub fn is_past(self, steps: &[Step]) -> bool {
        usize::from(self.step) == steps.len()
    }

    /// The stage once a piece is in its place, if that can be its turn.
    pub fn after(self, steps: &[Step], piece: Piece) -> Option<Self> {
        let step = steps.get(usize::from(self.step))?;
        if !step.is_playable(self.placed, piece) {
            return None;
        }
        let placed = self.placed | bit(piece);
        if placed == step.all() {
            return Some(Self {
                step: self.step + 1,
                placed: 0,
            });
        }
        Some(Self { placed, ..self })
    }

    pub fn open_targets(self, steps: &[Step]) -> impl Iterator<Item = Target> {
        let step = steps.get(usize::from(self.step));
        step.into_iter()
            .flat_map(move |step| step.open_targets(self.placed))
    }

    /// A piece to place now that leaves a way to the end. Of `pieces` it is the first, or with
    /// `may_hold` the second.
    pub fn next_piece(self, steps: &[Step], pieces: &[Piece], may_hold: bool) -> Option<Piece> {
        let (first, rest) = pieces.split_first()?;
        self.search(steps, *first, rest, may_hold, &mut vec![0; pieces.len()])
    }

    /// The pieces that have been played follow from `spare` and the length of `rest`. So `tried` has
    /// a set of spares for each length.
    fn search(
        self,
        steps: &[Step],
        spare: Piece,
        rest: &[Piece],
        may_hold: bool,
        tried: &mut [PieceSet],
    ) -> Option<Piece> {
        if tried[rest.len()] & bit(spare) != 0 {
            return None;
        }
        tried[rest.len()] |= bit(spare);
        let Some((&later, rest)) = rest.split_first() else {
            return self.after(steps, spare)?.is_past(steps).then_some(spare);
        };
        let choices = [(spare, later), (later, spare)];
        for (played, left) in choices.into_iter().take(if may_hold { 2 } else { 1 }) {
            if let Some(next) = self.after(steps, played)
                && (next.is_past(steps) || next.search(steps, left, rest, true, tried).is_some())
            {
                return Some(played);
            }
        }
        None
    }
}

/// Whether some steps can be built from pieces in this order.
pub fn can_build(steps: &[Step], pieces: &[Piece]) -> bool {
    steps.is_empty() || Stage::default().next_piece(steps, pieces, true).is_some()
}

pub(super) fn steps_of(sketch: &Sketch) -> Result<Vec<Step>, String> {
    if sketch.steps.iter().map(Vec::len).sum::<usize>() > MOST_PIECES {
        return Err(format!(
            "it has more than the limit of {MOST_PIECES} pieces"
        ));
    }
    if sketch.board.field().full_rows() != 0 {
        return Err("it starts with a row that is full".into());
    }
    if sketch.board.field().height() > HIGHEST_ROW {
        return Err(format!("it is higher than the limit of {HIGHEST_ROW} rows"));
    }
    let mut steps = Vec::new();
    let mut board = sketch.board.clone();
    for (number, poses) in (1..).zip(&sketch.steps) {
        if !poses.is_empty() {
            let step =
                Step::new(board, poses).map_err(|cause| format!("step {number}: {cause}"))?;
            board = step.result();
            steps.push(step);
        }
    }
    Ok(steps)
}

impl Drill {
    /// The T-spins that its steps make.
    pub fn spins(&self) -> impl Iterator<Item = Target> {
        let targets = self.steps.iter().flat_map(|step| step.open_targets(0));
        targets.filter(|target| target.spin != Spin::None)
    }

    /// The stack that its steps leave.
    pub fn result(&self) -> Board {
        self.steps
            .last()
            .map_or_else(|| self.board.clone(), Step::result)
    }

    /// The rows and the pieces of the lowest perfect clear that could follow the steps.
    pub fn finish(&self) -> Option<(u32, usize)> {
        let field = *self.result().field();
        let lowest = field.height().max(1);
        (lowest..lowest + 2).find_map(|ceiling| {
            let pieces = ClearSolver::pieces_needed(&field, ceiling)?;
            (pieces <= LONGEST_FINISH).then_some((ceiling, pieces))
        })
    }

    /// Says what would make it impossible.
    pub(super) fn check(&self) -> Result<(), String> {
        match self.kind {
            Kind::Finesse if self.steps.is_empty() && self.board.field().height() == 0 => Ok(()),
            Kind::Finesse => Err("a finesse drill has no steps".into()),
            Kind::Build | Kind::Puzzle if self.steps.is_empty() => {
                Err("it has no piece to place: draw whole pieces, each in its own colour".into())
            }
            Kind::Puzzle if self.spins().next().is_none() => {
                Err("a puzzle needs a T-spin that clears a row, and its steps have none".into())
            }
            Kind::PerfectClear if self.finish().is_none() => Err(format!(
                "no perfect clear of at most {LONGEST_FINISH} pieces fits the stack"
            )),
            _ => match &self.queue {
                Some(queue) if !can_build(&self.steps, queue) => Err(
                    "its pieces cannot be placed in the order of its queue, even with hold".into(),
                ),
                _ => Ok(()),
            },
        }
    }
}
