//! Turning a choice into button presses, at a believable pace.

use afterglow_core::{Action, Input};

use super::Choice;
use super::search::has_instant_gravity;
use crate::actions::{CCW, CW, HARD, HOLD, LEFT, RIGHT, SOFT};
use crate::route::{self, Route, Step};
use crate::rules::TICK;
use crate::well::Falling;
use crate::{Pose, Spin, Well};

/// The ticks for which a piece may lie on the ground before it is dropped.
const LONGEST_REST: u32 = 40;

#[derive(Clone, Default)]
pub(super) struct MoveExecutor {
    /// The ticks to spend on this piece.
    pace: u32,
    /// Ticks since this piece appeared, and since the last press.
    age: u32,
    rested: u32,
}

impl MoveExecutor {
    /// Starts on a new piece.
    pub fn start_piece(&mut self, pace: u32) {
        self.pace = pace;
        self.age = 1;
    }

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
        let hurried = well.gravity && airtime < self.pace;
        let (reaction, gap) = if hurried {
            (0, 2)
        } else {
            (self.pace / 3, (self.pace / 14).max(2))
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
        if action == HARD && self.age < self.pace && falling.resting <= LONGEST_REST {
            return Some(Input::default());
        }
        self.rested = 0;
        Some(Input::default().with(action, true))
    }
}

/// The shortest way from a place to a choice.
pub(super) fn route_to(well: &Well, from: (Pose, Spin), choice: Choice) -> Option<Route> {
    let steps = [Step::Cw, Step::Ccw, Step::Left, Step::Right, Step::Sink];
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
            Some(Step::Cw | Step::Flip) => CW,
            Some(Step::Ccw) => CCW,
            Some(Step::Left | Step::SlideLeft) => LEFT,
            Some(Step::Right | Step::SlideRight) => RIGHT,
            Some(Step::Sink) => SOFT,
        },
    )
}
