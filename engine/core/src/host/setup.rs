//! Checking a set-up against what the game declares.

use super::CPU_LEVELS;
use crate::{Cabinet, Info, Mode, Progress, Ranking, Seat, Setup, SetupError};

/// A list for an error message: `a, b or c`.
pub fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let words: Vec<_> = words.into_iter().collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// The game with this id, in any letter case.
pub fn find_game(games: &[Cabinet], id: &str) -> Result<Cabinet, SetupError> {
    games
        .iter()
        .copied()
        .find(|game| game.info.id.eq_ignore_ascii_case(id))
        .ok_or_else(|| {
            SetupError::new(format!(
                "unknown game `{id}`: expected {}",
                one_of(games.iter().map(|game| game.info.id))
            ))
        })
}

#[doc(hidden)]
impl Info {
    /// The mode with this id, in any letter case. No id means the default.
    pub fn mode(&self, id: &str) -> Result<&'static Mode, SetupError> {
        let modes = self.modes;
        modes
            .iter()
            .find(|mode| id.is_empty() || mode.id.eq_ignore_ascii_case(id))
            .ok_or_else(|| {
                let known = one_of(modes.iter().map(|mode| mode.id));
                SetupError::new(format!("{} has no mode `{id}`: expected {known}", self.id))
            })
    }
}

#[doc(hidden)]
impl Seat {
    pub fn cpu(level: u8) -> Self {
        Self {
            cpu: Some(level),
            ..Self::default()
        }
    }
}

#[doc(hidden)]
impl Setup {
    /// The set-up with everything checked and every default filled in.
    pub(crate) fn completed(&self, info: &Info) -> Result<Self, SetupError> {
        let mode = info.mode(&self.mode)?;
        if !(1..=mode.seats).contains(&self.seats.len()) {
            let most = if mode.seats == 1 {
                "1 player".into()
            } else {
                format!("1 to {} players", mode.seats)
            };
            return Err(SetupError::new(format!(
                "{} is for {most}, not {}",
                mode.id,
                self.seats.len()
            )));
        }
        let seats = self.seats.iter().enumerate().map(|(index, seat)| {
            let name = match seat.cpu {
                Some(level) if !CPU_LEVELS.contains(&level) => {
                    Err(format!("a CPU's level is from 1 to 10, not {level}"))?
                }
                _ if !seat.name.is_empty() => seat.name.clone(),
                Some(level) => format!("CPU {level}"),
                None => format!("PLAYER {}", index + 1),
            };
            Ok(Seat {
                name,
                cpu: seat.cpu,
                options: seat.options.completed(info.seat_options)?,
            })
        });
        Ok(Self {
            mode: mode.id.into(),
            seed: self.seed,
            data: self.data.clone(),
            options: self
                .options
                .completed(mode.options)
                .map_err(SetupError::new)?,
            seats: seats
                .collect::<Result<_, String>>()
                .map_err(SetupError::new)?,
        })
    }

    /// The same, once the game has readied it for a new run.
    pub(crate) fn prepared(
        &self,
        cabinet: Cabinet,
        progress: &Progress,
    ) -> Result<Self, SetupError> {
        let mut setup = self.completed(cabinet.info)?;
        (cabinet.prepare)(&mut setup, progress)?;
        setup.completed(cabinet.info)
    }

    /// Whether a person has the first seat, and no puzzle has been set up for them.
    pub fn is_unaided(&self, info: &Info) -> bool {
        info.mode(&self.mode)
            .is_ok_and(|mode| !self.options.sets_a_puzzle(mode.options))
            && self.seats.first().is_some_and(|seat| seat.cpu.is_none())
            && !self
                .seats
                .iter()
                .any(|seat| seat.options.sets_a_puzzle(info.seat_options))
    }

    /// The name of the score table that such runs compete in. Puzzles and CPU players have none.
    pub fn score_table(&self, info: &Info) -> Option<String> {
        let mode = info
            .mode(&self.mode)
            .ok()
            .filter(|mode| mode.ranking != Ranking::Unranked)?;
        if !self.is_unaided(info) || self.seats.iter().any(|seat| seat.cpu.is_some()) {
            return None;
        }
        // Defaults are left out, so that a table keeps its name when a mode gains an option.
        let changed = mode
            .options
            .iter()
            .filter(|opt| self.options.get(**opt) != opt.default_value());
        let options: String = changed
            .map(|opt| format!(" {}={}", opt.key, self.options.get(*opt)))
            .collect();
        let players = if self.seats.len() > 1 {
            format!(" players={}", self.seats.len())
        } else {
            String::new()
        };
        Some(format!("{} {}{options}{players}", info.id, mode.id))
    }
}
