//! A run as a fumen.

use afterglow_core::sharing::Transcriber;
use afterglow_well::Event as WellEvent;
use afterglow_well::fumen::Transcript;

use crate::event::Event;
use crate::game::Blocks;

pub struct BlocksTranscriber(pub Transcript);

impl Transcriber<Blocks, Event> for BlocksTranscriber {
    fn observe(&mut self, game: &Blocks, events: &[Event]) {
        for event in events {
            match *event {
                Event::Well(WellEvent::Locked(pose)) => self.0.lock(pose),
                Event::Jumped | Event::Dealt => self.0.break_off(),
                _ => {}
            }
        }
        self.0.observe(&game.well);
    }

    fn text(&self) -> String {
        self.0.code()
    }
}
