//! Whose side a seat is on, and whom it attacks.

use afterglow_core::Seat;
use serde::Serialize;

use crate::options::{TARGET, TEAM};

/// Seats on one side win together, and never attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Side {
    Alone { seat: u8 },
    Team(char),
}

impl Side {
    pub fn of(seat: &Seat, index: usize) -> Self {
        match seat.options.text(TEAM) {
            "a" => Self::Team('A'),
            "b" => Self::Team('B'),
            _ => Self::Alone { seat: index as u8 },
        }
    }

    pub fn team(self) -> Option<char> {
        match self {
            Self::Alone { .. } => None,
            Self::Team(letter) => Some(letter),
        }
    }
}

/// How a seat picks the rival that gets its next volley.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Targeting {
    /// Each living rival in turn.
    #[default]
    InTurn,
    /// Whoever attacked it last. While there is nobody, each in turn.
    Attacker,
    /// The rival with the highest stack. Equal ones take turns.
    NearestTheTop,
}

impl Targeting {
    pub fn of(seat: &Seat) -> Self {
        let all = [Self::InTurn, Self::Attacker, Self::NearestTheTop];
        let word = seat.options.text(TARGET);
        all.into_iter()
            .find(|targeting| targeting.word() == word)
            .unwrap_or_default()
    }

    /// Its value for the `target` option.
    pub fn word(self) -> &'static str {
        match self {
            Self::InTurn => "turns",
            Self::Attacker => "attacker",
            Self::NearestTheTop => "highest",
        }
    }

    pub fn next(self) -> Self {
        match self {
            Self::InTurn => Self::Attacker,
            Self::Attacker => Self::NearestTheTop,
            Self::NearestTheTop => Self::InTurn,
        }
    }
}
