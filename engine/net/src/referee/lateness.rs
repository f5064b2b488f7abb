//! How late a seat may be. A stall costs nothing, but slow motion and sitting on attacks soon do.

use crate::time::Millis;

/// How far behind the server's clock a seat with time in its bank may be. TCP's back-off makes an
/// outage of one second last two.
const BOUND: Millis = 3_000;
const FULL_BANK: Millis = 10_000;
/// Lateness up to the round trip and this much more is free.
const SLACK: Millis = 100;
const MOST_ALLOWANCE: Millis = 500;
/// The bank fills at one part in this many of the rate at which it empties.
const REFILL_DIVISOR: Millis = 4;

#[derive(Clone, Debug)]
pub(super) struct Lateness {
    /// It is kept in quarters of a millisecond, so that a short step refills it too.
    bank: Millis,
    allowance: Millis,
}

impl Default for Lateness {
    fn default() -> Self {
        Self {
            bank: FULL_BANK * REFILL_DIVISOR,
            allowance: MOST_ALLOWANCE,
        }
    }
}

impl Lateness {
    pub fn set_round_trip(&mut self, round_trip: Millis) {
        self.allowance = (round_trip + SLACK).min(MOST_ALLOWANCE);
    }

    /// Accounts for some time spent this late, and returns whether that is past the bound.
    pub fn is_too_late(&mut self, late: Millis, elapsed: Millis) -> bool {
        if late <= self.allowance {
            self.bank = (self.bank + elapsed).min(FULL_BANK * REFILL_DIVISOR);
            return false;
        }
        self.bank = self.bank.saturating_sub(elapsed * REFILL_DIVISOR);
        late > BOUND || self.bank == 0
    }
}
