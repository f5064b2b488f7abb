//! The state of a run, and its tick.

use afterglow_core::{Input, UndoHistory};
use afterglow_well::Well;
use afterglow_well::review::Advice;
use serde::Serialize;

use crate::event::Event;
use crate::goal::Goal;
use crate::practice;
use crate::training::Trainer;

/// A game of Blocks.
#[derive(Clone, Debug, Serialize)]
pub struct Blocks {
    pub(crate) well: Well,
    pub(crate) goal: Goal,
    pub(crate) tick: u32,
    #[serde(skip)]
    pub(crate) title: &'static str,
    /// Only practice has one. The inputs decide it, so the checksum need not cover it.
    #[serde(skip)]
    pub(crate) history: Option<UndoHistory<Well>>,
    /// Only the modes for training have one.
    #[serde(skip)]
    pub(crate) trainer: Option<Box<Trainer>>,
    /// Only the picture reads it.
    #[serde(skip)]
    pub(crate) advice: Option<Advice>,
}

impl Blocks {
    pub(crate) fn start(mut well: Well, mut goal: Goal, title: &'static str) -> Self {
        goal.prepare(&mut well, &mut |_| {});
        well.spawn(&mut |_| {});
        let mut history = None;
        if matches!(goal, Goal::Practice) {
            if well.loss().is_some() {
                well.start_afresh(&mut |_| {});
            }
            history = Some(UndoHistory::new(well.clone()));
        }
        Self {
            well,
            goal,
            tick: 0,
            title,
            history,
            trainer: None,
            advice: None,
        }
    }

    pub(crate) fn has_undo(&self) -> bool {
        self.history.is_some() || self.trainer.is_some()
    }

    /// The lines that count in a run against the clock, or in a dig with no end.
    pub(crate) fn lines_toward_goal(&self) -> u32 {
        if let Goal::EndlessDig { raised, .. } = self.goal {
            return raised.saturating_sub(self.well.board().garbage_rows());
        }
        match self.goal.remaining(&self.well, self.tick) {
            Some((left, total)) if self.goal.is_against_the_clock() => total.saturating_sub(left),
            _ => 0,
        }
    }

    /// What the run would enter in a table of points.
    pub(crate) fn points(&self) -> u64 {
        match self.goal {
            Goal::EndlessDig { .. } => self.lines_toward_goal().into(),
            _ => self.well.stats.score,
        }
    }

    pub(crate) fn play(&mut self, input: Input, events: &mut Vec<Event>) {
        self.tick += 1;
        if let Some(trainer) = &mut self.trainer {
            return trainer.tick(&mut self.well, input, events);
        }
        let emit = &mut |event| events.push(Event::Well(event));
        let locked = self.well.tick(input, emit).is_some();
        if self.goal.is_reached(&self.well, self.tick) {
            events.push(Event::Finished);
        } else if locked {
            self.goal.prepare(&mut self.well, emit);
            self.well.spawn(emit);
        }
        if let Some(history) = &mut self.history {
            practice::tick(&mut self.well, history, input, locked, events);
        }
    }
}
