//! The review of a run under Modern rules.

use afterglow_core::review::{Analysis, Reviewer};
use afterglow_well::MODERN;
use afterglow_well::cpu::{Judge, Rivalry};
use afterglow_well::review::{Recorder, WellAnalysis};

use crate::event::Event;
use crate::game::Blocks;
use crate::view::skin;

pub struct BlocksReviewer {
    recorder: Recorder,
    judge: Judge,
}

impl BlocksReviewer {
    pub fn new(game: &Blocks, is_a_person: bool) -> Self {
        Self {
            recorder: Recorder::new(is_a_person),
            judge: game.goal.coach(),
        }
    }
}

impl Reviewer<Blocks, Event> for BlocksReviewer {
    fn observe(&mut self, tick: u32, game: &Blocks, events: &[Event]) {
        self.recorder
            .react(events.iter().filter_map(|event| match event {
                Event::Well(event) => Some(*event),
                _ => None,
            }));
        if events.iter().any(|event| matches!(event, Event::Jumped)) {
            self.recorder.break_off();
        }
        self.recorder.observe(tick, &game.well, Rivalry::default());
    }

    fn into_analysis(self: Box<Self>) -> Box<dyn Analysis> {
        Box::new(WellAnalysis::new(vec![self.recorder], self.judge, |look| {
            skin(&MODERN, look)
        }))
    }
}
