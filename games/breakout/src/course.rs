//! The levels of a run, and how far through them it is.

use std::sync::Arc;

use afterglow_core::{Setup, SetupError, ticks};
use serde::Serialize;

use crate::levels::{self, Level};
use crate::options::PACK;
use crate::wall::Wall;

/// The pause between a level's last brick and the next level.
const INTERMISSION: u32 = ticks(1700);

/// The levels of a run.
#[derive(Debug)]
pub struct Course {
    /// A pack's name, under which progress is kept. The other modes have none.
    pub name: String,
    pub levels: Vec<Level>,
    /// Whether generated levels follow.
    pub endless: bool,
    pub seed: u64,
}

impl Course {
    pub fn of(setup: &Setup) -> Result<Self, SetupError> {
        let (name, levels) = match setup.mode.as_str() {
            "classic" => ("", Ok(vec![Level::classic()])),
            "pack" if setup.data.is_empty() => (levels::ENCORE_NAME, levels::parse(levels::ENCORE)),
            "pack" => (setup.options.text(PACK), levels::parse(&setup.data)),
            _ => ("", levels::parse(levels::CAMPAIGN)),
        };
        Ok(Self {
            name: name.into(),
            levels: levels.map_err(|cause| SetupError::in_option(PACK, None, cause))?,
            endless: setup.mode == "campaign",
            seed: setup.seed,
        })
    }

    pub fn single(level: Level, seed: u64) -> Self {
        Self {
            name: String::new(),
            levels: vec![level],
            endless: false,
            seed,
        }
    }

    /// Levels are counted from 1.
    pub fn level(&self, number: u32) -> Level {
        match self.levels.get(number as usize - 1) {
            Some(level) => level.clone(),
            None => levels::generate::level(self.seed, number),
        }
    }

    pub fn has(&self, number: u32) -> bool {
        self.endless || number as usize <= self.levels.len()
    }
}

/// Where a run is in its course.
#[derive(Clone, Debug, Serialize)]
pub struct LevelProgress {
    #[serde(skip)]
    course: Arc<Course>,
    #[serde(skip)]
    pub title: Arc<str>,
    pub current: u32,
    /// The number of the level that was cleared last, or 0.
    pub last_cleared: u32,
    /// Ticks until the next level, once this one is cleared.
    pub intermission: u32,
    pub won: bool,
    /// In a pack, the names that this level and the last cleared one have in the player's progress.
    #[serde(skip)]
    current_key: Option<Arc<str>>,
    #[serde(skip)]
    pub cleared_key: Option<Arc<str>>,
}

impl LevelProgress {
    pub fn new(course: Course) -> Self {
        Self {
            course: Arc::new(course),
            title: "".into(),
            current: 0,
            last_cleared: 0,
            intermission: 0,
            won: false,
            current_key: None,
            cleared_key: None,
        }
    }

    /// Moves to a level, and returns its bricks.
    pub fn enter(&mut self, number: u32) -> Wall {
        let level = self.course.level(number);
        self.current = number;
        self.title = level.title.into();
        if !self.course.name.is_empty() {
            self.current_key = Some(progress_key(&self.course.name, number).into());
        }
        level.wall
    }

    pub fn finish_level(&mut self) {
        self.last_cleared = self.current;
        self.won = !self.course.has(self.current + 1);
        self.intermission = INTERMISSION;
        self.cleared_key.clone_from(&self.current_key);
    }
}

/// A pack's levels can be played in any order, so each is noted by itself. No file's name has a
/// slash.
pub fn progress_key(pack: &str, level: u32) -> String {
    format!("{pack}/{level}")
}
