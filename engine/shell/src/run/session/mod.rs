//! One run from its start to its end, and all that is kept of it on the way.

mod seats;
mod start;

use afterglow_core::host::Value;
use afterglow_core::host::prelude::*;
use afterglow_core::host::{Command, DrawParams, Run, Timeline};
use afterglow_core::{Canvas, Files, Opt, Rect};

use super::config::{RunConfig, RunKind};
use super::controls::Controls;
use super::local_play::LocalPlay;
use super::recording::Recording;
use super::roster::Roster;
use super::score_keeper::ScoreKeeper;
use crate::context::Context;
use crate::input::Event;
use crate::store::options::SPEED;
use crate::store::{ReplayName, Score, Suspended};

/// The speed at which CPUs finish a match that every person is out of.
const FAST_FORWARD: f32 = 3.0;

pub(crate) struct Session {
    config: RunConfig,
    timeline: Timeline<LocalPlay>,
    recording: Recording,
    score_keeper: ScoreKeeper,
    is_fast_forwarding: bool,
}

impl Session {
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
