//! The name of a score table.

use std::fmt;

use afterglow_core::host::Value;
use afterglow_core::host::prelude::*;
use afterglow_core::{Info, Mode, Ranking, Setup, Values};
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

    fn mode_in(&self, info: &Info) -> Option<&'static Mode> {
        info.mode(self.mode.as_deref()?).ok()
    }

    fn option_words(&self) -> impl Iterator<Item = &str> {
        self.options.iter().flat_map(|options| options.split(' '))
    }

    /// How its runs compare. One of a mode that is unknown has points.
    pub fn ranking(&self, info: &Info) -> Ranking {
        let Some(mode) = self.mode_in(info) else {
            return Ranking::MostPoints;
        };
        let mut options = Values::default();
        for (key, value) in self.option_words().filter_map(|word| word.split_once('=')) {
            options
                .set(mode.options, key, &Value::Text(value.into()))
                .ok();
        }
        mode.ranking_with(&options)
    }

    /// Its name without its game, in the words of the menus.
    pub fn title(&self, info: &Info) -> String {
        let mode = self.mode_in(info).map_or("", |mode| mode.title);
        let mut parts = vec![mode.to_owned()];
        parts.extend(self.option_words().map(|word| word.replace('=', " ")));
        if let Some(day) = &self.day {
            parts.push(format!("daily {day}"));
        }
        parts.join(", ")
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
