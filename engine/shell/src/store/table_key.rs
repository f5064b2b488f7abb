//! The name of a score table.

use std::fmt;

use afterglow_core::host::prelude::*;
use afterglow_core::{Info, Setup};
use serde::{Deserialize, Serialize};

const DAY_PREFIX: &str = " daily=";

/// Which runs compete with each other. It displays as the table's key in `scores.json`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct TableKey {
    pub game: String,
    /// Only a key that was edited by hand has none.
    pub mode: Option<String>,
    /// The options that differ from their defaults, as `key=value` with spaces between.
    pub options: Option<String>,
    /// The date of a daily run.
    pub day: Option<String>,
}

impl TableKey {
    /// The table that runs with this set-up compete in. Puzzles and CPU players have none.
    pub fn of(info: &Info, setup: &Setup, day: Option<String>) -> Option<Self> {
        let key = Self::from(setup.score_table(info)?);
        Some(Self { day, ..key })
    }
}

impl fmt::Display for TableKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.game)?;
        for part in [&self.mode, &self.options].into_iter().flatten() {
            write!(formatter, " {part}")?;
        }
        if let Some(day) = &self.day {
            write!(formatter, "{DAY_PREFIX}{day}")?;
        }
        Ok(())
    }
}

impl From<String> for TableKey {
    fn from(text: String) -> Self {
        let (rest, day) = match text.rsplit_once(DAY_PREFIX) {
            Some((rest, day)) => (rest, Some(day.into())),
            None => (text.as_str(), None),
        };
        let mut parts = rest.splitn(3, ' ').map(String::from);
        Self {
            game: parts.next().unwrap_or_default(),
            mode: parts.next(),
            options: parts.next(),
            day,
        }
    }
}

impl From<TableKey> for String {
    fn from(key: TableKey) -> Self {
        key.to_string()
    }
}
