//! The levels of a run, and how far through them it is.

use std::sync::Arc;

use afterglow_core::{Progress, Setup, SetupError, ticks};
use serde::Serialize;

use crate::brick::{Brick, Kind};
use crate::levels::{self, Level};
use crate::options::{GAUNTLET, PACK, SECTORS};
use crate::rules::{BRICKS_AS_IN_LBREAKOUT, RULES_VERSION};
use crate::sector::{LEVELS_IN_A_SECTOR, Sector};
use crate::wall::Wall;

/// The pause between a level's last brick and the next level.
const INTERMISSION: u32 = ticks(1700);

/// The campaign's designed levels.
const DESIGNED: u32 = 10;
pub const GAUNTLET_LEVELS: u32 = LEVELS_IN_A_SECTOR * Sector::ALL.len() as u32;

/// Where a run's levels come from, beside those that were written for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    None,
    /// Generated levels follow without end.
    Endless,
    /// The same, through the sectors.
    Sectors,
    /// The written levels are the bosses' arenas, and generated ones come between.
    Gauntlet,
}

/// The levels of a run.
#[derive(Debug)]
pub struct Course {
    /// A pack's name. The other modes have none, and earn no stars.
    pub name: String,
    pub levels: Vec<Level>,
    pub sequel: Sequel,
    pub seed: u64,
    pub rules_version: u32,
}

impl Course {
    pub fn of(setup: &Setup, rules_version: u32) -> Result<Self, SetupError> {
        let (name, levels) = match setup.mode.as_str() {
            "classic" => ("", Ok(vec![Level::classic()])),
            "pack" if setup.data.is_empty() => (levels::ENCORE_NAME, levels::parse(levels::ENCORE)),
            "pack" => (setup.options.text(PACK), levels::parse(&setup.data)),
            GAUNTLET => ("", levels::parse(levels::ARENAS)),
            _ => ("", levels::parse(levels::CAMPAIGN)),
        };
        let sequel = match setup.mode.as_str() {
            "campaign" if setup.options.switch(SECTORS) => Sequel::Sectors,
            "campaign" => Sequel::Endless,
            GAUNTLET => Sequel::Gauntlet,
            _ => Sequel::None,
        };
        Ok(Self {
            name: name.into(),
            levels: levels.map_err(|cause| SetupError::in_option(PACK, None, cause))?,
            sequel,
            seed: setup.seed,
            rules_version,
        })
    }

    pub fn single(level: Level, seed: u64) -> Self {
        Self {
            name: String::new(),
            levels: vec![level],
            sequel: Sequel::None,
            seed,
            rules_version: RULES_VERSION,
        }
    }

    /// Levels are counted from 1.
    pub fn level(&self, number: u32) -> Level {
        if self.sequel == Sequel::Gauntlet {
            return self.gauntlet_level(number);
        }
        match self.levels.get(number as usize - 1) {
            Some(level) if self.rules_version < BRICKS_AS_IN_LBREAKOUT => {
                with_softer_hidden_bricks(level)
            }
            Some(level) => level.clone(),
            None => levels::generate::level(self.seed, number, self.sector(number)),
        }
    }

    fn gauntlet_level(&self, number: u32) -> Level {
        if number.is_multiple_of(LEVELS_IN_A_SECTOR) {
            return self.levels[(number / LEVELS_IN_A_SECTOR) as usize - 1].clone();
        }
        levels::generate::level_at_depth(self.seed, number, number * 3 / 2, self.sector(number))
    }

    fn sector(&self, number: u32) -> Option<Sector> {
        match self.sequel {
            Sequel::Gauntlet => Some(Sector::after(number - 1)),
            // The designed levels stand for the first sector.
            Sequel::Sectors if number > DESIGNED => {
                Some(Sector::after(number - DESIGNED - 1 + LEVELS_IN_A_SECTOR))
            }
            _ => None,
        }
    }

    pub fn has(&self, number: u32) -> bool {
        match self.sequel {
            Sequel::None => number as usize <= self.levels.len(),
            Sequel::Endless | Sequel::Sectors => true,
            Sequel::Gauntlet => number <= GAUNTLET_LEVELS,
        }
    }
}

/// Under the first rules, a hidden brick takes three hits.
fn with_softer_hidden_bricks(level: &Level) -> Level {
    let mut softer = level.clone();
    for (index, brick) in level.wall.bricks() {
        if brick.kind == Kind::Hidden {
            let loot = brick.loot;
            softer.wall.set(
                index,
                Some(Brick {
                    loot,
                    ..Brick::new(Kind::Hidden, 3)
                }),
            );
        }
    }
    softer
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
        if !self.course.name.is_empty() {
            self.current_key = Some(star_key(&level).into());
        }
        self.title = level.title.into();
        level.wall
    }

    pub fn sector(&self) -> Option<Sector> {
        self.course.sector(self.current)
    }

    pub fn rules_version(&self) -> u32 {
        self.course.rules_version
    }

    pub fn finish_level(&mut self) {
        self.last_cleared = self.current;
        self.won = !self.course.has(self.current + 1);
        self.intermission = INTERMISSION;
        self.cleared_key.clone_from(&self.current_key);
    }
}

/// A pack's levels can be played in any order, so each is noted by itself. It is known by its
/// bricks, whatever its file is called.
fn star_key(level: &Level) -> String {
    format!("bricks {:08x}", level.checksum())
}

/// Whether a level, counted from 1, has been cleared. Release 1 noted it by its pack's name.
pub fn has_star(progress: &Progress, pack: &str, number: usize, level: &Level) -> bool {
    progress.contains_key(&star_key(level)) || progress.contains_key(&format!("{pack}/{number}"))
}
