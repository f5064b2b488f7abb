//! The server's clock, as well as a client can tell it from pings.

use std::collections::VecDeque;

use crate::time::Millis;

/// Enough to see past a stall, and few enough to follow two clocks that drift apart.
const PINGS_KEPT: usize = 16;

#[derive(Default)]
pub(super) struct ServerClock {
    /// How far ahead of ours each ping's time was when it came. A delay can only lessen that.
    offsets: VecDeque<i64>,
    round_trip: Millis,
}

impl ServerClock {
    pub fn note_ping(&mut self, time: Millis, round_trip: Millis, now: Millis) {
        if self.offsets.len() == PINGS_KEPT {
            self.offsets.pop_front();
        }
        self.offsets
            .push_back((time as i64).wrapping_sub(now as i64));
        self.round_trip = round_trip;
    }

    /// What is sent now never arrives before the server's clock has come to this time.
    pub fn time(&self, now: Millis) -> Option<Millis> {
        // The round trip may have been measured in a stall, and a seat must not run ahead.
        let one_way = (self.round_trip / 2).min(80);
        (now + one_way).checked_add_signed(*self.offsets.iter().max()?)
    }
}
