//! Adds the runs from before there was a history, by playing their replays a slice a frame.

use std::collections::HashSet;

use afterglow_core::host::{Playback, Replay, Run};

use crate::context::Context;
use crate::roster::guest_name;
use crate::screens::opening::TICKS_IN_A_SLICE;
use crate::storage::Task;
use crate::store::history::{History, PastRun, stamp_of};
use crate::store::{ReplayName, replays};

enum Stage {
    Listing(Task<Vec<ReplayName>>),
    Reading(ReplayName, Task<Option<Replay>>),
    Playing(ReplayName, Box<Playback>),
    Done,
}

pub(super) struct Import {
    stage: Stage,
    /// When each run began that is in the history already.
    known: HashSet<String>,
    pub waiting: Vec<ReplayName>,
}

impl Import {
    pub fn new(context: &Context, history: &History) -> Self {
        let lists = history.runs.values().flat_map(|tables| tables.values());
        Self {
            stage: Stage::Listing(context.store.disk.fetch(|storage| replays::list(storage))),
            known: lists.flatten().map(|run| run.started.clone()).collect(),
            waiting: Vec::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    /// Does a frame's work, and returns the runs that it has found.
    pub fn advance(&mut self, context: &Context) -> Vec<PastRun> {
        let found = match &mut self.stage {
            Stage::Done => return Vec::new(),
            Stage::Listing(task) => {
                let Some(mut names) = task.poll() else {
                    return Vec::new();
                };
                // A score outlasts its replay.
                names.extend(
                    context
                        .store
                        .scores()
                        .all()
                        .map(|score| score.replay.clone()),
                );
                names.retain(|name| stamp_of(name).is_some_and(|stamp| self.known.insert(stamp)));
                self.waiting = names;
                Vec::new()
            }
            Stage::Reading(name, task) => {
                let Some(replay) = task.poll() else {
                    return Vec::new();
                };
                if let Some(Ok(mut playback)) = replay.map(|replay| replay.play(context.games)) {
                    playback.run.set_watched(false);
                    self.stage = Stage::Playing(name.clone(), Box::new(playback));
                    return self.advance(context);
                }
                runs_of(context, name, None)
            }
            Stage::Playing(name, playback) => {
                match playback.play_to(playback.run.tick() + TICKS_IN_A_SLICE) {
                    Ok(()) if playback.run.tick() < playback.length() => return Vec::new(),
                    Ok(()) => runs_of(context, name, Some(&playback.run)),
                    Err(_) => runs_of(context, name, None),
                }
            }
        };
        self.read_next(context);
        found
    }

    fn read_next(&mut self, context: &Context) {
        self.stage = match self.waiting.pop() {
            None => Stage::Done,
            Some(name) => Stage::Reading(
                name.clone(),
                context
                    .store
                    .disk
                    .fetch(move |storage| replays::read(storage, &name).ok()),
            ),
        };
    }
}

/// What a replay and the score tables have to say of a run. `run` stands at the replay's end.
fn runs_of(context: &Context, name: &ReplayName, run: Option<&Run>) -> Vec<PastRun> {
    let mut scores = context.store.scores().all_with_tables();
    if let Some((table, score)) = scores.find(|(_, score)| score.replay == *name) {
        let player = [(0, "")].into_iter();
        let played =
            run.and_then(|run| PastRun::of_players(run, Default::default(), name, player).pop());
        return Vec::from_iter(played.unwrap_or_default().with_score(table, score));
    }
    let Some((run, outcome)) = run.and_then(|run| Some((run, run.outcome()?))) else {
        return Vec::new();
    };
    let profiles = &context.store.settings().profiles;
    let seats = run.setup().seats.iter().enumerate();
    let players = seats.filter_map(|(index, seat)| {
        if seat.cpu.is_some() {
            None
        } else if profiles.iter().any(|profile| profile.handle == seat.name) {
            Some((index, seat.name.as_str()))
        } else {
            (seat.name == guest_name(index)).then_some((index, ""))
        }
    });
    PastRun::of_players(run, outcome, name, players)
}
