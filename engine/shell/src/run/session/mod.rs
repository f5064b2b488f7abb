//! One run from its start to its end, and all that is kept of it on the way.

mod keeping;
mod lost_pads;
mod seats;
mod start;

use afterglow_core::host::prelude::*;
use afterglow_core::host::{CPU_LEVELS, Command, DrawParams, Run, Timeline, Value};
use afterglow_core::{Canvas, MAX_SEATS, Opt, Outcome, Rect, Seat, Tally};

use super::config::{RunConfig, RunKind};
use super::controls::Controls;
use super::local_play::LocalPlay;
use super::race::Lead;
use super::recording::Recording;
use super::score_keeper::ScoreKeeper;
use crate::context::Context;
use crate::input::Event;
use crate::party::Handover;
use crate::roster::Roster;
use crate::run::controls::SeatPrompts;
use crate::store::options::SPEED;
use crate::store::{ReplayName, Score};

/// The speed at which CPUs finish a match that every person is out of.
const FAST_FORWARD: f32 = 3.0;

pub(crate) struct Session {
    config: RunConfig,
    timeline: Timeline<LocalPlay>,
    recording: Recording,
    score_keeper: ScoreKeeper,
    /// The party's standings before this match.
    tallies: Option<[Tally; MAX_SEATS]>,
    is_fast_forwarding: bool,
    /// Whether its replay was made by this session, and not taken up by Continue.
    is_new: bool,
    /// Where the run stood when the session began.
    first_tick: u32,
    /// How the run was ended, if that was not by its rules.
    early_end: Option<Outcome>,
    has_warned_of_limit: bool,
    has_concluded: bool,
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

    /// The player's best score in this run's table when it began.
    pub fn best(&self) -> Option<&Score> {
        self.score_keeper.best.as_ref()
    }

    pub fn event(&mut self, event: Event, time: f32, is_paused: bool) {
        let controls = &mut self.timeline.source.controls;
        controls.set_paused(is_paused);
        controls.event(event, time, &mut self.config.roster);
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
        if self.early_end.is_some() {
            return;
        }
        let percent = context.store.settings().general.number(SPEED);
        if self.run().outcome().is_none() {
            let is_slower = percent < self.score_keeper.slowest_speed;
            self.score_keeper.slowest_speed = self.score_keeper.slowest_speed.min(percent);
            if !self.recording.has_begun() {
                log::info!(
                    "{} {} is being played",
                    self.config.cabinet.info.id,
                    self.config.mode.id
                );
                self.begin_recording(context);
            } else if is_slower {
                self.suspend(context);
            }
        }

        let only_cpus_are_left = self.only_cpus_are_left();
        if only_cpus_are_left && !self.is_fast_forwarding {
            log::info!("only CPUs are left at tick {}", self.run().tick());
            context.toasts.show("Only CPUs are left: fast forward");
        }
        self.is_fast_forwarding = only_cpus_are_left;
        let speed = if only_cpus_are_left {
            self.fast_forward_speed()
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
        if self.run().outcome().is_none() {
            self.watch_limits(context);
        }
    }

    /// A CPU of a bonus level thinks in every tick, and a frame has time for only so much of that.
    fn fast_forward_speed(&self) -> f32 {
        let is_bonus = |seat: &&Seat| seat.cpu.is_some_and(|level| !CPU_LEVELS.contains(&level));
        if self.run().setup().seats.iter().filter(is_bonus).count() > 1 {
            FAST_FORWARD / 2.0
        } else {
            FAST_FORWARD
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

    pub fn is_ranked(&self) -> bool {
        self.score_keeper.table.is_some()
    }

    /// Play is about to stand still.
    pub fn pause(&mut self) {
        self.timeline.source.run.pause_bots();
        self.save_replay();
    }

    /// See [`RunKind::is_quick`].
    pub fn is_quick(&self) -> bool {
        self.config.kind.is_quick()
    }

    pub fn is_race(&self) -> bool {
        self.timeline.source.race.is_some()
    }

    pub fn lead(&self) -> Option<Lead> {
        self.timeline.source.race.as_ref()?.lead(self.run())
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
            tallies: self.tallies,
            touch: context.devices.touched,
            own_seat: self.roster().lone_person(),
            is_handheld: context.devices.is_handheld,
            pointer: if shows_pointer {
                controls.pointer()
            } else {
                None
            },
            prompts: Some(&SeatPrompts {
                controls,
                devices: &context.devices,
            }),
            ..context.draw_params()
        };
        self.timeline.draw(canvas, area, params);
        self.timeline.source.controls.set_regions(canvas.regions());
    }

    pub fn draw_ghost(&self, context: &Context, canvas: &mut Canvas, area: Rect) {
        if let Some(race) = &self.timeline.source.race {
            let params = DrawParams {
                blend: self.timeline.blend(),
                ..context.draw_params()
            };
            canvas.miniature(area, |canvas| race.ghost.run.draw(canvas, &params));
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

    /// Another run with the same players on the same devices.
    pub fn next_config(&self, context: &Context) -> RunConfig {
        let mut config = self.config.clone();
        if matches!(config.kind, RunKind::Practice(_)) {
            return config;
        }
        config.roster.drop_seats_from_game();
        for entrant in &mut config.roster.entrants {
            entrant.stand_in = None;
        }
        if self.run().outcome().is_some() {
            let mut setup = config.to_setup(context.store.settings());
            self.run().game().rematch(&mut setup);
            config.adopt(setup);
        }
        config
    }

    /// Counts a match that has ended in the party's evening, and returns the seats that change hands.
    /// A match that began without a party founds one. There is nothing if it was not the party's.
    pub fn report_to_party(&mut self, context: &mut Context) -> Option<Vec<Handover>> {
        let RunConfig {
            mode,
            kind,
            roster,
            cabinet,
            ..
        } = &mut self.config;
        let may_found = mode.has_check_in() && kind.counts() && roster.people().next().is_some();
        if may_found && !roster.is_party && context.party.people().next().is_none() {
            context.party.found(roster, context.devices.last_used);
        }
        if !roster.is_party {
            return None;
        }
        let info = cabinet.info;
        let next = self.next_config(context).roster;
        Some(
            context
                .party
                .add_match(info, &next, &self.run().standings()),
        )
    }
}

impl Drop for Session {
    /// It takes no checksum, because after a panic the game may be half-way through a tick.
    fn drop(&mut self) {
        self.recording.close(self.timeline.source.run.journal());
    }
}
