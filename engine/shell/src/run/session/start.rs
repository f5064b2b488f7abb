//! The ways in which a session begins.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Replay, Run, Timeline, find_game};
use afterglow_core::{Cabinet, Files, SetupError};

use super::Session;
use crate::context::Context;
use crate::error::Error;
use crate::run::config::{RunConfig, RunKind};
use crate::run::controls::Controls;
use crate::run::local_play::LocalPlay;
use crate::run::recording::Recording;
use crate::run::roster::{Driver, Roster};
use crate::run::score_keeper::ScoreKeeper;
use crate::store::{ReplayName, Suspended};

/// A fresh seed is below this, and so short enough to read out to a friend.
const SEED_LIMIT: u64 = 1_000_000_000;

impl Session {
    /// `files` holds whatever the options name.
    pub fn start(
        context: &Context,
        mut config: RunConfig,
        files: &dyn Files,
    ) -> Result<Self, Error> {
        let (mut run, so_far) = match &config.kind {
            RunKind::Practice(replay) => {
                (play_through(replay, config.cabinet)?, Replay::clone(replay))
            }
            _ => {
                let mut run = load_run(context, &config, files)?.recorded();
                config.roster.match_seat_count(&run.setup().seats);
                let so_far = Replay::of(&mut run);
                (run, so_far)
            }
        };
        connect_outside_bots(context, &config.roster, &mut run)?;

        let name = ReplayName::new(
            context.platform.local_time(),
            config.cabinet.info.id,
            config.mode.id,
        );
        let recording = Recording::new(context.store.disk.clone(), name, so_far);
        let mut session = Self::new(context, config, run, recording);
        match session.config.kind {
            RunKind::Practice(_) => session.take_over_seats(context),
            RunKind::Test => session.recording.cancel(),
            _ => {}
        }
        Ok(session)
    }

    /// Takes up a suspended run where its replay ends.
    pub fn resume(context: &Context, suspended: Suspended, replay: Replay) -> Result<Self, Error> {
        let cabinet = find_game(context.games, &replay.header.game)?;
        let run = play_through(&replay, cabinet)
            .map_err(|cause| Error::file(suspended.replay.path(), cause))?;
        let roster = Roster::from_stored(&suspended.players, &run.setup().seats);
        let mut config = RunConfig::from_setup(cabinet, run.setup(), roster)?;
        if let Some(day) = suspended.table.as_ref().and_then(|table| table.day.clone()) {
            config.seed = Some(run.setup().seed);
            config.kind = RunKind::Daily(day);
        }

        let recording = Recording::new(context.store.disk.clone(), suspended.replay, replay);
        let mut session = Self::new(context, config, run, recording);
        session.score_keeper.best = context
            .store
            .scores()
            .best(suspended.table.as_ref())
            .cloned();
        session.score_keeper.table = suspended.table;
        session.score_keeper.slowest_speed = suspended.speed;
        // Who held which pad is not stored, so with several each player claims a seat by a press.
        if context.devices.pads.len() > 1 && session.roster().people().count() > 1 {
            for pad in &context.devices.pads {
                session
                    .timeline
                    .source
                    .controls
                    .pad_lost(*pad, &mut session.config.roster);
            }
        }
        session.follow_settings(context);
        Ok(session)
    }

    fn new(context: &Context, mut config: RunConfig, run: Run, recording: Recording) -> Self {
        let info = config.cabinet.info;
        log::info!(
            "{} {} stands at tick {} with seed {}",
            info.id,
            config.mode.id,
            run.tick(),
            run.setup().seed
        );
        let controls = Controls::new(
            info,
            config.mode,
            &mut config.roster,
            context.store.settings(),
            &context.devices,
        );
        let ghost = match &config.kind {
            RunKind::Race(replay) => Replay::clone(replay).play(context.games).ok(),
            _ => None,
        };
        let earns_progress = config.kind.counts() && run.setup().is_unaided(info);
        Self {
            score_keeper: ScoreKeeper::new(
                config.score_table(run.setup()),
                earns_progress,
                &context.store,
            ),
            config,
            timeline: Timeline::new(LocalPlay {
                run,
                controls,
                ghost,
            }),
            recording,
            is_fast_forwarding: false,
        }
    }
}

fn load_run(context: &Context, config: &RunConfig, files: &dyn Files) -> Result<Run, SetupError> {
    let mut setup = config.to_setup(context.store.settings());
    if config.seed.is_none() {
        setup.seed = context.platform.random_seed() % SEED_LIMIT;
    }
    let progress = context
        .store
        .scores()
        .progress_in(config.cabinet.info, config.mode.id);
    Run::load(config.cabinet, &setup, progress, files)
}

/// A run that stands at the end of a replay, and records from there.
fn play_through(replay: &Replay, cabinet: Cabinet) -> Result<Run, SetupError> {
    let played = replay.clone().play(&[cabinet]).and_then(|mut playback| {
        playback.play_to(u32::MAX)?;
        Ok(playback.run)
    });
    let mut run = played
        .map_err(|cause| SetupError::new(cause.to_string()))?
        .recorded();
    // Its last sounds and rumbles belong to the past.
    drop(run.take_tones());
    run.take_rumbles();
    Ok(run)
}

fn connect_outside_bots(
    context: &Context,
    roster: &Roster,
    run: &mut Run,
) -> Result<(), SetupError> {
    for (seat, entrant) in roster.entrants.iter().enumerate() {
        if let Driver::Program { command, .. } = &entrant.driver {
            let Some(launcher) = context.platform.launcher() else {
                return Err(SetupError::new("outside bots cannot be started here"));
            };
            run.connect_bot(seat, command, launcher)?;
        }
    }
    Ok(())
}
