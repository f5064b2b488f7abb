//! Every screen, one to a file. They stand in a stack, and only the top one runs.

mod attract;
mod calls;
mod check_in;
mod front;
mod guide;
mod handling;
mod modes;
mod play;
mod rebind;
mod replays;
mod results;
mod scores;
mod settings;
mod shelf;
mod viewer;

use afterglow_core::{Clock, Info, Mode, Ranking, Thousands};

pub(crate) use check_in::CheckIn;
pub(crate) use front::Front;
pub(crate) use guide::Guide;
pub(crate) use modes::Modes;
pub(crate) use play::Play;
pub(crate) use viewer::Viewer;

use crate::Error;
use crate::context::Context;
use crate::devices::Event;
use crate::store::Score;
use crate::ui::{Tool, Ui};
use crate::window::Pointer;

pub(crate) trait Screen {
    /// Moves on by a frame and draws it.
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go;

    /// Sees each event before the menus do, and returns true to keep it from them.
    fn event(&mut self, _context: &mut Context, _event: Event) -> bool {
        false
    }

    /// It has become the top screen: newly, or because the one over it has gone.
    fn come_up(&mut self, _context: &mut Context) {}

    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }

    fn mood(&self) -> Mood {
        Mood::Lively
    }

    /// Whether a key has a use here that shortcuts must leave alone.
    fn claims_key(&self, _key: &'static str) -> bool {
        false
    }

    /// The game and mode that it is about, for the music and the guide.
    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        None
    }

    /// How tense play is, while there is any to be heard.
    fn intensity(&self) -> Option<f32> {
        None
    }

    /// Its own buttons for the toolbar.
    fn tools(&self) -> &'static [Tool] {
        &[]
    }

    fn use_tool(&mut self, _context: &mut Context, _tool: Tool) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    /// Menus over something that moves.
    Lively,
    /// Menus that move only when they are used.
    Still,
    /// The devices belong to a game.
    Playing(Pointer),
}

/// Where a frame leads.
pub(crate) enum Go {
    Stay,
    To(Box<dyn Screen>),
    Instead(Box<dyn Screen>),
    Back,
    Quit,
}

impl Go {
    fn to(screen: impl Screen + 'static) -> Self {
        Self::To(Box::new(screen))
    }

    /// To a screen that may have failed to open, in which case the player is told why.
    fn try_to(context: &mut Context, screen: Result<impl Screen + 'static, Error>) -> Self {
        screen.map(Self::to).unwrap_or_else(|error| {
            log::warn!("{error}");
            context.toasts.show(error.briefly());
            Self::Stay
        })
    }

    /// Back if the player asked for that, and otherwise as before.
    fn or_back(self, back: bool) -> Self {
        if back { Self::Back } else { self }
    }
}

/// A score as its table shows it. One played at less than full speed says so.
fn show_score(score: &Score, ranking: Ranking) -> String {
    let mark = if score.speed < 100 {
        format!(" @{}%", score.speed)
    } else {
        String::new()
    };
    match ranking {
        Ranking::LeastTime => format!("{}{mark}", Clock(score.score)),
        _ => format!("{}{mark}", Thousands(score.score)),
    }
}
