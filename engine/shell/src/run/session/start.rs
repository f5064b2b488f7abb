//! The ways in which a session begins.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Playback, Replay, Run, Timeline, Value};
use afterglow_core::{Files, SetupError};

use super::Session;
use crate::context::Context;
use crate::error::Error;
use crate::roster::Roster;
use crate::run::config::{RunConfig, RunKind};
use crate::run::controls::Controls;
use crate::run::local_play::LocalPlay;
use crate::run::race::Race;
use crate::run::recording::{Claim, Recording};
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
        let mut run = load_run(context, &config, files)?.recorded();
        config.roster.match_seat_count(&run.setup().seats);
        let so_far = Replay::of(&mut run);
        let mut session = Self::with_new_replay(context, config, run, so_far)?;
        if session.is_quick() {
            session.recording.cancel();
        }
        Ok(session)
    }

    /// The people take over where a replay has been played to.
    pub fn practice(
        context: &Context,
        config: RunConfig,
        playback: Playback,
    ) -> Result<Self, Error> {
        let (run, so_far) = playback.into_parts();
        let mut session = Self::with_new_replay(context, config, run.recorded(), so_far)?;
        session.take_over_seats(context);
        Ok(session)
    }

    fn with_new_replay(
        context: &Context,
        config: RunConfig,
        mut run: Run,
        so_far: Replay,
    ) -> Result<Self, Error> {
        config
            .roster
            .connect_outside_bots(context.platform.launcher(), &mut run)?;
        let name = ReplayName::new(
            context.platform.local_time(),
            config.cabinet.info.id,
            config.mode.id,
        );
        let recording = Recording::new(Claim::new(&context.store.disk, name), so_far);
        Ok(Self::new(context, config, run, recording))
    }

    /// Takes up a suspended run where its replay ends.
    pub fn resume(
        context: &Context,
        suspended: Suspended,
        claim: Claim,
        playback: Playback,
    ) -> Result<Self, Error> {
        let (run, replay) = playback.into_parts();
        let run = run.recorded();
        let cabinet = run.cabinet();
        let mut roster = Roster::from_stored(&suspended.players, &run.setup().seats);
        roster.is_party = run.mode().has_check_in() && context.party.has_everyone_in(&roster);
        let mut config = RunConfig::from_setup(cabinet, run.setup(), roster)?;
        if let Some(day) = suspended.table.as_ref().and_then(|table| table.day.clone()) {
            config.seed = Some(run.setup().seed);
            config.kind = RunKind::Daily(day);
        }

        for (key, path) in suspended.files {
            if config
                .options
                .set(config.mode.options, &key, &Value::Text(path))
                .is_ok()
            {
                config.data.clear();
            }
        }
        let mut session = Self::new(context, config, run, Recording::new(claim, replay));
        session.is_new = false;
        session
            .score_keeper
            .compete_in(suspended.table, &session.config, &context.store);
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
        if session.run().outcome().is_none() {
            session.follow_handles(context);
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
        let race = match &config.kind {
            RunKind::Race(replay) => Replay::clone(replay)
                .play(context.games)
                .ok()
                .map(Race::new),
            _ => None,
        };
        let earns_progress = config.kind.earns_progress() && run.setup().is_unaided(info);
        let mut score_keeper = ScoreKeeper::new(earns_progress);
        let table = ScoreKeeper::table_for(&config, run.setup(), &context.store);
        score_keeper.compete_in(table, &config, &context.store);
        Self {
            score_keeper,
            tallies: context.party.tallies(&config.roster),
            is_new: true,
            first_tick: run.tick(),
            early_end: None,
            has_warned_of_limit: false,
            has_concluded: false,
            config,
            timeline: Timeline::new(LocalPlay {
                run,
                controls,
                race,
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
