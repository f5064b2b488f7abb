//! What a seat carries from round to round.

use afterglow_core::Seat;
use serde::Serialize;

use crate::modes::HANDICAP;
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
    for (seat, Standing { handicap, .. }) in standings.iter_mut().enumerate() {
        let shifted = if seat == winner {
            *handicap * 80
        } else {
            *handicap * (100 + 25 / losers)
        };
        // To the nearest five, which reads well, but always by at least that.
        let rounded = (shifted + 250) / 500 * 5;
        *handicap = if seat == winner {
            rounded.min(*handicap - 5)
        } else {
            rounded.max(*handicap + 5)
        }
        .clamp(25, 200);
    }
}
