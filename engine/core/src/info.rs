//! What a game declares about itself.

use crate::show::one_of;
use crate::{Action, Canvas, Music, Opt, Palette, Rect, SetupError, Values};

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
    /// Raise this whenever the same inputs would play out differently, and keep the old rules in
    /// [`Game::with_rules`](crate::Game::with_rules).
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
        match self.light_palette {
            Some(palette) if light => palette,
            _ => self.palette,
        }
    }
}

/// What the engine works out from a game's declarations.
pub trait InfoExt {
    /// The mode with this id, in any letter case. No id means the default.
    fn mode(&self, id: &str) -> Result<&'static Mode, SetupError>;

    /// Every action that a script may name in a mode.
    fn actions_in(&self, mode: &Mode) -> Vec<Action>;

    /// The seat options that belong to a player's profile: see [`Opt::handling`].
    fn handling_options(&self) -> Vec<Opt>;
}

impl InfoExt for Info {
    fn mode(&self, id: &str) -> Result<&'static Mode, SetupError> {
        let is_meant = |mode: &&Mode| id.is_empty() || mode.id.eq_ignore_ascii_case(id);
        self.modes.iter().find(is_meant).ok_or_else(|| {
            let known = one_of(self.modes.iter().map(|mode| mode.id));
            SetupError::new(format!("{} has no mode `{id}`: expected {known}", self.id))
        })
    }

    fn actions_in(&self, mode: &Mode) -> Vec<Action> {
        [self.actions, mode.extra_actions].concat()
    }

    fn handling_options(&self) -> Vec<Opt> {
        let options = self.seat_options.iter().copied();
        if self.seat_options.iter().any(|opt| opt.handling) {
            options.filter(|opt| opt.handling).collect()
        } else {
            options.filter(|opt| opt.live).collect()
        }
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
    /// Whether it is for short tries. A run of it has no countdown and restarts at a tap. It earns
    /// [progress](crate::Game::progress), but leaves no replay and cannot be continued.
    pub is_training: bool,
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
        is_training: false,
    };
}

/// What the engine works out from a mode's declarations.
pub trait ModeExt {
    /// Whether players join on a screen before the match.
    fn has_check_in(&self) -> bool;

    /// How its runs compare under these options.
    fn ranking_with(&self, options: &Values) -> Ranking;
}

impl ModeExt for Mode {
    fn has_check_in(&self) -> bool {
        self.seats > 1 && self.seating == Seating::CheckIn
    }

    fn ranking_with(&self, options: &Values) -> Ranking {
        let is_endless = |opt: &Opt| opt.endless_at == Some(options.text(*opt));
        if self.options.iter().any(is_endless) {
            Ranking::MostPoints
        } else {
            self.ranking
        }
    }
}

/// How a mode with several seats fills them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seating {
    /// Everyone joins on a screen before the match.
    CheckIn,
    /// One person plays, and [`Game::prepare`](crate::Game::prepare) seats the rest.
    Rivals,
    /// One person starts. Others may join at any time, up to [`Mode::seats`], and the last to join
    /// may leave: see [`Game::adjust`](crate::Game::adjust).
    DropIn,
}

/// The level files that a mode plays. The engine lists them, with a preview and the player's progress.
///
/// It needs a file system. A [`Page`](crate::Page) can do the same on any platform.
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
