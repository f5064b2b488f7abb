//! One declaration for each option drives menus, `--set`, scenarios, settings and score tables.

pub(crate) mod check;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// An option: its key, its label and the values that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opt {
    /// The name in files and on the command line.
    pub key: &'static str,
    /// The name on screen.
    pub label: &'static str,
    /// A line that explains it.
    pub help: &'static str,
    pub(crate) kind: Kind,
    pub(crate) puzzle: bool,
    pub(crate) set_by_page: bool,
    pub(crate) live: bool,
    pub(crate) handling: bool,
    pub(crate) on_in_menus: bool,
    /// The key of the option whose row in the menus sets this one too.
    pub(crate) leader: Option<&'static str>,
    pub(crate) stays_with_seat: bool,
    pub(crate) endless_at: Option<&'static str>,
    /// The most letters, rows or numbers in its value.
    pub(crate) longest: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Switch(bool),
    Number(Range),
    Choice(&'static [&'static str]),
    Text,
    Rows,
    Numbers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub min: u32,
    pub max: u32,
    pub default: u32,
    pub step: u32,
    pub unit: &'static str,
    pub beyond: Option<&'static str>,
    pub is_in_ticks: bool,
}

impl Opt {
    const fn new(key: &'static str, label: &'static str, kind: Kind) -> Self {
        Self {
            key,
            label,
            help: "",
            kind,
            puzzle: false,
            set_by_page: false,
            live: false,
            handling: false,
            on_in_menus: false,
            leader: None,
            stays_with_seat: false,
            endless_at: None,
            longest: 10_000,
        }
    }

    /// On or off.
    pub const fn switch(key: &'static str, label: &'static str, default: bool) -> Self {
        Self::new(key, label, Kind::Switch(default))
    }

    /// A whole number from `min` to `max`.
    pub const fn number(
        key: &'static str,
        label: &'static str,
        [min, max]: [u32; 2],
        default: u32,
    ) -> Self {
        Self::new(
            key,
            label,
            Kind::Number(Range {
                min,
                max,
                default,
                step: 1,
                unit: "",
                beyond: None,
                is_in_ticks: false,
            }),
        )
    }

    /// One of a few lower-case words. The first is the default.
    pub const fn choice(
        key: &'static str,
        label: &'static str,
        words: &'static [&'static str],
    ) -> Self {
        assert!(!words.is_empty(), "a choice needs a default");
        Self::new(key, label, Kind::Choice(words))
    }

    /// Any text, for puzzles.
    pub const fn text(key: &'static str) -> Self {
        Self::new(key, key, Kind::Text).puzzle()
    }

    /// The path of a file that [`Game::load`](crate::Game::load) reads.
    pub const fn file(key: &'static str) -> Self {
        Self::new(key, key, Kind::Text)
    }

    /// Lines of text, for puzzles.
    pub const fn rows(key: &'static str) -> Self {
        Self::new(key, key, Kind::Rows).puzzle()
    }

    /// A list of whole numbers, for puzzles.
    pub const fn numbers(key: &'static str) -> Self {
        Self::new(key, key, Kind::Numbers).puzzle()
    }

    /// Adds a line that explains the option.
    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Gives a number the step that menus move it by, and the unit that follows it.
    pub const fn steps(mut self, step: u32, unit: &'static str) -> Self {
        if let Kind::Number(range) = &mut self.kind {
            range.step = step;
            range.unit = unit;
        }
        self
    }

    /// Makes a number a time in milliseconds, which menus move by whole ticks and show in frames too.
    pub const fn in_ticks(mut self) -> Self {
        if let Kind::Number(range) = &mut self.kind {
            range.is_in_ticks = true;
        }
        self
    }

    /// Gives a number a word for "past the maximum", which reads as `u32::MAX`.
    pub const fn beyond(mut self, word: &'static str) -> Self {
        if let Kind::Number(range) = &mut self.kind {
            range.beyond = Some(word);
        }
        self
    }

    /// Names the choice that takes the end off a race, so that its runs rank by points.
    #[doc(hidden)]
    pub const fn endless_at(self, word: &'static str) -> Self {
        Self {
            endless_at: Some(word),
            ..self
        }
    }

    /// Gives a text another limit than 10,000 bytes.
    #[doc(hidden)]
    pub const fn up_to(self, longest: usize) -> Self {
        Self { longest, ..self }
    }

    /// Keeps the option out of menus. A run that changes it enters no score table.
    pub const fn puzzle(self) -> Self {
        Self {
            puzzle: true,
            ..self
        }
    }

    /// Keeps the option out of the mode's menu, because a [`Page`](crate::Page) chooses its value.
    pub const fn set_by_page(self) -> Self {
        Self {
            set_by_page: true,
            ..self
        }
    }

    /// Has the menus start with a switch on. It stays off where a scenario or a command does not name it.
    pub const fn on_in_menus(self) -> Self {
        Self {
            on_in_menus: true,
            ..self
        }
    }

    /// Gives the option no row of its own. In the menus it takes the value of another.
    pub const fn set_with(self, leader: Opt) -> Self {
        Self {
            leader: Some(leader.key),
            ..self
        }
    }

    /// Makes a seat option, such as a team, pass to whoever takes the seat. The rest follow the player.
    pub const fn stays_with_seat(self) -> Self {
        Self {
            stays_with_seat: true,
            ..self
        }
    }

    /// Lets the option change during a run, through [`Game::adjust`](crate::Game::adjust).
    pub const fn live(self) -> Self {
        Self { live: true, ..self }
    }

    /// Makes a seat option part of each player's profile, so that it follows them to any seat and
    /// can be changed from the pause menu. In a game that marks none, the live ones count.
    pub const fn handling(self) -> Self {
        Self {
            handling: true,
            ..self.live()
        }
    }
}

