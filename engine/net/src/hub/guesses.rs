//! Keeps anyone from finding rooms by trying codes.

use std::collections::HashMap;
use std::net::IpAddr;

use crate::time::Millis;

/// An address may try this many unknown codes at once, and one more after each wait.
const BURST: Millis = 20;
const WAIT: Millis = 3_000;

/// A generic cell rate limiter: for each address, the time at which its misses will be forgotten.
#[derive(Default)]
pub(super) struct Guesses(HashMap<IpAddr, Millis>);

impl Guesses {
    pub fn is_blocked(&self, address: IpAddr, now: Millis) -> bool {
        self.0
            .get(&address)
            .is_some_and(|clear_at| clear_at.saturating_sub(now) > (BURST - 1) * WAIT)
    }

    pub fn note_miss(&mut self, address: IpAddr, now: Millis) {
        let clear_at = self.0.entry(address).or_default();
        *clear_at = now.max(*clear_at) + WAIT;
    }

    pub fn forget_old(&mut self, now: Millis) {
        self.0.retain(|_, clear_at| *clear_at > now);
    }
}
