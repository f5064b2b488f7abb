//! Everything that decides a run before its first tick.

use serde::{Deserialize, Serialize};

use crate::color::PARTY_COLORS;
use crate::{Color, Opt, Values};

/// The mode, seed, options and players of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The id of one of the game's modes.
    pub mode: String,
    /// Where all of the run's luck comes from.
    pub seed: u64,
    /// The values of the mode's options.
    pub options: Values,
    /// At least one.
    pub seats: Vec<Seat>,
    /// Whatever [`Game::load`](crate::Game::load) has read from outside files.
    pub data: Vec<u8>,
}

/// The one seat option that the engine gives every game: which of the party's colours a seat wears.
pub const SEAT_COLOR: Opt = Opt::number("seat_color", "Colour", [0, PARTY_COLORS.len() as u32], 0);

impl Setup {
    /// The colour of a seat's player.
    pub fn color(&self, seat: usize) -> Color {
        let own = self.seats.get(seat).and_then(Seat::badge);
        PARTY_COLORS[own.unwrap_or(seat) % PARTY_COLORS.len()]
    }
}

/// The furthest that earlier runs of a mode have come, by the names of [`Game::progress`](crate::Game::progress).
pub type Progress = std::collections::BTreeMap<String, u32>;

/// One player of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// What the player is called on screen.
    pub name: String,
    /// The level of the CPU player in this seat, if it is not a person's.
    pub cpu: Option<u8>,
    /// The values of the game's seat options.
    pub options: Values,
}

/// How the engine fills a seat.
pub trait SeatExt {
    /// The seat of a CPU player of this level.
    fn cpu(level: u8) -> Self;
    /// Its player's number in their party, from 0. It picks their colour.
    fn badge(&self) -> Option<usize>;
    /// Gives it a player's number.
    fn set_badge(&mut self, badge: usize);
}

impl SeatExt for Seat {
    fn cpu(level: u8) -> Self {
        Self {
            cpu: Some(level),
            ..Self::default()
        }
    }

    fn badge(&self) -> Option<usize> {
        (self.options.number(SEAT_COLOR) as usize).checked_sub(1)
    }

    fn set_badge(&mut self, badge: usize) {
        self.options.set_number(SEAT_COLOR, badge as u32 + 1);
    }
}

/// Why a run cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct SetupError {
    pub(crate) cause: String,
    /// The seat, if it is a seat's, and the key of the option at fault. They lead to a line of a file.
    pub(crate) option: Option<(Option<usize>, &'static str)>,
}

impl SetupError {
    /// An error with this cause.
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            option: None,
        }
    }

    /// The cause for a player, without the name of the option that those who write files need.
    #[doc(hidden)]
    pub fn reason(&self) -> &str {
        self.cause
            .split_once("`: ")
            .map_or(&self.cause, |(_, reason)| reason)
    }

    /// An error in the value of an option of the run, or of one seat.
    pub fn in_option(opt: Opt, seat: Option<usize>, cause: impl std::fmt::Display) -> Self {
        Self {
            cause: format!("`{}`: {cause}", opt.key),
            option: Some((seat, opt.key)),
        }
    }
}
