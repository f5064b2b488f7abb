//! One run from its start to its end, and all that is kept of it on the way.

use afterglow_core::host::Value;
use afterglow_core::host::prelude::*;
use afterglow_core::host::{Command, DrawParams, Replay, Run, Timeline, find_game};
use afterglow_core::{Cabinet, Canvas, Files, Opt, Rect, Seating, SetupError};

use super::config::{RunConfig, RunKind};
use super::controls::Controls;
use super::local_play::LocalPlay;
use super::recording::Recording;
use super::roster::{Driver, Entrant, Roster};
use super::score_keeper::ScoreKeeper;
use crate::context::Context;
use crate::error::Error;
use crate::input::{Event, PadId, Source};
use crate::store::options::SPEED;
use crate::store::{ReplayName, Score, Suspended};

/// The speed at which CPUs finish a match that every person is out of.
const FAST_FORWARD: f32 = 3.0;
/// A fresh seed is below this, and so short enough to read out to a friend.
const SEED_LIMIT: u64 = 1_000_000_000;

pub(crate) struct Session {
    config: RunConfig,
    timeline: Timeline<LocalPlay>,
    recording: Recording,
    score_keeper: ScoreKeeper,
    is_fast_forwarding: bool,
}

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

    pub fn run(&self) -> &Run {
        self.timeline.run()
    }

    pub fn roster(&self) -> &Roster {
        &self.config.roster
    }

    pub fn controls(&self) -> &Controls {
        &self.timeline.source.controls
    }

    pub fn replay_name(&self) -> &ReplayName {
        &self.recording.name
    }

    /// The best score of this run's table when it began.
    pub fn best(&self) -> Option<&Score> {
        self.score_keeper.best.as_ref()
    }

    pub fn event(&mut self, event: Event, time: f32) {
        self.timeline
            .source
            .controls
            .event(event, time, &mut self.config.roster);
    }

    /// Forgets what was pressed while play stood still.
    pub fn settle_controls(&mut self) {
        self.timeline.source.controls.settle();
    }

    /// Makes up for the releases and the lost pads that another screen heard of.
    pub fn catch_up(&mut self, context: &Context) {
        self.timeline
            .source
            .controls
            .catch_up(&mut self.config.roster, &context.devices);
    }

    /// Plays the ticks that are due after this many seconds.
    pub fn update(&mut self, context: &mut Context, seconds: f32) {
        let percent = context.store.settings().general.number(SPEED);
        let is_slower = percent < self.score_keeper.slowest_speed;
        if self.run().outcome().is_none() && (is_slower || !self.recording.has_begun()) {
            log::info!(
                "{} {} is being played",
                self.config.cabinet.info.id,
                self.config.mode.id
            );
            self.score_keeper.slowest_speed = self.score_keeper.slowest_speed.min(percent);
            self.recording.begin();
            self.suspend(context);
        }

        let only_cpus_are_left = self.only_cpus_are_left();
        if only_cpus_are_left && !self.is_fast_forwarding {
            log::info!("only CPUs are left at tick {}", self.run().tick());
            context.toasts.show("Only CPUs are left: fast forward");
        }
        self.is_fast_forwarding = only_cpus_are_left;
        let speed = if only_cpus_are_left {
            FAST_FORWARD
        } else {
            percent as f32 / 100.0
        };
        self.timeline.advance(seconds, speed);

        let LocalPlay { run, controls, .. } = &mut self.timeline.source;
        context.take_feedback(run, |seat| controls.pad_in_use(seat));
        self.recording.update(seconds, run.journal());
        self.score_keeper.store_progress(run, &mut context.store);
        if let Some(notice) = run.take_notice() {
            log::warn!("{notice}");
            context.toasts.show(notice);
        }
    }

    fn only_cpus_are_left(&self) -> bool {
        // An outside bot needs real time to think.
        if self.run().outcome().is_some() || self.roster().has_outside_bot() {
            return false;
        }
        let mut people = self.roster().people().peekable();
        people.peek().is_some() && people.all(|(seat, _)| self.run().game().is_out(seat))
    }

    pub fn is_test(&self) -> bool {
        matches!(self.config.kind, RunKind::Test)
    }

    pub fn has_ghost(&self) -> bool {
        self.timeline.source.ghost.is_some()
    }

    pub fn draw(
        &mut self,
        context: &Context,
        canvas: &mut Canvas,
        area: Rect,
        shows_pointer: bool,
    ) {
        let controls = self.controls();
        let params = DrawParams {
            best: self.best().map(|best| best.score),
            touch: context.devices.touched,
            pointer: if shows_pointer {
                controls.pointer()
            } else {
                None
            },
            prompts: Some(controls),
            ..context.draw_params()
        };
        self.timeline.draw(canvas, area, params);
        self.timeline.source.controls.set_regions(canvas.regions());
    }

    pub fn draw_ghost(&self, context: &Context, canvas: &mut Canvas, area: Rect) {
        if let Some(ghost) = &self.timeline.source.ghost {
            let params = DrawParams {
                blend: self.timeline.blend(),
                ..context.draw_params()
            };
            canvas.viewport(area, |canvas| ghost.run.draw(canvas, &params));
        }
    }

    /// Changes one of the mode's options in the middle of the run.
    pub fn set_option(&mut self, opt: Opt, value: Value) {
        self.command(Command::Set {
            seat: None,
            key: opt.key.into(),
            value,
        });
    }

    /// Returns whether the game took the command.
    fn command(&mut self, command: Command) -> bool {
        let result = self.timeline.source.run.command(command);
        result
            .inspect_err(|cause| log::warn!("the run refused a change: {cause}"))
            .is_ok()
    }

    /// Puts the people's own names on seats that were somebody else's in the replay.
    fn take_over_seats(&mut self, context: &Context) {
        self.follow_seat_count(context);
        for (index, entrant) in self.config.roster.entrants.clone().iter().enumerate() {
            if entrant.source().is_some() {
                let name = entrant.profile().unwrap_or_default().into();
                self.command(Command::Reseat {
                    seat: index as u8,
                    name,
                    cpu: None,
                });
            }
        }
        self.follow_settings(context);
    }

    /// Gives the run as many seats as the roster has. If the game refuses, the roster gives way.
    fn follow_seat_count(&mut self, context: &Context) {
        let seats = self
            .roster()
            .to_seats(self.config.cabinet.info, context.store.settings());
        for _ in seats.len()..self.run().setup().seats.len() {
            self.command(Command::Leave);
        }
        for seat in seats.into_iter().skip(self.run().setup().seats.len()) {
            self.command(Command::Join(seat));
        }
        self.config
            .roster
            .match_seat_count(&self.timeline.run().setup().seats);
    }

    /// Takes in whatever the players have changed in their bindings and handling.
    pub fn follow_settings(&mut self, context: &Context) {
        let info = self.config.cabinet.info;
        let settings = context.store.settings();
        self.timeline
            .source
            .controls
            .rebind(&self.config.roster, settings, &context.devices);
        if self.run().outcome().is_some() {
            return;
        }
        for (index, seat) in self.roster().to_seats(info, settings).iter().enumerate() {
            for opt in info.handling_options() {
                let value = seat.options.get(opt);
                if seat.cpu.is_none() && self.run().setup().seats[index].options.get(opt) != value {
                    self.command(Command::Set {
                        seat: Some(index as u8),
                        key: opt.key.into(),
                        value,
                    });
                }
            }
        }
    }

    /// Whether a second player could join now.
    pub fn has_room(&self) -> bool {
        self.config.mode.seating == Seating::DropIn
            && self.roster().entrants.len() == 1
            && self.run().outcome().is_none()
    }

    /// Seats a second player: on the pad that asked, or else on whatever is free.
    pub fn join(&mut self, context: &mut Context, asking: Option<PadId>) {
        let own_pad = self.controls().pad_in_use(0);
        let other_pad =
            own_pad.and_then(|own| context.devices.pads.iter().copied().find(|pad| *pad != own));
        let (first, second, notice) = match (asking.or(other_pad), own_pad) {
            (Some(pad), _) => (None, Source::Pad(pad), "Player 2 has joined on a pad"),
            (None, Some(own)) => (
                Some(Source::Pad(own)),
                Source::Keys,
                "Player 2 has the keyboard",
            ),
            (None, None) => (
                Some(Source::Wasd),
                Source::Arrows,
                "Player 2 has the arrows and Enter",
            ),
        };
        self.config.roster.entrants.push(Entrant::guest(second));
        self.follow_seat_count(context);
        if self.roster().entrants.len() == 1 {
            return;
        }
        if let Some(source) = first {
            self.move_seat(context, 0, source);
        }
        self.move_seat(context, 1, second);
        context.toasts.show(notice);
        // Two players are another contest, even if one of them leaves again.
        let table = self.config.score_table(self.run().setup());
        self.score_keeper.change_table(table, &context.store);
        self.seats_changed(context);
    }

    /// Sends the second player away, and gives the first every device again.
    pub fn leave(&mut self, context: &mut Context) {
        self.config.roster.entrants.truncate(1);
        self.follow_seat_count(context);
        self.move_seat(context, 0, Source::Any);
        self.seats_changed(context);
    }

    fn move_seat(&mut self, context: &Context, seat: usize, source: Source) {
        self.config.roster.entrants[seat].set_source(source);
        self.timeline
            .source
            .controls
            .reset_seat(seat, source, &context.devices);
    }

    fn seats_changed(&mut self, context: &mut Context) {
        log::info!("the run now has {} players", self.roster().entrants.len());
        self.follow_settings(context);
        self.save_replay();
        self.suspend(context);
    }

    /// Neither practice nor a run of CPUs alone may push a real run out of Continue.
    pub fn can_be_continued(&self) -> bool {
        self.config.kind.counts()
            && self.roster().people().next().is_some()
            && self.recording.has_begun()
    }

    /// Notes the run for Continue.
    fn suspend(&self, context: &mut Context) {
        if !self.can_be_continued() {
            return;
        }
        let suspended = Suspended {
            game: self.config.cabinet.info.id.into(),
            mode: self.config.mode.id.into(),
            replay: self.recording.name.clone(),
            players: self.roster().to_stored(),
            table: self.score_keeper.table.clone(),
            speed: self.score_keeper.slowest_speed,
        };
        context
            .store
            .change_state(move |state| state.suspend(suspended.clone()));
    }

    /// Takes the run out of Continue. Its replay stays.
    pub fn give_up(&self, context: &mut Context) {
        let replay = self.recording.name.clone();
        context.store.change_state(move |state| state.end(&replay));
    }

    /// Stores what a finished run has earned, and returns its place in its score table.
    pub fn conclude(&mut self, context: &mut Context) -> Option<usize> {
        let outcome = self.run().outcome()?;
        log::info!(
            "the run ended at tick {}: {}",
            self.run().tick(),
            outcome.headline
        );
        self.save_replay();
        let mut place = None;
        if self.config.kind.counts() {
            place = self.score_keeper.store_result(
                self.run(),
                self.roster(),
                &self.recording.name,
                &mut context.store,
            );
        }
        self.give_up(context);
        place
    }

    /// Another run with the same players on the same devices.
    pub fn next_config(&self, context: &Context) -> RunConfig {
        let mut config = self.config.clone();
        if matches!(config.kind, RunKind::Practice(_)) {
            return config;
        }
        config.roster.drop_seats_from_game();
        if self.run().outcome().is_some() {
            let mut setup = config.to_setup(context.store.settings());
            self.run().game().rematch(&mut setup);
            config.adopt(setup);
        }
        config
    }

    /// Brings the replay's file up to this tick.
    pub fn save_replay(&mut self) {
        self.recording.write(self.timeline.source.run.journal());
    }

    /// Ends the replay's file, with a checksum of where the run stands.
    pub fn close_replay(&mut self) {
        let run = &mut self.timeline.source.run;
        if run.outcome().is_none() {
            run.record_checksum();
        }
        self.recording.close(run.journal());
    }
}

impl Drop for Session {
    /// It takes no checksum, because after a panic the game may be half-way through a tick.
    fn drop(&mut self) {
        self.recording.close(self.timeline.source.run.journal());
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
