//! Turning the search's choices into button presses, at a believable pace.

use afterglow_core::{Action, Input};

use super::search::is_heavy;
use super::{Choice, Search, Taste};
use crate::actions::{CCW, CW, HARD, HOLD, LEFT, RIGHT, SOFT};
use crate::route::{self, Step};
use crate::rules::TICK;
use crate::well::Falling;
use crate::{Field, Spin, Well};

/// How well, and how fast, a CPU player plays.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// The ticks that it likes to spend on a piece.
    pub pace: u32,
    /// Positions kept at each step of the search.
    pub width: usize,
    /// Pieces that it plans for.
    pub depth: usize,
    /// The most that it misjudges a move by.
    pub blur: u32,
}

impl Skill {
    /// The skill of a level from 1 to 10.
    pub fn of_level(level: u8) -> Self {
        let (pace, width, depth, blur) = match level {
            ..=1 => (240, 1, 1, 420),
            2 => (190, 1, 1, 260),
            3 => (155, 3, 2, 220),
            4 => (125, 4, 2, 140),
            5 => (102, 6, 3, 100),
            6 => (84, 8, 3, 50),
            7 => (69, 12, 4, 20),
            8 => (57, 20, 4, 0),
            9 => (47, 32, 5, 0),
            10.. => (38, 48, 6, 0),
        };
        Self { pace, width, depth, blur }
    }
}

/// Positions judged in one tick. The deepest search then takes about 15 ticks.
const NODES_A_TICK: u32 = 1100;

/// A CPU player for one well.
#[derive(Clone)]
pub struct Pilot {
    /// Its thinking.
    pub search: Search,
    pace: u32,
    /// The count of pieces and the stack that the plan was made for.
    planned_for: Option<(u32, Field)>,
    /// Ticks since this piece appeared, and since the last press.
    age: u32,
    rested: u32,
}

impl Pilot {
    /// A pilot with its own luck.
    pub fn new(skill: Skill, taste: Taste, seed: u64) -> Self {
        let search = Search::new(taste, skill.width, skill.depth, skill.blur, seed);
        Self { search, pace: skill.pace, planned_for: None, age: 0, rested: 0 }
    }

    /// What to hold in the coming tick, with `threat` rows of garbage on their way.
    pub fn input(&mut self, well: &Well, threat: u32) -> Input {
        self.rested += 1;
        let action = well.falling().and_then(|falling| self.decide(well, falling, threat));
        action.map_or(Input::default(), |action| {
            self.rested = 0;
            Input::default().with(action, true)
        })
    }

    fn decide(&mut self, well: &Well, falling: &Falling, threat: u32) -> Option<Action> {
        let position = Some((well.tally.pieces, *well.field()));
        if self.planned_for != position {
            (self.planned_for, self.age) = (position, 0);
            self.search.begin(well, threat);
        }
        self.age += 1;
        self.search.think(NODES_A_TICK);

        // A piece that will land within its time cannot be lingered over.
        let airtime = (well.field().drop_distance(falling.pose) as u32 + 1) * (well.fall_time() / TICK);
        let hurried = well.gravity && airtime < self.pace;
        let (reaction, gap) = if hurried { (0, 2) } else { (self.pace / 3, (self.pace / 14).max(2)) };
        if !self.search.is_done() || self.age < reaction || self.rested < gap {
            return None;
        }
        let Some(choice) = self.search.best() else { return Some(HARD) };
        if choice.hold && well.can_hold() {
            return Some(HOLD);
        }
        match next_action(well, falling, choice) {
            Some(HARD) => (self.age >= self.pace || falling.resting > 40).then_some(HARD),
            None => {
                // Gravity has taken the piece past its route.
                self.search.begin(well, threat);
                None
            }
            action => action,
        }
    }
}

/// The first press of the shortest way to a choice, if there is still a way.
fn next_action(well: &Well, falling: &Falling, choice: Choice) -> Option<Action> {
    let (field, heavy) = (well.field(), is_heavy(well));
    if heavy && !falling.is_grounded(field) {
        return Some(SOFT);
    }
    let steps = [Step::Cw, Step::Ccw, Step::Left, Step::Right, Step::Sink];
    let arrives = |pose, spin: Spin| spin >= choice.spin && well.rules().coincide(pose, choice.pose);
    let route = route::search(field, (falling.pose, falling.spin), &steps, heavy, arrives)?;
    Some(match route.steps().first() {
        None => HARD,
        Some(Step::Cw | Step::Flip) => CW,
        Some(Step::Ccw) => CCW,
        Some(Step::Left | Step::SlideLeft) => LEFT,
        Some(Step::Right | Step::SlideRight) => RIGHT,
        Some(Step::Sink) => SOFT,
    })
}
