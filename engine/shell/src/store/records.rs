//! A profile's wins and losses over its lifetime.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WinsAndLosses {
    pub won: u32,
    pub lost: u32,
}

impl WinsAndLosses {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn add(&mut self, other: Self) {
        self.won = self.won.saturating_add(other.won);
        self.lost = self.lost.saturating_add(other.lost);
    }
}

impl fmt::Display for WinsAndLosses {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} won, {} lost", self.won, self.lost)
    }
}

/// Whom a match was against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Opponents {
    /// At least one of them was a person.
    People,
    Cpus,
    Ladder,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// Version 1 counted all matches here.
    #[serde(flatten)]
    pub people: WinsAndLosses,
    #[serde(default, skip_serializing_if = "WinsAndLosses::is_empty")]
    pub cpus: WinsAndLosses,
    #[serde(default, skip_serializing_if = "WinsAndLosses::is_empty")]
    pub ladder: WinsAndLosses,
}

/// One profile's part in a match.
#[derive(Clone, Debug)]
pub(crate) struct MatchResult {
    pub handle: String,
    pub opponents: Opponents,
    pub has_won: bool,
}

impl Record {
    pub fn note(&mut self, result: &MatchResult) {
        let part = match result.opponents {
            Opponents::People => &mut self.people,
            Opponents::Cpus => &mut self.cpus,
            Opponents::Ladder => &mut self.ladder,
        };
        part.add(WinsAndLosses {
            won: result.has_won.into(),
            lost: (!result.has_won).into(),
        });
    }

    pub fn add(&mut self, other: Self) {
        self.people.add(other.people);
        self.cpus.add(other.cpus);
        self.ladder.add(other.ladder);
    }
}
