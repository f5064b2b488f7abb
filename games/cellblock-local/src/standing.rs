//! What a seat carries from round to round.

use afterglow_core::Seat;
use serde::Serialize;

use crate::options::HANDICAP;
use crate::player::PlayerState;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Standing {
    pub wins: u32,
    /// The attack multiplier, in percent.
    pub handicap: u32,
    /// Totals of the rounds that have ended.
    pub sent: u32,
    pub attack: u32,
    pub pieces: u32,
    pub ticks: u32,
}

impl Standing {
    pub fn new(seat: &Seat) -> Self {
        Self {
            handicap: seat.options.number(HANDICAP),
            ..Self::default()
        }
    }

    pub fn add_round(&mut self, player: &PlayerState, won: bool) {
        self.wins += u32::from(won);
        self.sent += player.sent;
        self.attack += player.attack;
        self.pieces += player.well.stats.pieces;
        self.ticks += player.ticks;
    }
}

/// Takes a fifth off the winner's attack, and shares a quarter more among the others.
pub fn balance(standings: &mut [Standing], winner: usize) {
    let losers = standings.len() as u32 - 1;
    // To the nearest five percent, which reads well.
    let scale = |handicap: u32, percent: u32| (handicap * percent + 250) / 500 * 5;
    for (seat, standing) in standings.iter_mut().enumerate() {
        let before = standing.handicap;
        let after = if seat == winner {
            scale(before, 80).min(before - 5)
        } else {
            scale(before, 100 + 25 / losers).max(before + 5)
        };
        standing.handicap = after.clamp(25, 200);
    }
}
