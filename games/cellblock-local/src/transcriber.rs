//! One seat of a match as a fumen, through all of its rounds.

use afterglow_core::sharing::Transcriber;
use afterglow_well::Event as WellEvent;
use afterglow_well::fumen::Transcript;

use crate::event::Event;
use crate::game::Cellblock;

pub struct SeatTranscriber {
    seat: usize,
    transcript: Transcript,
}

impl SeatTranscriber {
    pub fn new(game: &Cellblock, seat: usize) -> Result<Self, &'static str> {
        Ok(Self {
            seat,
            transcript: Transcript::new(&game.round.players[seat].well)?,
        })
    }
}

impl Transcriber<Cellblock, Event> for SeatTranscriber {
    fn observe(&mut self, game: &Cellblock, events: &[Event]) {
        for event in events {
            if let Event::Well(seat, WellEvent::Locked(pose)) = *event
                && seat == self.seat
            {
                self.transcript.lock(pose);
            }
        }
        match game.in_play(self.seat) {
            Some(player) => self.transcript.observe(&player.well),
            None => self.transcript.break_off(),
        }
    }

    fn text(&self) -> String {
        self.transcript.code()
    }
}
