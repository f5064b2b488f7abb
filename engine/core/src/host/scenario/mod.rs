//! A scenario: a set-up, what each player presses, and the expected end. See `docs/scenarios.md`.

mod expect;
mod file;
mod script;

use super::cabinet::Cabinet;
use super::run::{Run, load_setup};
use crate::input::Inputs;
use crate::{Files, Json, MemoryFiles, Progress, Setup};
use file::{Fault, ScenarioFile};
use script::Script;

/// What is wrong with a scenario, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ScenarioError {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// The cause, in a player's words.
    pub cause: String,
}

/// A scenario that has been read and checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The game.
    pub cabinet: Cabinet,
    /// How it starts.
    pub setup: Setup,
    /// The version of the rules that it is played under.
    pub rules_version: u32,
    /// How long it runs, unless the game ends first.
    pub ticks: u32,
    scripts: Vec<Script>,
    expect: Json,
}

impl Scenario {
    /// The largest file that is read.
    pub const MAX_BYTES: u64 = 1 << 20;

    /// Reads a scenario that names no file, for one of these games.
    pub fn parse(text: &str, games: &[Cabinet]) -> Result<Self, ScenarioError> {
        Self::load(text, games, &MemoryFiles::default())
    }

    /// Reads a scenario for one of these games, and any file that its options name.
    pub fn load(text: &str, games: &[Cabinet], files: &dyn Files) -> Result<Self, ScenarioError> {
        Self::read(text, games, files).map_err(|fault| {
            let before = text.bytes().take(fault.offset);
            ScenarioError {
                line: 1 + before.filter(|byte| *byte == b'\n').count(),
                cause: fault.cause,
            }
        })
    }

    fn read(text: &str, games: &[Cabinet], files: &dyn Files) -> Result<Self, Fault> {
        let file = ScenarioFile::parse(text)?;
        let cabinet = file.game(games)?;
        let rules_version = file.rules_version(cabinet.info)?;
        let (setup, scripts) = file.setup_and_scripts(text, cabinet)?;

        // Only the game knows whether it can start so, and `start` must not fail later.
        let setup = load_setup(cabinet, &setup, &Progress::new(), files);
        let setup = setup.map_err(|error| file.locate(error))?;
        Run::with_rules(cabinet, &setup, rules_version).map_err(|error| file.locate(error))?;

        let longest_script = scripts.iter().map(|script| script.ticks).max();
        Ok(Self {
            cabinet,
            setup,
            rules_version,
            ticks: file.ticks()?.or(longest_script).unwrap_or(0),
            scripts,
            expect: file.expect()?,
        })
    }

    /// What the scripts press at a tick.
    pub fn inputs_at(&self, tick: u32) -> Inputs {
        let mut inputs = Inputs::default();
        for (input, script) in inputs.iter_mut().zip(&self.scripts) {
            *input = script.input_at(tick);
        }
        inputs
    }

    /// A run at the first tick.
    pub fn start(&self) -> Run {
        Run::with_rules(self.cabinet, &self.setup, self.rules_version)
            .expect("the set-up started when the scenario was read")
    }

    /// Whether a run of this scenario has reached its end.
    pub fn is_finished(&self, run: &Run) -> bool {
        run.tick() >= self.ticks || run.outcome().is_some()
    }

    /// Plays a run of this scenario to its end.
    pub fn finish(&self, run: &mut Run) {
        while !self.is_finished(run) {
            run.step(self.inputs_at(run.tick()));
        }
    }

    /// How an end state differs from `expect`. It is an error to expect a key that no end state has.
    pub fn differences(&self, report: &Json) -> Result<Vec<String>, String> {
        let mut differences = Vec::new();
        expect::compare("expect", &self.expect, report, &mut differences)?;
        Ok(differences)
    }
}
