//! Checking a set-up against what the game declares, and ranking it.

use crate::info::InfoExt;
use crate::options::check::{OptExt, ValuesExt, find_option};
use crate::setup::SEAT_COLOR;
use crate::show::one_of;
use crate::{Info, Mode, Opt, Ranking, Seat, Setup, SetupError};

/// The set-up with everything checked and every default filled in.
pub(super) fn complete(setup: &Setup, info: &Info, best_cpu: u8) -> Result<Setup, SetupError> {
    let mode = info.mode(&setup.mode)?;
    check_seat_count(mode, setup.seats.len())?;
    let options = setup
        .options
        .completed(mode.options)
        .map_err(SetupError::new)?;
    let mut seats = Vec::new();
    for (index, seat) in setup.seats.iter().enumerate() {
        if let Some(level) = seat.cpu
            && !(1..=best_cpu).contains(&level)
        {
            return Err(SetupError::new(format!(
                "a CPU's level is from 1 to {best_cpu}, not {level}, in {}",
                info.id
            )));
        }
        seats.push(complete_seat(seat, index, info).map_err(SetupError::new)?);
    }
    tell_cpus_apart(&mut seats);
    Ok(Setup {
        mode: mode.id.into(),
        seed: setup.seed,
        options,
        seats,
        data: setup.data.clone(),
    })
}

/// Gives a letter to each CPU that has the name of another seat: `CPU 5`, `CPU 5 B`.
pub fn tell_cpus_apart(seats: &mut [Seat]) {
    for index in 0..seats.len() {
        let name = seats[index].name.clone();
        for letter in 'B'..='Z' {
            let has_the_name = |(other, seat): (usize, &Seat)| {
                (other < index || seat.cpu.is_none()) && seat.name == seats[index].name
            };
            if seats[index].cpu.is_none() || !seats.iter().enumerate().any(has_the_name) {
                break;
            }
            seats[index].name = format!("{name} {letter}");
        }
    }
}

/// An option that a command line names.
pub enum NamedOption {
    /// One of the mode's.
    OfMode(Opt),
    /// One that it sets for every seat.
    OfSeats(Opt),
}

impl NamedOption {
    /// The option with this key, in any letter case.
    pub fn find(info: &Info, mode: &Mode, key: &str) -> Result<Self, SetupError> {
        if let Some(opt) = find_option(mode.options, key) {
            return Ok(Self::OfMode(opt));
        }
        find_option(info.seat_options, key)
            .map(Self::OfSeats)
            .ok_or_else(|| {
                let known = one_of(
                    mode.options
                        .iter()
                        .chain(info.seat_options)
                        .map(|opt| opt.key),
                );
                SetupError::new(format!("unknown option `{key}`: expected {known}"))
            })
    }
}

fn check_seat_count(mode: &Mode, count: usize) -> Result<(), SetupError> {
    if (1..=mode.seats).contains(&count) {
        return Ok(());
    }
    let allowed = match mode.seats {
        1 => "1 player".into(),
        most => format!("1 to {most} players"),
    };
    Err(SetupError::new(format!(
        "{} is for {allowed}, not {count}",
        mode.id
    )))
}

fn complete_seat(seat: &Seat, index: usize, info: &Info) -> Result<Seat, String> {
    let name = if !seat.name.is_empty() {
        seat.name.clone()
    } else if let Some(level) = seat.cpu {
        format!("CPU {level}")
    } else {
        format!("PLAYER {}", index + 1)
    };
    let mut known = info.seat_options.to_vec();
    if seat.options.0.contains_key(SEAT_COLOR.key) {
        known.push(SEAT_COLOR);
    }
    Ok(Seat {
        name,
        cpu: seat.cpu,
        options: seat.options.completed(&known)?,
    })
}

/// How the engine ranks a run.
pub trait SetupExt {
    /// Whether it has an option that only puzzles set.
    fn is_puzzle(&self, info: &Info) -> bool;

    /// Whether a person has the first seat, and no puzzle has been set up for them.
    fn is_unaided(&self, info: &Info) -> bool;

    /// The name of the score table that such runs compete in. Puzzles and CPU players have none.
    fn score_table(&self, info: &Info) -> Option<String>;
}

impl SetupExt for Setup {
    fn is_puzzle(&self, info: &Info) -> bool {
        let Ok(mode) = info.mode(&self.mode) else {
            return true;
        };
        let seat_has_puzzle = |seat: &Seat| seat.options.sets_a_puzzle(info.seat_options);
        self.options.sets_a_puzzle(mode.options) || self.seats.iter().any(seat_has_puzzle)
    }

    fn is_unaided(&self, info: &Info) -> bool {
        !self.is_puzzle(info) && self.seats.first().is_some_and(|seat| seat.cpu.is_none())
    }

    fn score_table(&self, info: &Info) -> Option<String> {
        let mode = info.mode(&self.mode).ok()?;
        let has_cpu = self.seats.iter().any(|seat| seat.cpu.is_some());
        if mode.ranking == Ranking::Unranked || has_cpu || !self.is_unaided(info) {
            return None;
        }
        let mut name = format!("{} {}", info.id, mode.id);
        for opt in mode.options {
            // Defaults are left out, so that a table keeps its name when a mode gains an option.
            if self.options.get(*opt) != opt.default_value() {
                name += &format!(" {}={}", opt.key, self.options.get(*opt));
            }
        }
        if self.seats.len() > 1 {
            name += &format!(" players={}", self.seats.len());
        }
        Some(name)
    }
}
