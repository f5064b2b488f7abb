//! What the menus and the command line decide before a run.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{CPU_LEVELS, Command, Entry, Replay, Run, Scenario, Value};
use afterglow_core::{Cabinet, Mode, Seat, Setup, SetupError};

use crate::context::Context;
use crate::controls::Player;
use crate::store::{ReplayName, read_replay};
use crate::{Controller, Error};

/// In the name of a daily run's score table, what comes before the date.
pub(crate) const DAILY: &str = " daily=";

/// All that is needed to start a run, and to start it again.
#[derive(Clone)]
pub(crate) struct Plan {
    pub cabinet: Cabinet,
    pub setup: Setup,
    pub players: Vec<Player>,
    /// Without one, each run has its own.
    pub seed: Option<u64>,
    /// Options of every seat that stand over the players' own.
    pub seat_overrides: Vec<(String, Value)>,
    /// What is played before the players take over. Such a run enters no score table.
    pub prelude: Option<Replay>,
    /// What the name of its score table ends with, if it is a daily run.
    pub day: String,
    /// A run that is played beside it.
    pub rival: Option<Replay>,
}

impl Plan {
    pub fn new(cabinet: Cabinet, setup: Setup, players: Vec<Player>) -> Self {
        Self {
            cabinet,
            setup,
            players,
            seed: None,
            seat_overrides: Vec::new(),
            prelude: None,
            day: String::new(),
            rival: None,
        }
    }

    /// With today's seed, which is the date in UTC.
    pub fn daily(self) -> Self {
        let today = jiff::tz::Offset::UTC
            .to_datetime(jiff::Timestamp::now())
            .date()
            .to_string();
        Self {
            seed: today.replace('-', "").parse().ok(),
            day: format!("{DAILY}{today}"),
            ..self
        }
    }

    /// With the seed of an earlier run, and that run beside it.
    pub fn racing(self, context: &Context, name: &ReplayName) -> Result<Self, Error> {
        let replay = read_replay(&name.path(&context.store.folder))?;
        Ok(Self {
            seed: Some(replay.header.setup.seed),
            rival: Some(replay),
            ..self
        })
    }

    pub fn score_table(&self, setup: &Setup) -> Option<String> {
        setup
            .score_table(self.cabinet.info)
            .filter(|_| self.prelude.is_none())
            .map(|table| table + &self.day)
    }

    /// One person on any device, with the options that were last chosen.
    pub fn solo(context: &Context, cabinet: Cabinet, mode: &Mode) -> Self {
        let settings = &context.store.settings;
        let setup = Setup {
            mode: mode.id.into(),
            options: settings.options_of(cabinet.info, mode),
            ..Setup::default()
        };
        let mut plan = Self::new(cabinet, setup, Vec::new());
        plan.seat(
            context,
            [(
                Player {
                    profile: settings.player.clone(),
                    ..Player::guest(Controller::Any)
                },
                Seat::default(),
            )],
        );
        plan
    }

    /// Carries on from the end of a replay, as practice. If CPUs have every seat, a person takes the first.
    pub fn after(context: &Context, cabinet: Cabinet, prelude: Replay) -> Self {
        let (mut setup, mut people) = (prelude.header.setup.clone(), 0);
        for entry in &prelude.entries {
            match entry {
                Entry::Command(Command::Join(seat)) => setup.seats.push(seat.clone()),
                Entry::Command(Command::Leave) => _ = setup.seats.pop(),
                _ => {}
            }
        }
        if setup.seats.iter().all(|seat| seat.cpu.is_some()) {
            setup
                .seats
                .first_mut()
                .into_iter()
                .for_each(|seat| seat.cpu = None);
        }
        let mut player = |seat: &Seat| {
            people += usize::from(seat.cpu.is_none());
            match (seat.cpu, people) {
                (Some(_), _) => Player::guest(Controller::Cpu),
                (None, 1) => Player {
                    profile: context.store.settings.player.clone(),
                    ..Player::guest(Controller::Any)
                },
                (None, _) => Player::guest(Controller::Spare),
            }
        };
        let players = setup.seats.iter().map(&mut player).collect();
        Self {
            prelude: Some(prelude),
            ..Self::new(cabinet, setup, players)
        }
    }

    pub fn after_scenario(context: &Context, scenario: &Scenario) -> Self {
        let mut run = scenario.start().recorded();
        scenario.finish(&mut run);
        Self::after(context, scenario.cabinet, Replay::of(&mut run))
    }

    /// Fills the seats, giving each person their own name and handling.
    pub fn seat(&mut self, context: &Context, seats: impl IntoIterator<Item = (Player, Seat)>) {
        (self.players, self.setup.seats) = seats.into_iter().unzip();
        for (player, seat) in self
            .players
            .iter()
            .zip(&mut self.setup.seats)
            .filter(|(_, seat)| seat.cpu.is_none())
        {
            let profile = context.store.settings.profile(player.profile.as_deref());
            seat.name.clone_from(&profile.handle);
            profile.apply_handling(self.cabinet.info, &mut seat.options);
        }
    }

    /// A run that stands where the players take it up, and the replay of how it got there.
    pub fn start(&self, context: &Context) -> Result<(Run, Replay), SetupError> {
        if let Some(prelude) = &self.prelude {
            return Ok((
                play_through(prelude.clone(), self.cabinet)?,
                prelude.clone(),
            ));
        }
        // Short enough to read out to a friend.
        let fresh =
            || std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000_000;
        let mut setup = Setup {
            seed: self.seed.unwrap_or_else(fresh),
            ..self.setup.clone()
        };
        for seat in &mut setup.seats {
            for (key, value) in &self.seat_overrides {
                seat.options
                    .set(self.cabinet.info.seat_options, key, value)
                    .map_err(SetupError::new)?;
            }
        }
        let progress = context
            .store
            .scores()
            .progress_in(self.cabinet.info, &setup.mode);
        let run = Run::load(
            self.cabinet,
            &setup,
            progress,
            &afterglow_core::MemoryFiles::default(),
        )?
        .recorded();
        let header = run.header();
        Ok((
            run,
            Replay {
                header,
                entries: Vec::new(),
                torn: false,
            },
        ))
    }
}

pub(crate) fn play_through(replay: Replay, cabinet: Cabinet) -> Result<Run, SetupError> {
    let played = replay
        .play(&[cabinet])
        .and_then(|mut playback| playback.play_to(u32::MAX).map(|()| playback.run));
    let mut run = played
        .map_err(|cause| SetupError::new(cause.to_string()))?
        .recorded();
    run.take_tones().for_each(drop);
    run.take_rumbles();
    Ok(run)
}

/// The seat of an outside bot. It is the best CPU's, which takes over if the run is continued.
pub(crate) fn outside_seat(name: &str) -> Seat {
    Seat {
        name: name.into(),
        ..Seat::cpu(*CPU_LEVELS.end())
    }
}
