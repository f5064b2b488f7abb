//! The names of the files in the `replays` folder.

use std::fmt;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

pub(super) const FOLDER: &str = "replays";
pub(super) const EXTENSION: &str = ".replay";
const STAMP: &str = "%Y-%m-%d_%H-%M-%S%.3f";

/// The name of a replay's file, which is what it displays as.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) enum ReplayName {
    /// A name that the arcade gave.
    Stamped {
        started: DateTime,
        game: String,
        mode: String,
    },
    /// A name that a player gave.
    Renamed(String),
}

impl ReplayName {
    pub fn new(started: DateTime, game: &str, mode: &str) -> Self {
        let name = Self::Stamped {
            started,
            game: game.into(),
            mode: mode.into(),
        };
        // A name keeps only milliseconds, and must equal itself when it is read back.
        name.to_string().into()
    }

    /// The day on which the run began, if the name says.
    pub fn date(&self) -> String {
        match self {
            Self::Stamped { started, .. } => started.date().to_string(),
            Self::Renamed(_) => String::new(),
        }
    }

    /// Whatever a stored name holds, its path stays inside the folder.
    pub fn path(&self) -> String {
        let name = self.to_string();
        let file = name.rsplit(['/', '\\']).next().unwrap_or_default();
        format!("{FOLDER}/{file}")
    }

    fn parse(name: &str) -> Option<Self> {
        let (rest, mode) = name.strip_suffix(EXTENSION)?.rsplit_once('_')?;
        let (stamp, game) = rest.rsplit_once('_')?;
        Some(Self::Stamped {
            started: DateTime::strptime(STAMP, stamp).ok()?,
            game: game.into(),
            mode: mode.into(),
        })
    }
}

impl fmt::Display for ReplayName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stamped {
                started,
                game,
                mode,
            } => {
                write!(
                    formatter,
                    "{}_{game}_{mode}{EXTENSION}",
                    started.strftime(STAMP)
                )
            }
            Self::Renamed(name) => formatter.write_str(name),
        }
    }
}

impl From<String> for ReplayName {
    fn from(name: String) -> Self {
        match Self::parse(&name) {
            Some(stamped) if stamped.to_string() == name => stamped,
            _ => Self::Renamed(name),
        }
    }
}

impl From<ReplayName> for String {
    fn from(name: ReplayName) -> Self {
        name.to_string()
    }
}
