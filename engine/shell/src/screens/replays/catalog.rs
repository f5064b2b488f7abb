//! What is known of each stored replay. A file is read only when the list needs it, and a result is
//! found by playing the run a slice a frame, so a folder of any size opens at once.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Playback, Replay, Run, find_game};
use afterglow_core::{Cabinet, Clock, Info, Mode, Ranking, Thousands};

use crate::context::Context;
use crate::screens::opening::TICKS_IN_A_SLICE;
use crate::storage::{Storage, Task};
use crate::store::{ReplayName, replays};

/// The most files that one job reads. Saving has to wait for it.
const BATCH: usize = 100;

/// What a replay's file says without being played.
#[derive(Clone)]
pub(super) struct Details {
    pub mode: Option<(&'static Info, &'static Mode)>,
    pub players: Vec<String>,
    pub ticks: u32,
}

pub(super) enum Contents {
    Unread,
    Unreadable,
    Read(Details),
}

pub(super) struct Entry {
    pub name: ReplayName,
    pub contents: Contents,
    pub result: Option<String>,
}

impl Entry {
    pub fn details(&self) -> Option<&Details> {
        match &self.contents {
            Contents::Read(details) => Some(details),
            Contents::Unread | Contents::Unreadable => None,
        }
    }

    pub fn is_unread(&self) -> bool {
        matches!(self.contents, Contents::Unread)
    }

    /// The id of its game, as far as that is known.
    pub fn game(&self) -> Option<&str> {
        match &self.name {
            ReplayName::Stamped { game, .. } => Some(game),
            ReplayName::Renamed(_) => Some(self.details()?.mode?.0.id),
        }
    }
}

/// The search for one entry's result.
enum Search {
    Reading(Task<Option<Replay>>),
    Playing(Box<Playback>),
}

pub(super) struct Catalog {
    /// The newest is first.
    pub entries: Vec<Entry>,
    reading: Option<Task<Vec<(usize, Contents)>>>,
    search: Option<(usize, Search)>,
}

impl Catalog {
    pub fn new(names: Vec<ReplayName>) -> Self {
        let entry = |name| Entry {
            name,
            contents: Contents::Unread,
            result: None,
        };
        Self {
            entries: names.into_iter().map(entry).collect(),
            reading: None,
            search: None,
        }
    }

    /// Reads the first few of these entries that are unread. It returns whether more is now known.
    pub fn read(&mut self, context: &Context, wanted: impl Iterator<Item = usize>) -> bool {
        if self.reading.is_none() {
            let unread = wanted
                .filter(|index| self.entries[*index].is_unread())
                .take(BATCH);
            let batch: Vec<_> = unread
                .map(|index| (index, self.entries[index].name.clone()))
                .collect();
            if batch.is_empty() {
                return false;
            }
            let games = context.games;
            self.reading = Some(context.store.disk.fetch(move |storage| {
                batch
                    .iter()
                    .map(|(index, name)| (*index, read_contents(storage, name, games)))
                    .collect()
            }));
        }
        let Some(batch) = self.reading.as_ref().and_then(Task::poll) else {
            return false;
        };
        self.reading = None;
        for (index, contents) in batch {
            self.entries[index].contents = contents;
        }
        true
    }

    /// Works on the result of the shortest of these entries that has none.
    pub fn find_results(&mut self, context: &Context, in_view: &[usize]) {
        self.search.take_if(|(index, _)| !in_view.contains(index));
        if self.search.is_none() {
            self.start_search(context, in_view);
        }
        let Some((index, search)) = &mut self.search else {
            return;
        };
        if let Some(result) = search.advance(context.games) {
            self.entries[*index].result = Some(result);
            self.search = None;
        }
    }

    fn start_search(&mut self, context: &Context, in_view: &[usize]) {
        let open = in_view
            .iter()
            .filter(|index| self.entries[**index].result.is_none());
        let lengths =
            open.filter_map(|index| Some((self.entries[*index].details()?.ticks, *index)));
        if let Some((_, index)) = lengths.min() {
            let name = self.entries[index].name.clone();
            let task = context
                .store
                .disk
                .fetch(move |storage| replays::read(storage, &name).ok());
            self.search = Some((index, Search::Reading(task)));
        }
    }
}

fn read_contents(storage: &dyn Storage, name: &ReplayName, games: &[Cabinet]) -> Contents {
    let Ok(replay) = replays::read(storage, name) else {
        return Contents::Unreadable;
    };
    let setup = &replay.header.setup;
    let cabinet = find_game(games, &replay.header.game).ok();
    Contents::Read(Details {
        mode: cabinet
            .and_then(|cabinet| Some((cabinet.info, cabinet.info.mode(&setup.mode).ok()?))),
        players: setup.seats.iter().map(|seat| seat.name.clone()).collect(),
        ticks: replay.ticks(),
    })
}

impl Search {
    /// Does a frame's work, and returns the result once there is one.
    fn advance(&mut self, games: &[Cabinet]) -> Option<String> {
        const UNPLAYABLE: &str = "cannot be played";
        if let Self::Reading(task) = self {
            let Some(Ok(mut playback)) = task.poll()?.map(|replay| replay.play(games)) else {
                return Some(UNPLAYABLE.into());
            };
            playback.run.set_watched(false);
            *self = Self::Playing(Box::new(playback));
        }
        let Self::Playing(playback) = self else {
            return None;
        };
        if playback
            .play_to(playback.run.tick() + TICKS_IN_A_SLICE)
            .is_err()
        {
            return Some(UNPLAYABLE.into());
        }
        (playback.run.tick() >= playback.length()).then(|| describe_result(&playback.run))
    }
}

fn describe_result(run: &Run) -> String {
    let Some(outcome) = run.outcome() else {
        return match run.game().score_so_far() {
            Some(points) => format!("reached {}", Thousands(points)),
            None => "unfinished".into(),
        };
    };
    let winner = outcome.winner.and_then(|seat| run.setup().seats.get(seat));
    match (winner, outcome.score) {
        (Some(winner), _) => format!("{} won", winner.name),
        (None, Some(ticks)) if run.ranking() == Ranking::LeastTime => Clock(ticks).to_string(),
        (None, Some(points)) => Thousands(points).to_string(),
        (None, None) => outcome.headline.to_lowercase(),
    }
}
