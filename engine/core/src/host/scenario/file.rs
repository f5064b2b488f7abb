//! The keys of a scenario file, each checked with its place in the text.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::script::Script;
use crate::constants::MAX_TICKS;
use crate::host::cabinet::{Cabinet, find_game};
use crate::info::InfoExt;
use crate::options::Value;
use crate::options::check::ValuesExt;
use crate::show::one_of;
use crate::{Action, Info, Json, Mode, Opt, Seat, Setup, SetupError};

type Table = BTreeMap<String, Spanned<toml::Value>>;

/// A cause, and the byte of the file that it is about.
pub(super) struct Fault {
    pub offset: usize,
    pub cause: String,
}

impl Fault {
    fn at<T>(value: &Spanned<T>, cause: impl ToString) -> Self {
        Self {
            offset: value.span().start,
            cause: cause.to_string(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScenarioFile {
    game: Spanned<String>,
    mode: Option<Spanned<String>>,
    #[serde(default)]
    seed: u64,
    ticks: Option<Spanned<u64>>,
    rules_version: Option<Spanned<u32>>,
    #[serde(default)]
    options: Table,
    #[serde(default)]
    players: Vec<Spanned<Table>>,
    expect: Option<toml::Table>,
}

impl ScenarioFile {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        toml::from_str(text).map_err(|error| Fault {
            offset: error.span().map_or(0, |span| span.start),
            cause: error.message().into(),
        })
    }

    pub fn game(&self, games: &[Cabinet]) -> Result<Cabinet, Fault> {
        find_game(games, self.game.get_ref()).map_err(|error| Fault::at(&self.game, error))
    }

    fn mode(&self, info: &Info) -> Result<&'static Mode, Fault> {
        match &self.mode {
            Some(id) => info
                .mode(id.get_ref())
                .map_err(|error| Fault::at(id, error)),
            None => info.mode("").map_err(|error| Fault::at(&self.game, error)),
        }
    }

    pub fn rules_version(&self, info: &Info) -> Result<u32, Fault> {
        let newest = info.rules_version;
        let Some(version) = &self.rules_version else {
            return Ok(newest);
        };
        let found = *version.get_ref();
        if !(1..=newest).contains(&found) {
            let cause = format!(
                "{} has no rules version {found}: its newest is {newest}",
                info.id
            );
            return Err(Fault::at(version, cause));
        }
        Ok(found)
    }

    pub fn ticks(&self) -> Result<Option<u32>, Fault> {
        let Some(ticks) = &self.ticks else {
            return Ok(None);
        };
        if *ticks.get_ref() > MAX_TICKS.into() {
            return Err(Fault::at(
                ticks,
                format!("`ticks` is over the limit of {MAX_TICKS}"),
            ));
        }
        Ok(Some(*ticks.get_ref() as u32))
    }

    pub fn expect(self) -> Result<Json, Fault> {
        serde_json::to_value(self.expect.unwrap_or_default()).map_err(|error| Fault {
            offset: 0,
            cause: error.to_string(),
        })
    }

    pub fn setup_and_scripts(
        &self,
        text: &str,
        cabinet: Cabinet,
    ) -> Result<(Setup, Vec<Script>), Fault> {
        let info = cabinet.info;
        let mode = self.mode(info)?;
        let mut setup = Setup {
            mode: mode.id.into(),
            seed: self.seed,
            ..Setup::default()
        };
        for (key, value) in &self.options {
            let set = setup
                .options
                .set(mode.options, key, &Value::from_toml(value.get_ref()));
            set.map_err(|cause| Fault::at(value, cause))?;
        }

        let actions = info.actions_in(mode);
        let mut scripts = Vec::new();
        for table in &self.players {
            let (seat, script) = read_player(text, table.get_ref(), cabinet, &actions)?;
            setup.seats.push(seat);
            scripts.push(script);
        }
        if setup.seats.is_empty() {
            setup.seats.push(Seat::default());
        }
        Ok((setup, scripts))
    }

    /// Finds where the option at fault was set. An error about no option is about the players.
    pub fn locate(&self, error: SetupError) -> Fault {
        let option = error.option.and_then(|(seat, key)| self.option(seat, key));
        let span = option
            .map(Spanned::span)
            .or(self.players.last().map(Spanned::span));
        Fault {
            offset: span.map_or(0, |span| span.start),
            cause: error.cause,
        }
    }

    fn option(&self, seat: Option<usize>, key: &str) -> Option<&Spanned<toml::Value>> {
        let table = match seat {
            Some(seat) => self.players.get(seat)?.get_ref(),
            None => &self.options,
        };
        let (_, value) = table
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        Some(value)
    }
}

fn read_player(
    text: &str,
    table: &Table,
    cabinet: Cabinet,
    actions: &[Action],
) -> Result<(Seat, Script), Fault> {
    let info = cabinet.info;
    let mut seat = Seat::default();
    let mut script = Script::default();
    for (key, spanned) in table {
        let value = Value::from_toml(spanned.get_ref());
        let fault = |cause: String| Fault::at(spanned, cause);
        match (key.to_lowercase().as_str(), &value) {
            ("cpu", _) => seat.cpu = Some(cpu_level(&value, cabinet.best_cpu).map_err(fault)?),
            ("name", Value::Text(name)) => seat.name.clone_from(name),
            ("inputs", Value::Text(words)) => {
                script = Script::parse(words, actions).map_err(|(index, cause)| Fault {
                    offset: offset_of_word(text, spanned, index),
                    cause,
                })?;
            }
            ("name" | "inputs", _) => return Err(fault(format!("`{key}` must be a string"))),
            (key, _) if info.seat_options.iter().any(|opt| opt.key == key) => {
                seat.options
                    .set(info.seat_options, key, &value)
                    .map_err(fault)?;
            }
            _ => {
                let options = info.seat_options.iter().map(|opt| opt.key);
                let known = one_of(["inputs", "cpu", "name"].into_iter().chain(options));
                return Err(fault(format!("unknown key `{key}`: expected {known}")));
            }
        }
        if seat.cpu.is_some() && script.ticks > 0 {
            return Err(fault("a seat has `cpu` or `inputs`, not both".into()));
        }
    }
    Ok((seat, script))
}

/// Reads a level as a numbered option would be read, so that its errors sound the same.
fn cpu_level(value: &Value, best: u8) -> Result<u8, String> {
    let cpu = Opt::number("cpu", "", [1, best.into()], 1);
    let mut values = crate::Values::default();
    values.set(&[cpu], cpu.key, value)?;
    Ok(values.number(cpu) as u8)
}

/// Where one word of a string stands in the file, since a script may run over many lines.
fn offset_of_word(text: &str, string: &Spanned<toml::Value>, index: usize) -> usize {
    let words = text[string.span()].trim_start_matches(['"', '\'']);
    let word = words.split_whitespace().nth(index).unwrap_or(words);
    word.as_ptr().addr() - text.as_ptr().addr()
}
