//! The CPU player of the modes for training. It does what the outline says.

use afterglow_core::{Bot, Input};
use afterglow_well::actions::{CCW, CW, FLIP, HARD, LEFT, RIGHT, SOFT};
use afterglow_well::cpu::{MoveExecutor, Pace, Skill};
use afterglow_well::{Pose, Step, Well, finesse};

use crate::game::Blocks;
use crate::training::{Advice, Adviser};

const POSITIONS_IN_A_TICK: u32 = 100;
/// The pause between two presses of a finesse drill.
const TICKS_BETWEEN_STEPS: u32 = 12;

pub struct Pupil {
    adviser: Adviser,
    executor: MoveExecutor,
    /// The presses that are left of a finesse drill's piece, the next one last.
    steps: Vec<Step>,
    ticks_to_wait: u32,
}

impl Pupil {
    pub fn new(level: u8, seed: u64) -> Self {
        Self {
            adviser: Adviser::default(),
            executor: MoveExecutor::new(Pace::uneven(Skill::of_level(level).pace, seed)),
            steps: Vec::new(),
            ticks_to_wait: 0,
        }
    }

    /// The other CPU players only tap, which would be a fault wherever a slide is shorter.
    fn press_with_finesse(&mut self, well: &Well, in_play: Pose) -> Input {
        if self.ticks_to_wait > 0 {
            self.ticks_to_wait -= 1;
            return Input::default();
        }
        let (action, goes_on) = match self.steps.last() {
            None => (HARD, false),
            Some(Step::Left) => (LEFT, false),
            Some(Step::Right) => (RIGHT, false),
            Some(Step::SlideLeft) => (LEFT, well.field().fits(in_play.moved(-1, 0))),
            Some(Step::SlideRight) => (RIGHT, well.field().fits(in_play.moved(1, 0))),
            Some(Step::Cw) => (CW, false),
            Some(Step::Ccw) => (CCW, false),
            Some(Step::Flip) => (FLIP, false),
            Some(Step::Sink) => (SOFT, false),
        };
        if !goes_on {
            self.steps.pop();
            self.ticks_to_wait = TICKS_BETWEEN_STEPS;
        }
        Input::default().with(action, true)
    }
}

impl Bot<Blocks> for Pupil {
    fn input(&mut self, game: &Blocks) -> Input {
        let Some(trainer) = &game.trainer else {
            return Input::default();
        };
        let well = &game.well;
        self.executor.tick();
        let is_new = self.adviser.think(trainer, well, POSITIONS_IN_A_TICK);
        let (Advice::Play(choice), Some(in_play)) = (self.adviser.advice, well.piece()) else {
            return Input::default();
        };
        if trainer.deal.place.is_none() {
            if is_new {
                self.executor.start_piece();
            }
            return self.executor.work(well, Some(choice)).unwrap_or_default();
        }
        if is_new {
            let route = finesse(well.field(), choice.pose, false, usize::MAX).unwrap_or_default();
            self.steps = route.steps().iter().rev().copied().collect();
        }
        self.press_with_finesse(well, in_play)
    }
}
