//! The next move of a try, for the outline and for the CPU player.

use afterglow_well::cpu::{Choice, ClearSolver, Search};
use afterglow_well::{Field, Piece, Pose, Spin, Well};

use super::attempt::pieces_left;
use super::trainer::Trainer;

/// A clear that is not found after this many is taken not to be there.
const MOST_POSITIONS: u32 = 200_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Advice {
    #[default]
    Thinking,
    Play(Choice),
    NoWay,
}

/// What tells one turn from the next.
#[derive(Clone, Copy, PartialEq)]
struct Turn {
    field: Field,
    piece: Piece,
    can_hold: bool,
    pieces_placed: u32,
}

#[derive(Clone, Default)]
pub struct Adviser {
    pub advice: Advice,
    turn: Option<Turn>,
    solver: Option<ClearSolver>,
    positions: u32,
}

impl Adviser {
    /// Follows the game, and looks at up to this many positions. It returns whether the advice is new.
    pub fn think(&mut self, trainer: &Trainer, well: &Well, positions: u32) -> bool {
        let Some(pose) = well.piece() else {
            *self = Self::default();
            return false;
        };
        let turn = Some(Turn {
            field: *well.field(),
            piece: pose.piece,
            can_hold: well.can_hold(),
            pieces_placed: well.stats.pieces,
        });
        let before = self.advice;
        let is_new_turn = self.turn != turn;
        if is_new_turn {
            self.turn = turn;
            self.begin(trainer, well);
        }
        if let (Advice::Thinking, Some(solver)) = (self.advice, &mut self.solver) {
            self.positions += positions;
            let search = solver.think(positions);
            if search != Search::Working || self.positions >= MOST_POSITIONS {
                self.advice = advise(well, solver.way().next(), Spin::None);
            }
        }
        is_new_turn || self.advice != before
    }

    fn begin(&mut self, trainer: &Trainer, well: &Well) {
        let Trainer {
            course, attempt, ..
        } = trainer;
        self.solver = None;
        self.positions = 0;
        self.advice = if trainer.deal.place.is_some() {
            advise(well, trainer.deal.place, Spin::None)
        } else if attempt.is_clearing(course) {
            let pieces = pieces_left(well);
            let solver = ClearSolver::new(well.field(), attempt.ceiling, &pieces, well.can_hold());
            self.solver = Some(solver);
            Advice::Thinking
        } else {
            let piece = attempt.next_piece(course, well);
            let stage = attempt.stage.unwrap_or_default();
            let mut targets = stage.open_targets(course.steps());
            match targets.find(|target| Some(target.pose.piece) == piece) {
                Some(target) => advise(well, Some(target.pose), target.spin),
                None => Advice::NoWay,
            }
        };
    }

    /// The moves of the perfect clear that it has found.
    pub fn way(&self) -> impl Iterator<Item = Pose> {
        self.solver.iter().flat_map(ClearSolver::way)
    }
}

fn advise(well: &Well, place: Option<Pose>, spin: Spin) -> Advice {
    match (place, well.piece()) {
        (Some(pose), Some(in_play)) => Advice::Play(Choice {
            hold: pose.piece != in_play.piece,
            pose,
            spin,
        }),
        _ => Advice::NoWay,
    }
}
