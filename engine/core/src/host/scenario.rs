//! A scenario: a set-up, what each player presses, and the expected end. See `docs/scenarios.md`.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::script::Script;
use super::{CPU_LEVELS, MAX_TICKS, Run, Value, expect, find_game, one_of};
use crate::{Action, Cabinet, Info, Input, Json, MAX_SEATS, Opt, Seat, Setup};

type Table = BTreeMap<String, Spanned<toml::Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    game: Spanned<String>,
    mode: Option<Spanned<String>>,
    #[serde(default)]
    seed: u64,
    ticks: Option<Spanned<u64>>,
    #[serde(default)]
    options: Table,
    #[serde(default)]
    players: Vec<Spanned<Table>>,
    expect: Option<toml::Table>,
}

/// What is wrong with a scenario, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ScenarioError {
    /// Counted from 1.
    pub line: usize,
    /// In a player's words.
    pub cause: String,
}

/// A cause, and the byte of the file that it is about.
type Fault = (usize, String);

/// A scenario that has been read and checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The game.
    pub cabinet: Cabinet,
    /// How it starts.
    pub setup: Setup,
    /// How long it runs, unless the game ends first.
    pub ticks: u32,
    scripts: Vec<Script>,
    expect: Json,
}

impl Scenario {
    /// The largest file that is read.
    pub const MAX_BYTES: u64 = 1 << 20;

    /// Reads a scenario for one of these games.
    pub fn parse(text: &str, games: &[Cabinet]) -> Result<Self, ScenarioError> {
        Self::read(text, games).map_err(|(offset, cause)| ScenarioError {
            line: 1 + text
                .bytes()
                .take(offset)
                .filter(|byte| *byte == b'\n')
                .count(),
            cause,
        })
    }

    fn read(text: &str, games: &[Cabinet]) -> Result<Self, Fault> {
        let file: File = toml::from_str(text).map_err(|error| {
            (
                error.span().map_or(0, |span| span.start),
                error.message().into(),
            )
        })?;
        let cabinet = find_game(games, file.game.get_ref())
            .map_err(|error| (file.game.span().start, error.cause))?;
        let named_mode = file
            .mode
            .as_ref()
            .map_or(("", 0), |mode| (mode.get_ref(), mode.span().start));
        let mode = cabinet
            .info
            .mode(named_mode.0)
            .map_err(|error| (named_mode.1, error.cause))?;

        let mut setup = Setup {
            mode: mode.id.into(),
            seed: file.seed,
            ..Setup::default()
        };
        for (key, value) in &file.options {
            setup
                .options
                .set(mode.options, key, &Value::from_toml(value.get_ref()))
                .map_err(|cause| (value.span().start, cause))?;
        }
        let actions: Vec<_> = cabinet.info.actions_in(mode).collect();
        let players = file
            .players
            .iter()
            .map(|table| read_player(text, table.get_ref(), cabinet.info, &actions));
        let scripts: Vec<Script>;
        (setup.seats, scripts) = players.collect::<Result<_, _>>()?;
        if setup.seats.is_empty() {
            setup.seats.push(Seat::default());
        }
        let setup = Run::new(cabinet, &setup)
            .map_err(|error| (file.place_of(error.option), error.cause))?
            .header()
            .setup;

        let ticks = match &file.ticks {
            None => scripts.iter().map(|script| script.ticks).max().unwrap_or(0),
            Some(ticks) if *ticks.get_ref() <= MAX_TICKS.into() => *ticks.get_ref() as u32,
            Some(ticks) => {
                return Err((
                    ticks.span().start,
                    format!("`ticks` is over the limit of {MAX_TICKS}"),
                ));
            }
        };
        let expect = serde_json::to_value(file.expect.unwrap_or_default())
            .map_err(|error| (0, error.to_string()))?;
        Ok(Self {
            cabinet,
            setup,
            ticks,
            scripts,
            expect,
        })
    }

    /// What the scripts press at a tick.
    pub fn inputs_at(&self, tick: u32) -> [Input; MAX_SEATS] {
        std::array::from_fn(|seat| {
            self.scripts
                .get(seat)
                .map(|script| script.input_at(tick))
                .unwrap_or_default()
        })
    }

    /// A run at the first tick.
    pub fn start(&self) -> Run {
        Run::of_prepared(self.cabinet, &self.setup)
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
        expect::compare("expect", &self.expect, report, &mut differences).map(|()| differences)
    }
}

impl File {
    /// Where an option was set. An error that is about no option is about the players.
    fn place_of(&self, option: Option<(Option<usize>, &str)>) -> usize {
        let value = option.and_then(|(seat, key)| {
            let table = seat.map_or(Some(&self.options), |seat| {
                self.players.get(seat).map(Spanned::get_ref)
            })?;
            table
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(key))
                .map(|(_, value)| value.span())
        });
        value
            .or(self.players.last().map(Spanned::span))
            .map_or(0, |span| span.start)
    }
}

fn read_player(
    text: &str,
    table: &Table,
    info: &Info,
    actions: &[Action],
) -> Result<(Seat, Script), Fault> {
    const CPU: Opt = Opt::number(
        "cpu",
        "",
        [*CPU_LEVELS.start() as u32, *CPU_LEVELS.end() as u32],
        1,
    );
    let (mut seat, mut script) = (Seat::default(), Script::default());
    for (key, spanned) in table {
        let value = Value::from_toml(spanned.get_ref());
        let fault = |cause: String| (spanned.span().start, cause);
        match (key.to_lowercase().as_str(), &value) {
            ("cpu", _) => seat.cpu = CPU.check(&value).map_err(fault)?.to_string().parse().ok(),
            ("name", Value::Text(name)) => seat.name.clone_from(name),
            ("inputs", Value::Text(words)) => {
                script = Script::parse(words, actions).map_err(|(index, cause)| {
                    let source = text[spanned.span()].trim_start_matches(['"', '\'']);
                    let word = source.split_whitespace().nth(index).unwrap_or(source);
                    (word.as_ptr().addr() - text.as_ptr().addr(), cause)
                })?;
            }
            ("name" | "inputs", _) => return Err(fault(format!("`{key}` must be a string"))),
            (key, _) if info.seat_options.iter().any(|opt| opt.key == key) => {
                seat.options
                    .set(info.seat_options, key, &value)
                    .map_err(fault)?;
            }
            _ => {
                let known = ["inputs", "cpu", "name"]
                    .into_iter()
                    .chain(info.seat_options.iter().map(|opt| opt.key));
                return Err(fault(format!(
                    "unknown key `{key}`: expected {}",
                    one_of(known)
                )));
            }
        }
        if seat.cpu.is_some() && script.ticks > 0 {
            return Err(fault("a seat has `cpu` or `inputs`, not both".into()));
        }
    }
    Ok((seat, script))
}
