//! How long a player that is no person takes over each piece.

use afterglow_core::{Random, TICK_RATE};

/// A speed of play.
#[derive(Clone, Debug)]
pub struct Pace {
    /// The mean ticks for a piece.
    ticks: u32,
    /// Under a pace that is kept exactly, the ticks by which play has fallen behind it.
    behind: Option<i32>,
    /// A steady pace has none.
    random: Option<Random>,
}

impl Pace {
    /// This many ticks for each piece, or more where the presses take longer.
    pub fn steady(ticks: u32) -> Self {
        Self {
            ticks,
            behind: None,
            random: None,
        }
    }

    /// The same on the whole. An even beat looks mechanical, and two equal players would mirror
    /// each other for ever.
    pub fn uneven(ticks: u32, seed: u64) -> Self {
        Self {
            random: Some(Random::new(seed, 1)),
            ..Self::steady(ticks)
        }
    }

    /// An uneven pace that makes up for each slow or hurried piece.
    pub fn exact(pieces_a_minute: u32, seed: u64) -> Self {
        Self {
            behind: Some(0),
            ..Self::uneven(60 * TICK_RATE / pieces_a_minute.max(1), seed)
        }
    }

    /// The ticks for a new piece, when the one before took this many.
    pub(super) fn next(&mut self, last_took: Option<u32>) -> u32 {
        let mut ticks = self.ticks;
        if let Some(random) = &mut self.random {
            ticks = ticks * 7 / 8 + random.below(ticks / 4 + 1);
        }
        if let Some(behind) = &mut self.behind {
            *behind += last_took.map_or(0, |took| took as i32 - self.ticks as i32);
            let most = self.ticks as i32 / 4;
            ticks = ticks.saturating_add_signed(-(*behind).clamp(-most, most));
        }
        ticks
    }
}
