//! Deals only what can be solved. The search for a perfect clear is spread over ticks.

use std::sync::Arc;

use afterglow_core::Random;
use afterglow_well::cpu::{ClearSolver, Search, moves};
use afterglow_well::{Board, Field, MODERN, Piece, Pose};

use crate::drill::{Drill, Kind, Step, can_build};

/// The positions that a tick looks at, which takes well under a millisecond.
const POSITIONS_IN_A_TICK: u32 = 100;
/// A random order that is not solved after this many ticks is given up for another.
const TICKS_FOR_AN_ORDER: u32 = 40;
const CLEAR_ROWS: u32 = 4;
/// No random stream of the well's has this number.
const STREAM: u8 = 3;

/// What is being trained.
#[derive(Clone, Debug)]
pub enum Course {
    Drill(Arc<Drill>),
    /// The last this many pieces of a perfect clear.
    Clears(usize),
}

impl Course {
    pub fn name(&self) -> String {
        match self {
            Self::Drill(drill) => drill.title.clone(),
            Self::Clears(pieces) => format!("{pieces} pieces"),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Drill(drill) => drill.kind,
            Self::Clears(_) => Kind::PerfectClear,
        }
    }

    pub fn steps(&self) -> &[Step] {
        match self {
            Self::Drill(drill) => &drill.steps,
            Self::Clears(_) => &[],
        }
    }
}

/// What the player is given.
#[derive(Clone, Debug)]
pub struct Deal {
    pub board: Board,
    pub pieces: Vec<Piece>,
    /// The rows of the perfect clear that it ends in, if it does.
    pub ceiling: u32,
    /// The place of a finesse drill's piece.
    pub place: Option<Pose>,
}

impl Deal {
    fn new(board: Board, pieces: Vec<Piece>) -> Self {
        Self {
            board,
            pieces,
            ceiling: 0,
            place: None,
        }
    }
}

/// A deal whose perfect clear has yet to be found.
#[derive(Clone, Debug)]
struct Candidate {
    deal: Deal,
    solver: ClearSolver,
    ticks_left: u32,
}

#[derive(Clone, Debug)]
pub struct Dealer {
    random: Random,
    candidate: Option<Candidate>,
}

impl Dealer {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed, STREAM),
            candidate: None,
        }
    }

    /// Does a tick's work, and returns a deal once it has one.
    pub fn work(&mut self, course: &Course) -> Option<Deal> {
        let mut candidate = match (self.candidate.take(), course) {
            (Some(candidate), _) => candidate,
            (None, Course::Clears(_)) => self.whole_clear(),
            (None, Course::Drill(drill)) => match drill.kind {
                Kind::Finesse => return Some(self.finesse()),
                Kind::PerfectClear => self.finish_of(drill)?,
                Kind::Build | Kind::Puzzle => {
                    return Some(Deal::new(drill.board.clone(), self.order_for(drill)));
                }
            },
        };
        match (candidate.solver.think(POSITIONS_IN_A_TICK), course) {
            (Search::Solved, Course::Drill(_)) => return Some(candidate.deal),
            (Search::Solved, Course::Clears(pieces)) => return last_moves(candidate, *pieces),
            (Search::Working, _) if candidate.ticks_left > 0 => {
                candidate.ticks_left -= 1;
                self.candidate = Some(candidate);
            }
            _ => {}
        }
        None
    }

    fn bag(&mut self) -> [Piece; 7] {
        let mut bag = Piece::ALL;
        self.random.shuffle(&mut bag);
        bag
    }

    fn order_for(&mut self, drill: &Drill) -> Vec<Piece> {
        if let Some(queue) = &drill.queue {
            return queue.clone();
        }
        let mut pieces = Vec::new();
        for (index, step) in drill.steps.iter().enumerate() {
            let mut bag = Vec::from_iter(step.pieces());
            if index + 1 == drill.steps.len() {
                bag.extend(drill.keep);
            }
            // Reading the drill has shown that some order works.
            self.random.shuffle(&mut bag);
            while !can_build(std::slice::from_ref(step), &bag) {
                self.random.shuffle(&mut bag);
            }
            pieces.extend(bag);
        }
        if drill.steps.is_empty() {
            pieces.extend(drill.keep);
        }
        pieces
    }

    fn finish_of(&mut self, drill: &Drill) -> Option<Candidate> {
        let (ceiling, needed) = drill.finish()?;
        let mut pieces = self.order_for(drill);
        let mut ticks_left = u32::MAX;
        if drill.queue.is_none() {
            // One piece more than is needed gives hold something to do.
            let count = needed + 1 - usize::from(drill.keep.is_some());
            pieces.extend(&self.bag()[..count]);
            ticks_left = TICKS_FOR_AN_ORDER;
        }
        let mut left = pieces.clone();
        for placed in drill.steps.iter().flat_map(Step::pieces) {
            left.remove(left.iter().position(|piece| *piece == placed)?);
        }
        Some(Candidate {
            solver: ClearSolver::new(drill.result().field(), ceiling, &left, true),
            deal: Deal {
                ceiling,
                ..Deal::new(drill.board.clone(), pieces)
            },
            ticks_left,
        })
    }

    fn whole_clear(&mut self) -> Candidate {
        let mut pieces = [self.bag(), self.bag()].concat();
        pieces.truncate(ClearSolver::MOST_PIECES + 1);
        let board = Board::empty(&MODERN);
        Candidate {
            solver: ClearSolver::new(board.field(), CLEAR_ROWS, &pieces, true),
            deal: Deal {
                ceiling: CLEAR_ROWS,
                ..Deal::new(board, pieces)
            },
            ticks_left: TICKS_FOR_AN_ORDER,
        }
    }

    fn finesse(&mut self) -> Deal {
        let piece = self.bag()[0];
        let mut places = Vec::new();
        moves::each_from_spawn(&Field::new(&MODERN), piece, false, |pose, _| {
            places.push(pose)
        });
        places.sort();
        Deal {
            place: Some(places[self.random.below(places.len() as u32) as usize]),
            ..Deal::new(Board::empty(&MODERN), vec![piece])
        }
    }
}

/// A solved clear with all but this many of its moves made. One of only two rows may be too short.
fn last_moves(solved: Candidate, count: usize) -> Option<Deal> {
    let Candidate {
        mut deal, solver, ..
    } = solved;
    if solver.way().count() < ClearSolver::MOST_PIECES {
        return None;
    }
    for pose in solver.way().take(ClearSolver::MOST_PIECES - count) {
        deal.board.place(pose);
        deal.board.clear(|_, _| deal.ceiling -= 1);
        deal.pieces
            .remove(usize::from(deal.pieces[0] != pose.piece));
    }
    Some(deal)
}