/// The value of an option.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    /// On or off.
    Switch(bool),
    /// A whole number.
    Number(i64),
    /// A word or any text.
    Text(String),
    /// Lines of text.
    Rows(Vec<String>),
    /// Whole numbers.
    Numbers(Vec<i64>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(on) => f.write_str(if *on { "on" } else { "off" }),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            Self::Rows(rows) => write!(f, "{rows:?}"),
            Self::Numbers(numbers) => write!(f, "{numbers:?}"),
        }
    }
}

/// The values of some options. One that was never set reads as its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Values(
    /// Copies share it until one changes, since a server holds several of each match's set-up.
    pub(crate) Arc<BTreeMap<String, Value>>,
);

impl Values {
    /// Sets an [`Opt::number`]. The engine checks it before the run starts.
    pub fn set_number(&mut self, opt: Opt, number: u32) {
        Arc::make_mut(&mut self.0).insert(opt.key.into(), Value::Number(number.into()));
    }

    /// Sets an [`Opt::switch`].
    pub fn set_switch(&mut self, opt: Opt, on: bool) {
        Arc::make_mut(&mut self.0).insert(opt.key.into(), Value::Switch(on));
    }

    /// Sets an [`Opt::rows`].
    pub fn set_rows(&mut self, opt: Opt, rows: Vec<String>) {
        Arc::make_mut(&mut self.0).insert(opt.key.into(), Value::Rows(rows));
    }

    /// Sets an [`Opt::choice`] or an [`Opt::text`].
    pub fn set_text(&mut self, opt: Opt, text: impl Into<String>) {
        Arc::make_mut(&mut self.0).insert(opt.key.into(), Value::Text(text.into()));
    }

    /// The value of an [`Opt::switch`].
    pub fn switch(&self, opt: Opt) -> bool {
        match self.0.get(opt.key) {
            Some(Value::Switch(on)) => *on,
            _ => opt.kind == Kind::Switch(true),
        }
    }

    /// The value of an [`Opt::number`].
    pub fn number(&self, opt: Opt) -> u32 {
        match (self.0.get(opt.key), opt.kind) {
            (Some(Value::Number(number)), _) => u32::try_from(*number).unwrap_or(0),
            (Some(Value::Text(_)), _) => u32::MAX,
            (_, Kind::Number(range)) => range.default,
            _ => 0,
        }
    }

    /// The value of an [`Opt::choice`] or an [`Opt::text`].
    pub fn text(&self, opt: Opt) -> &str {
        match (self.0.get(opt.key), opt.kind) {
            (Some(Value::Text(text)), _) => text,
            (_, Kind::Choice(words)) => words[0],
            _ => "",
        }
    }

    /// The value of an [`Opt::rows`].
    pub fn rows(&self, opt: Opt) -> &[String] {
        match self.0.get(opt.key) {
            Some(Value::Rows(rows)) => rows,
            _ => &[],
        }
    }

    /// The value of an [`Opt::numbers`].
    pub fn numbers(&self, opt: Opt) -> &[i64] {
        match self.0.get(opt.key) {
            Some(Value::Numbers(numbers)) => numbers,
            _ => &[],
        }
    }
}
