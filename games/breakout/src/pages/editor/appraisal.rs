//! What can be said of a level as it is drawn: its sealed bricks, and its par.

use std::rc::Rc;

use afterglow_core::Clock;

use crate::levels::Design;
use crate::library::{Trial, TrialRun};

/// The CPU then plays a minute in a quarter of a second.
const TICKS_IN_A_FRAME: u32 = 480;
/// One lucky capsule can halve a try's time.
const TRIES: usize = 7;

pub struct Appraisal {
    design: Rc<Design>,
    /// The indices of the cells that walls shut in.
    pub sealed: Vec<usize>,
    breakable: usize,
    run: TrialRun,
    trials: Vec<Trial>,
}

impl Appraisal {
    pub fn new(design: Rc<Design>) -> Self {
        let level = design.to_level();
        Self {
            design,
            sealed: level.wall.sealed().collect(),
            breakable: level.breakable(),
            run: TrialRun::new(level, 0),
            trials: Vec::new(),
        }
    }

    /// Does a frame's work, and starts again if the level has changed.
    pub fn follow(&mut self, design: &Rc<Design>) {
        if self.design != *design {
            *self = Self::new(design.clone());
        } else if self.trials.len() < TRIES
            && !self.is_stuck()
            && let Some(trial) = self.run.advance(TICKS_IN_A_FRAME)
        {
            self.trials.push(trial);
            self.trials.sort_by_key(|trial| trial.ticks);
            self.run = TrialRun::new(design.to_level(), self.trials.len() as u64);
        }
    }

    fn is_stuck(&self) -> bool {
        self.trials
            .iter()
            .any(|trial| trial.struck > 0 || !trial.cleared)
    }

    /// Its findings, and whether they are a warning.
    pub fn describe(&self) -> (String, bool) {
        let count = match (self.breakable, self.sealed.len()) {
            (0, _) => return ("Paint a brick to break.".into(), false),
            (1, 0) => "1 brick".into(),
            (count, 0) => format!("{count} bricks"),
            (count, sealed) => format!("{sealed} of {count} walled in"),
        };
        let is_stuck = self.is_stuck();
        let par = if is_stuck {
            "The CPU gets stuck, and needs the last resort.".into()
        } else if self.trials.len() < TRIES {
            "The CPU is trying it.".into()
        } else {
            format!("Par {:#}.", Clock(self.trials[TRIES / 2].ticks.into()))
        };
        (
            format!("{count}. {par}"),
            is_stuck || !self.sealed.is_empty(),
        )
    }
}
