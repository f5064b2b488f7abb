//! The places that a screen can lead to.

use afterglow_core::host::Replay;
use afterglow_core::{Cabinet, Info, Mode, PageInfo};

use crate::context::Context;
use crate::input::{PadId, Source};
use crate::run::{OnlineConfig, RunConfig};
use crate::store::{ReplayName, Suspended, TableKey};

/// A screen, and what it needs to open.
pub(crate) enum Route {
    Front,
    /// It opens on a mode, or else on the one that was last played.
    Modes(Cabinet, Option<&'static Mode>),
    CheckIn(RunConfig),
    /// Asks who in the party is holding a pad.
    WhosePad(PadId),
    Play(RunConfig),
    /// The ways to play a game online. It opens on this mode, if that can be.
    OnlineMenu(Cabinet, &'static Mode),
    /// The same, on its way to a room whose server is not known yet.
    JoinRoom(Cabinet, &'static Mode, String),
    Online(OnlineConfig),
    /// The files in a game's own folder, which has this name.
    OwnFiles(Cabinet, &'static str),
    /// A run with this replay beside it.
    Race(RunConfig, ReplayName),
    Continue(Suspended),
    /// The same, paused: a browser may load a page again while nobody is looking.
    ComeBack(Suspended),
    /// The viewer, on a stored replay.
    Watch(ReplayName),
    /// The viewer, standing at a tick.
    Viewer(Box<Replay>, u32),
    /// The viewer, on the review of a stored replay. It follows this seat, or else the first person's.
    Review(ReplayName, Option<usize>),
    /// The same, for a replay that has been read.
    ReviewOf(Box<Replay>, usize),
    /// What can be done with a moment of a replay, and with all of it.
    Share(Box<Share>),
    Replays,
    History(&'static Info, TableKey),
    Scores(&'static Info, Option<TableKey>),
    /// It wears the colours of the game that it was opened from.
    Settings(Option<&'static Info>),
    /// The same, over a paused run.
    SettingsInRun(&'static Info),
    /// The settings, on the tab that says who plays.
    Player,
    Ask(Question),
    Controls {
        game: Option<&'static Info>,
        profile: Option<String>,
        /// The device that it opens on, if not the one that was last used.
        source: Option<Source>,
    },
    Handling {
        cabinet: Cabinet,
        profile: Option<String>,
    },
    /// For one pad, or for the next to be pressed.
    PadSetup(Option<PadId>),
    Guide(&'static Info, &'static Mode),
    /// One of a game's own pages, and a text that it is opened for.
    GamePage(RunConfig, &'static PageInfo, Option<String>),
    /// The list of a mode that has a [`Shelf`](afterglow_core::Shelf).
    Shelf(RunConfig, &'static afterglow_core::Shelf),
}

/// One seat of a replay that is being watched.
pub(crate) struct Share {
    pub replay: Replay,
    pub seat: usize,
    /// The moment on screen, for an editor.
    pub position: String,
    /// The same for other programs, or why they cannot have it.
    pub code: Result<String, &'static str>,
}

/// Something to decide. The cursor starts on the first answer, so that one should be harmless.
pub(crate) struct Question {
    pub title: String,
    pub text: String,
    pub game: Option<&'static Info>,
    pub answers: Vec<Answer>,
}

pub(crate) struct Answer {
    pub label: &'static str,
    pub help: &'static str,
    pub needs_hold: bool,
    pub act: Box<dyn FnMut(&mut Context) -> Transition>,
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            game: None,
            answers: Vec::new(),
        }
    }

    pub fn in_colours_of(self, game: &'static Info) -> Self {
        Self {
            game: Some(game),
            ..self
        }
    }

    pub fn answer(
        mut self,
        label: &'static str,
        help: &'static str,
        act: impl FnMut(&mut Context) -> Transition + 'static,
    ) -> Self {
        self.answers.push(Answer {
            label,
            help,
            needs_hold: false,
            act: Box::new(act),
        });
        self
    }

    /// An answer that has to be held for a second.
    pub fn held_answer(
        self,
        label: &'static str,
        help: &'static str,
        act: impl FnMut(&mut Context) -> Transition + 'static,
    ) -> Self {
        let mut question = self.answer(label, help, act);
        if let Some(answer) = question.answers.last_mut() {
            answer.needs_hold = true;
        }
        question
    }

    /// An answer that opens another screen in the question's place.
    pub fn leading_to(self, label: &'static str, help: &'static str, route: Route) -> Self {
        let mut route = Some(route);
        self.answer(label, help, move |_| {
            route.take().map_or(Transition::Pop, Transition::Forward)
        })
    }
}

/// Where a frame leads.
#[derive(Default)]
pub(crate) enum Transition {
    #[default]
    Stay,
    Push(Route),
    /// The top screen goes once the new one has opened, and stays if that fails.
    Replace(Route),
    /// The top screen goes at once, whether the new one opens or not.
    Forward(Route),
    Pop,
    Quit,
}

impl Transition {
    /// This one, unless it goes nowhere.
    pub fn or(self, other: Self) -> Self {
        if matches!(self, Self::Stay) {
            other
        } else {
            self
        }
    }
}

impl From<Option<Route>> for Transition {
    fn from(chosen: Option<Route>) -> Self {
        chosen.map_or(Self::Stay, Self::Push)
    }
}
