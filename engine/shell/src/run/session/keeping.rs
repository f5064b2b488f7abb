//! What is stored of a run: its replay, its place in Continue, and its result.

use afterglow_core::host::{MAX_TICKS, Replay};
use afterglow_core::{Outcome, TICK_RATE};

use super::Session;
use crate::context::Context;
use crate::run::score_keeper::{Placing, ScoreKeeper};
use crate::store::history::{self, PastRun};
use crate::store::{Suspended, game_files};

/// A run that is restarted sooner than this leaves no replay.
const FALSE_START_TICKS: u32 = 10 * TICK_RATE;
/// A run of this length is worth a question before it is restarted, and its score is entered.
const LONG_RUN_TICKS: u32 = 60 * TICK_RATE;
/// The shares of the longest replay at which the player is warned, and at which play ends. The
/// warning comes five minutes before the end of a run of 24 hours.
const WARNING_SHARE: f64 = 1.0 - 5.0 / (24.0 * 60.0);
const LAST_SHARE: f64 = 0.99998;

impl Session {
    /// Writes the replay's file and notes the run, as its first tick is about to be played.
    pub(super) fn begin_recording(&mut self, context: &mut Context) {
        self.recording.begin();
        if self.is_new {
            let name = self.recording.name.clone();
            context
                .store
                .change_state(move |state| state.note_new(&name));
            ScoreKeeper::note_file(&self.config, self.run().setup(), &mut context.store);
        }
        self.suspend(context);
        context.store.prune_replays();
    }

    /// Ends a run before its replay grows too long to be opened again.
    pub(super) fn watch_limits(&mut self, context: &mut Context) {
        let by_time = f64::from(self.run().tick()) / f64::from(MAX_TICKS);
        let by_size = self.recording.length() as f64 / Replay::MAX_BYTES as f64;
        let share = by_time.max(by_size);
        if share >= LAST_SHARE {
            self.end_early("TIME LIMIT");
        } else if share >= WARNING_SHARE && !self.has_warned_of_limit {
            self.has_warned_of_limit = true;
            context
                .toasts
                .show("This run is nearly as long as a replay can hold, and ends in a few minutes");
        }
    }

    /// How the run ended: by its rules, or because it was ended early.
    pub fn outcome(&self) -> Option<Outcome> {
        self.run().outcome().or(self.early_end)
    }

    /// Whether ending the run now would enter a score.
    pub fn has_score_so_far(&self) -> bool {
        self.score_keeper.table.is_some()
            && self
                .run()
                .game()
                .score_so_far()
                .is_some_and(|points| points > 0)
    }

    pub fn end_early(&mut self, headline: &'static str) {
        self.early_end = Some(Outcome {
            headline,
            winner: None,
            score: self.run().game().score_so_far(),
        });
    }

    pub fn is_long(&self) -> bool {
        self.config.kind.counts() && self.run().tick() >= LONG_RUN_TICKS
    }

    /// Neither practice nor a run of CPUs alone may push a real run out of Continue.
    pub fn can_be_continued(&self) -> bool {
        self.config.kind.counts()
            && self.roster().people().next().is_some()
            && self.recording.has_begun()
    }

    /// Notes the run for Continue.
    pub(super) fn suspend(&self, context: &mut Context) {
        if !self.can_be_continued() {
            return;
        }
        let mut files = game_files::named_paths(self.config.mode, &self.config.options);
        if !self.config.data.is_empty() {
            // The run came with its file's contents, and where that file is is not known.
            files.clear();
        }
        let suspended = Suspended {
            game: self.config.cabinet.info.id.into(),
            mode: self.config.mode.id.into(),
            replay: self.recording.name.clone(),
            players: self.roster().to_stored(),
            table: self.score_keeper.table.clone(),
            speed: self.score_keeper.slowest_speed,
            files,
        };
        context
            .store
            .change_state(move |state| state.suspend(suspended.clone()));
    }

    /// Stores what a finished run has earned, and takes it out of Continue.
    pub fn conclude(&mut self, context: &mut Context) -> Placing {
        let Some(outcome) = self.outcome() else {
            return Placing::default();
        };
        log::info!(
            "the run ended at tick {}: {}",
            self.run().tick(),
            outcome.headline
        );
        self.has_concluded = true;
        self.save_replay();
        let mut placing = Placing::default();
        if self.config.kind.counts() {
            placing = self.score_keeper.store_result(
                self.run(),
                outcome,
                self.roster(),
                &self.recording.name,
                &mut context.store,
            );
            let mut runs = PastRun::of_players(
                self.run(),
                outcome,
                &self.recording.name,
                self.roster().handles(),
            );
            for run in &mut runs {
                run.set_speed(self.score_keeper.slowest_speed);
            }
            history::add(&context.store.disk, &runs);
        }
        let replay = self.recording.name.clone();
        context.store.change_state(move |state| state.end(&replay));
        placing
    }

    /// Another run has started in this one's place.
    pub fn abandon(&mut self, context: &mut Context) {
        if self.has_concluded || self.is_quick() {
            return;
        }
        if self.outcome().is_none() && self.is_long() {
            self.end_early("RESTARTED");
        }
        if self.outcome().is_some() {
            self.conclude(context);
            return;
        }
        self.close_replay();
        let replay = self.recording.name.clone();
        let is_false_start = self.is_new && self.run().tick() - self.first_tick < FALSE_START_TICKS;
        if !is_false_start {
            context.store.change_state(move |state| state.end(&replay));
        } else if self.recording.has_begun() {
            context.store.delete_replay(&replay);
        }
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
