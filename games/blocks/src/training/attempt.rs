//! One try at a deal, and what each lock makes of it.

use afterglow_well::{Clear, MODERN, Piece, Pose, Spin, Well};
use serde::Serialize;

use super::dealer::{Course, Deal};
use crate::drill::{Drill, Kind, Stage, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    Made,
    Missed(Miss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Miss {
    WrongPlace,
    /// A T was in its place, without the spin or the rows that it is there for.
    NoSpin,
    /// A piece was in its place, and those that are left cannot get to theirs.
    DeadEnd,
    WrongHold,
    TooHigh,
    OutOfPieces,
    TooManyKeys,
}

/// A piece that has just locked.
#[derive(Clone, Copy)]
pub struct Lock {
    pub pose: Pose,
    pub clear: Clear,
    pub is_fault: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Attempt {
    /// There is none once a puzzle is being solved in some other way than that of its steps.
    pub stage: Option<Stage>,
    /// The T-spins of a puzzle that have been made.
    spins: u32,
    /// The rows that are left of a perfect clear.
    pub ceiling: u32,
}

/// The pieces that are left. Hold gives a choice of the first two.
pub fn pieces_left(well: &Well) -> Vec<Piece> {
    let in_hand = well.piece().map(|pose| pose.piece).into_iter();
    let to_come = well.pieces_to_come().iter().copied();
    in_hand.chain(well.held()).chain(to_come).collect()
}

impl Attempt {
    pub fn new(deal: &Deal) -> Self {
        Self {
            stage: Some(Stage::default()),
            spins: 0,
            ceiling: deal.ceiling,
        }
    }

    /// Whether all that is left is to find a perfect clear.
    pub fn is_clearing(&self, course: &Course) -> bool {
        let is_built = self
            .stage
            .is_some_and(|stage| stage.is_past(course.steps()));
        is_built && course.kind() == Kind::PerfectClear
    }

    /// The piece to place next, while the steps can still be followed.
    pub fn next_piece(&self, course: &Course, well: &Well) -> Option<Piece> {
        self.stage?
            .next_piece(course.steps(), &pieces_left(well), well.can_hold())
    }

    /// Whether a drill that has only one way can no longer be finished.
    pub fn is_stuck(&self, course: &Course, well: &Well) -> bool {
        let has_one_way = matches!(course.kind(), Kind::Build | Kind::PerfectClear);
        has_one_way && !self.is_clearing(course) && self.next_piece(course, well).is_none()
    }

    /// Takes in a lock. The well has its next piece.
    pub fn judge(
        &mut self,
        course: &Course,
        deal: &Deal,
        well: &Well,
        lock: Lock,
    ) -> Option<Verdict> {
        let verdict = match (deal.place, course) {
            (Some(place), _) => Some(judge_finesse(place, lock)),
            (None, Course::Drill(drill)) if drill.kind == Kind::Puzzle => {
                self.judge_puzzle(drill, lock)
            }
            _ if self.is_clearing(course) => self.judge_clear(well, lock),
            _ => self.judge_build(course, well, lock),
        };
        if verdict.is_none() && well.piece().is_none() {
            return Some(Verdict::Missed(Miss::OutOfPieces));
        }
        verdict
    }

    fn stage_after(&self, steps: &[Step], lock: Lock) -> Result<Stage, Miss> {
        let stage = self.stage.ok_or(Miss::WrongPlace)?;
        let target = stage
            .open_targets(steps)
            .find(|target| MODERN.coincide(target.pose, lock.pose))
            .ok_or(Miss::WrongPlace)?;
        if lock.clear.spin < target.spin || lock.clear.lines < target.lines {
            return Err(Miss::NoSpin);
        }
        stage.after(steps, lock.pose.piece).ok_or(Miss::DeadEnd)
    }

    fn judge_build(&mut self, course: &Course, well: &Well, lock: Lock) -> Option<Verdict> {
        let stage = match self.stage_after(course.steps(), lock) {
            Ok(stage) => stage,
            Err(miss) => return Some(Verdict::Missed(miss)),
        };
        self.stage = Some(stage);
        if stage.is_past(course.steps()) {
            return (course.kind() == Kind::Build).then_some(Verdict::Made);
        }
        self.is_stuck(course, well)
            .then_some(Verdict::Missed(Miss::DeadEnd))
    }

    fn judge_puzzle(&mut self, drill: &Drill, lock: Lock) -> Option<Verdict> {
        self.stage = self.stage_after(&drill.steps, lock).ok();
        let mut wanted = drill.spins().skip(self.spins as usize);
        let next = wanted.next()?;
        let clear = lock.clear;
        if clear.spin == Spin::None || clear.spin < next.spin || clear.lines < next.lines {
            return None;
        }
        self.spins += 1;
        wanted.next().is_none().then_some(Verdict::Made)
    }

    fn judge_clear(&mut self, well: &Well, lock: Lock) -> Option<Verdict> {
        self.ceiling = self.ceiling.saturating_sub(lock.clear.lines);
        if lock.clear.perfect_clear {
            return Some(Verdict::Made);
        }
        (well.field().height() > self.ceiling).then_some(Verdict::Missed(Miss::TooHigh))
    }
}

fn judge_finesse(place: Pose, lock: Lock) -> Verdict {
    if !MODERN.coincide(place, lock.pose) {
        Verdict::Missed(Miss::WrongPlace)
    } else if lock.is_fault {
        Verdict::Missed(Miss::TooManyKeys)
    } else {
        Verdict::Made
    }
}
