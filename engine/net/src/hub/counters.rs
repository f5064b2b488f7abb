//! What a server has, and what it has done.

use crate::referee::{Ledger, Referee, Stage};

/// What a server has, and what it has done since its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Counters {
    pub connections: usize,
    pub queued: usize,
    pub rooms: usize,
    pub matches_in_play: usize,
    pub matches_ended: u64,
    pub matches_void: u64,
    pub corrections: u64,
    pub reconnects: u64,
    pub refusals: u64,
    /// Of the matches that have ended.
    pub attacks: Ledger,
}

impl Counters {
    pub(super) fn add_match(&mut self, referee: &Referee) {
        self.matches_in_play -= 1;
        self.corrections += referee.corrections;
        if referee.stage == Stage::Void {
            self.matches_void += 1;
            return;
        }
        self.matches_ended += 1;
        self.attacks.sent += referee.ledger.sent;
        self.attacks.crossed += referee.ledger.crossed;
        self.attacks.stamped += referee.ledger.stamped;
        self.attacks.lost += referee.ledger.lost;
    }
}
