//! Cellblock over a network: each well is played by itself, and a referee carries the volleys.

use afterglow_core::{Fingerprint, Input, Online};

use crate::event::Event;
use crate::game::Cellblock;

impl Online for Cellblock {
    const QUEUE_TITLE: &'static str = "SCANNING THE YARD";
    fn set_referee(&mut self, next_seed: Option<u64>) {
        self.referees_seed = next_seed;
    }

    fn is_in_round(&self) -> bool {
        self.intermission == 0 && !self.over
    }

    fn is_standing(&self, seat: usize) -> bool {
        self.round.players[seat].is_standing()
    }

    fn tick_seat(&mut self, seat: usize, input: Input, events: &mut Vec<Event>) -> u32 {
        self.round.tick_alone(seat, input, events)
    }

    fn target(&self, seat: usize, last_target: usize) -> Option<usize> {
        self.round.target_after(seat, last_target)
    }

    fn receive(&mut self, seat: usize, from: usize, size: u32, events: &mut Vec<Event>) {
        let now = self.round.players[seat].ticks;
        self.round.hand_over(from, seat, size, now, events);
    }

    fn fingerprint_seat(&self, seat: usize, fingerprint: &mut Fingerprint) {
        let player = &self.round.players[seat];
        player.well.fingerprint(fingerprint);
        fingerprint.add(&(&player.pending, player.sent, player.ticks));
    }
}
