//! What a game declares about itself.

use crate::{Action, Canvas, Color, Music, Opt, Rect};

/// Everything that the engine's screens need to know of a game.
///
/// Fill in what matters and end with `..Info::DEFAULT`.
#[derive(Debug)]
pub struct Info {
    /// The name on the command line and in stored files.
    pub id: &'static str,
    /// The name on screen.
    pub title: &'static str,
    /// One line for the front screen.
    pub tagline: &'static str,
    /// Raise this whenever the same inputs would play out differently.
    pub rules_version: u32,
    /// The first is the default.
    pub modes: &'static [Mode],
    /// The buttons of every mode, in the order that the controls are listed.
    pub actions: &'static [Action],
    /// Options that each seat has for itself.
    pub seat_options: &'static [Opt],
    /// Whether [`Input::stick`](crate::Input::stick) is filled in.
    pub stick: bool,
    /// What a finger does. Without gestures it moves the pointer and acts as the left mouse button.
    pub gestures: Option<Gestures>,
    /// The colours of the menus.
    pub palette: Palette,
    /// The colours of the menus in the light theme, if the game can be drawn in it.
    pub light_palette: Option<Palette>,
    /// What is played in its menus and its runs.
    pub music: Music,
    /// Draws what stands behind the game's menus, given the area and the time, in place of the night sky.
    pub backdrop: Option<fn(&mut Canvas, Rect, f32)>,
    /// Draws the page that H opens, given the time. It may [`fit`](Canvas::fit) the canvas.
    pub guide: Option<fn(&mut Canvas, f32)>,
    /// The heading over the players' names before a match.
    pub roll_call: &'static str,
    /// The word after "3, 2, 1". With `None` a run starts at once.
    pub go: Option<&'static str>,
    /// A scenario of the game at its busiest, for benchmarks.
    pub busiest: Option<&'static str>,
}

impl Info {
    /// The values of a game that says nothing.
    pub const DEFAULT: Self = Self {
        id: "",
        title: "",
        tagline: "",
        rules_version: 1,
        modes: &[Mode::DEFAULT],
        actions: &[],
        seat_options: &[],
        stick: false,
        gestures: None,
        palette: Palette::ARCADE,
        light_palette: None,
        music: Music::ARCADE,
        backdrop: None,
        guide: None,
        roll_call: "GET READY",
        go: Some("GO"),
        busiest: None,
    };

    /// The menu colours in one theme.
    pub fn palette(&self, light: bool) -> Palette {
        self.light_palette.filter(|_| light).unwrap_or(self.palette)
    }
}

/// One way to play a game. End with `..Mode::DEFAULT`.
#[derive(Debug)]
pub struct Mode {
    /// The name on the command line and in stored files.
    pub id: &'static str,
    /// The name on screen.
    pub title: &'static str,
    /// A sentence or two for the mode screen.
    pub blurb: &'static str,
    /// The most players, up to [`MAX_SEATS`](crate::MAX_SEATS). One is always allowed.
    pub seats: usize,
    /// How the seats after the first are filled.
    pub seating: Seating,
    /// The options of a whole run.
    pub options: &'static [Opt],
    /// Actions that only this mode has.
    pub extra_actions: &'static [Action],
    /// Actions of the game that do nothing here, and are left out of the controls.
    pub idle_actions: &'static [Action],
    /// How its runs compare.
    pub ranking: Ranking,
    /// The files to choose from before a run.
    pub shelf: Option<Shelf>,
}

impl Mode {
    /// A mode for one player who wants a high score.
    pub const DEFAULT: Self = Self {
        id: "standard",
        title: "Standard",
        blurb: "",
        seats: 1,
        seating: Seating::CheckIn,
        options: &[],
        extra_actions: &[],
        idle_actions: &[],
        ranking: Ranking::MostPoints,
        shelf: None,
    };
}

/// How a mode with several seats fills them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seating {
    /// Everyone joins on a screen before the match.
    CheckIn,
    /// One person plays, and [`Game::prepare`](crate::Game::prepare) seats the rest.
    Rivals,
    /// One person starts, and another may join or leave at any time: see [`Game::adjust`](crate::Game::adjust).
    DropIn,
}

/// The level files that a mode plays. The engine lists them, with a preview and the player's progress.
#[derive(Debug)]
pub struct Shelf {
    /// The [`Opt::file`] that takes a file's path.
    pub file: Opt,
    /// The [`Opt::number`] that takes a level, from 1.
    pub level: Opt,
    /// Finds the files, given the player's own folder for them.
    pub list: fn(&std::path::Path) -> Vec<ShelfItem>,
}

/// One file on a [`Shelf`].
#[derive(Clone, Debug)]
pub struct ShelfItem {
    /// Its name on screen, and in [`Game::progress`](crate::Game::progress).
    pub name: String,
    /// The value for [`Shelf::file`].
    pub path: String,
    /// The title and author of each level, or why the file cannot be played.
    pub levels: Result<Vec<[String; 2]>, String>,
}

/// What makes one run better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    /// The higher score.
    MostPoints,
    /// The fewer ticks.
    LeastTime,
    /// Nothing: the mode has no score table.
    Unranked,
}

/// The actions that a finger's movements stand for.
#[derive(Debug)]
pub struct Gestures {
    /// The length of a drag for each press, in the units of [`Canvas::mark_field`](crate::Canvas::mark_field).
    pub step: f32,
    /// Pressed for each step to the left.
    pub drag_left: Action,
    /// Pressed for each step to the right.
    pub drag_right: Action,
    /// Pressed for each step down.
    pub drag_down: Action,
    /// Pressed by a quick swipe up.
    pub swipe_up: Action,
    /// Pressed by a tap.
    pub tap: Action,
}

/// The colours that the engine's screens wear for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Behind everything.
    pub background: Color,
    /// Text.
    pub ink: Color,
    /// Whatever has the focus.
    pub accent: Color,
    /// Headings and decoration.
    pub trim: Color,
    /// The game's name in lights.
    pub neon: Color,
}

impl Palette {
    /// The arcade's own colours.
    pub const ARCADE: Self = Self {
        background: Color::hex(0x0a0618),
        ink: Color::hex(0xf1ecff),
        accent: Color::hex(0x2ee6ff),
        trim: Color::hex(0xff3d9e),
        neon: Color::hex(0xff3d9e),
    };

    /// Text that matters less.
    pub fn muted(&self) -> Color {
        self.ink.mix(self.background, 0.36)
    }

    /// The face of a panel.
    pub fn panel(&self) -> Color {
        self.background.mix(self.ink, 0.05)
    }
}
