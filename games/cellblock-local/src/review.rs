//! The review of a match: every seat, through all of its rounds.

use afterglow_core::review::{Analysis, Reviewer};
use afterglow_well::cpu::{Judge, Network};
use afterglow_well::review::{REACTION, Recorder, WellAnalysis};

use crate::event::Event;
use crate::game::Cellblock;
use crate::view::{PALETTE, skin};

pub struct CellblockReviewer {
    recorders: Vec<Recorder>,
    judge: Judge,
}

impl CellblockReviewer {
    pub fn new(game: &Cellblock) -> Self {
        let seats = game.setup.seats.iter();
        Self {
            recorders: seats
                .map(|seat| Recorder::new(seat.cpu.is_none()))
                .collect(),
            judge: Judge::Network(Network::for_rules(game.round.rules)),
        }
    }
}

impl Reviewer<Cellblock, Event> for CellblockReviewer {
    fn observe(&mut self, tick: u32, game: &Cellblock, events: &[Event]) {
        for (seat, recorder) in self.recorders.iter_mut().enumerate() {
            recorder.react(events.iter().filter_map(|event| match event {
                Event::Well(own, event) if *own == seat => Some(*event),
                _ => None,
            }));
            match game.in_play(seat) {
                Some(player) => {
                    recorder.observe(tick, &player.well, game.round.rivalry(seat, REACTION))
                }
                None => recorder.break_off(),
            }
        }
    }

    fn into_analysis(self: Box<Self>) -> Box<dyn Analysis> {
        Box::new(WellAnalysis::new(self.recorders, self.judge, |look| {
            skin(PALETTE.accent, look)
        }))
    }
}
