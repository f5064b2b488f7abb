//! The places that a screen can lead to.

use afterglow_core::host::Replay;
use afterglow_core::{Cabinet, Info, Mode, PageInfo};

use crate::run::RunConfig;
use crate::store::{ReplayName, Suspended, TableKey};

/// A screen, and what it needs to open.
pub(crate) enum Route {
    Front,
    /// It opens on a mode, or else on the one that was last played.
    Modes(Cabinet, Option<&'static Mode>),
    /// With every seat empty.
    CheckIn(RunConfig),
    /// With the players of the last match in their seats.
    CheckInAgain(RunConfig),
    Play(RunConfig),
    /// A run with this replay beside it.
    Race(RunConfig, ReplayName),
    Continue(Suspended),
    /// The viewer, on a stored replay.
    Watch(ReplayName),
    /// The viewer, standing at a tick.
    Viewer(Box<Replay>, u32),
    Replays,
    Scores(&'static Info, Option<TableKey>),
    /// It wears the colours of the game that it was opened from.
    Settings(Option<&'static Info>),
    Controls {
        game: Option<&'static Info>,
        profile: Option<String>,
    },
    Handling {
        cabinet: Cabinet,
        profile: Option<String>,
    },
    Guide(&'static Info, &'static Mode),
    /// One of a game's own pages.
    GamePage(RunConfig, &'static PageInfo),
    /// The list of a mode that has a [`Shelf`](afterglow_core::Shelf).
    Shelf(RunConfig, &'static afterglow_core::Shelf),
}

/// Where a frame leads.
#[derive(Default)]
pub(crate) enum Transition {
    #[default]
    Stay,
    Push(Route),
    Replace(Route),
    Pop,
    Quit,
}

impl From<Option<Route>> for Transition {
    fn from(chosen: Option<Route>) -> Self {
        chosen.map_or(Self::Stay, Self::Push)
    }
}
