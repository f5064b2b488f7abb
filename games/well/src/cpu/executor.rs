//! Turning a choice into button presses, at a believable pace.

use afterglow_core::{Action, Input};

use super::pace::Pace;
use super::position::Choice;
use super::situation::has_instant_gravity;
use crate::actions::{CCW, CW, FLIP, HARD, HOLD, LEFT, RIGHT, SOFT};
use crate::route::{self, Route, Step};
use crate::rules::TICK;
use crate::well::Falling;
use crate::{Pose, Spin, Well};

/// The ticks for which a piece may lie on the ground before it is dropped.
const LONGEST_REST: u32 = 40;

/// The hands of a player that is no person.
#[derive(Clone)]
pub struct MoveExecutor {
    pace: Pace,
    /// The ticks to spend on this piece. Before the first there are none.
    allowance: u32,
    /// Ticks since this piece appeared, and since the last press.
    age: u32,
    rested: u32,
}

impl MoveExecutor {
    /// Hands that work at a pace.
    pub fn new(pace: Pace) -> Self {
        Self {
            pace,
            allowance: 0,
            age: 0,
            rested: 0,
        }
    }

    /// Starts on a new piece.
    pub fn start_piece(&mut self) {
        let last_took = if self.allowance > 0 {
            Some(self.age - 1)
        } else {
            None
        };
        self.allowance = self.pace.next(last_took);
        self.age = 1;
    }

    /// The ticks between the coming one and that in which it means to lock the piece.
    pub fn ticks_left(&self) -> u32 {
        self.allowance.saturating_sub(self.age)
    }

    /// Lets a tick pass.
    pub fn tick(&mut self) {
        self.age += 1;
        self.rested += 1;
    }

    /// What to hold in the coming tick, or `None` if gravity has taken the piece past its route.
    /// With no choice, the piece is dropped where it is.
    pub fn work(&mut self, well: &Well, choice: Option<Choice>) -> Option<Input> {
        let falling = well.falling()?;
        // A piece that will land within its time cannot be lingered over.
        let airtime =
            (well.field().drop_distance(falling.pose) as u32 + 1) * (well.fall_time() / TICK);
        let hurried = well.gravity && airtime < self.allowance;
        let (reaction, gap) = if hurried {
            (0, 2)
        } else {
            (self.allowance / 3, (self.allowance / 14).max(2))
        };
        if self.age < reaction || self.rested < gap {
            return Some(Input::default());
        }
        let action = match choice {
            None => HARD,
            Some(choice) if choice.hold && well.can_hold() => HOLD,
            Some(choice) => next_action(well, falling, choice)?,
        };
        // It keeps to its pace by waiting with the last press, unless the piece is about to lock.
        if action == HARD && self.age < self.allowance && falling.resting <= LONGEST_REST {
            return Some(Input::default());
        }
        self.rested = 0;
        Some(Input::default().with(action, true))
    }
}

/// Whether some presses lead from the well as it stands to a choice.
pub(super) fn can_reach(well: &Well, choice: Choice) -> bool {
    let from = if choice.hold {
        let spawn = well.rules().spawn_pose(choice.pose.piece);
        well.field().enter(spawn).map(|pose| (pose, Spin::None))
    } else {
        well.falling().map(|falling| (falling.pose, falling.spin))
    };
    from.is_some_and(|from| route_to(well, from, choice).is_some())
}

/// The shortest way from a place to a choice.
fn route_to(well: &Well, from: (Pose, Spin), choice: Choice) -> Option<Route> {
    let steps = [
        Step::Cw,
        Step::Ccw,
        Step::Left,
        Step::Right,
        Step::Sink,
        Step::Flip,
    ];
    let arrives =
        |pose, spin: Spin| spin >= choice.spin && well.rules().coincide(pose, choice.pose);
    route::search(
        well.field(),
        from,
        &steps,
        usize::MAX,
        has_instant_gravity(well),
        arrives,
    )
}

fn next_action(well: &Well, falling: &Falling, choice: Choice) -> Option<Action> {
    if has_instant_gravity(well) && !falling.is_grounded(well.field()) {
        return Some(SOFT);
    }
    Some(
        match route_to(well, (falling.pose, falling.spin), choice)?
            .steps()
            .first()
        {
            None => HARD,
            Some(Step::Cw) => CW,
            Some(Step::Flip) => FLIP,
            Some(Step::Ccw) => CCW,
            Some(Step::Left | Step::SlideLeft) => LEFT,
            Some(Step::Right | Step::SlideRight) => RIGHT,
            Some(Step::Sink) => SOFT,
        },
    )
}
