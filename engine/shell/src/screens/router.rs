//! Opens the screen for a route, after reading whatever files it needs.

use afterglow_core::host::Replay;
use afterglow_core::{MemoryFiles, SetupError};

use super::check_in::CheckIn;
use super::controls::ControlsScreen;
use super::front::Front;
use super::game_page::GamePage;
use super::guide::Guide;
use super::handling::Handling;
use super::modes::Modes;
use super::play::Play;
use super::replays::Replays;
use super::route::Route;
use super::scores::ScoreTables;
use super::screen::Screen;
use super::settings::SettingsScreen;
use super::shelf::ShelfList;
use super::viewer::Viewer;
use crate::context::Context;
use crate::error::Error;
use crate::run::{RunConfig, Session};
use crate::storage::Storage;
use crate::store::{ReplayName, Suspended, game_files, replays};

type Opened = Result<Box<dyn Screen>, Error>;
type Poll = dyn FnMut(&Context) -> Option<Opened>;

/// A screen that is open, or will be once its files have been read.
pub(super) struct Opening(Box<Poll>);

impl Opening {
    fn at_once(screen: Result<impl Screen + 'static, Error>) -> Self {
        let mut opened = Some(boxed(screen));
        Self(Box::new(move |_| opened.take()))
    }

    /// `read` runs in the background, so that no frame waits for the disk.
    fn after_reading<T: Send + 'static, S: Screen + 'static>(
        context: &Context,
        read: impl FnOnce(&mut dyn Storage) -> T + Send + 'static,
        open: impl FnOnce(&Context, T) -> Result<S, Error> + 'static,
    ) -> Self {
        let task = context.store.disk.fetch(read);
        let mut open = Some(open);
        Self(Box::new(move |context| {
            let contents = task.poll()?;
            Some(boxed(open.take()?(context, contents)))
        }))
    }

    pub fn poll(&mut self, context: &Context) -> Option<Opened> {
        (self.0)(context)
    }
}

fn boxed(screen: Result<impl Screen + 'static, Error>) -> Opened {
    Ok(Box::new(screen?))
}

pub(super) fn open(context: &Context, route: Route) -> Opening {
    fn ready(screen: impl Screen + 'static) -> Opening {
        Opening::at_once(Ok(screen))
    }
    match route {
        Route::Front => ready(Front::new(context)),
        Route::Modes(cabinet, mode) => ready(Modes::new(context, cabinet, mode)),
        Route::CheckIn(config) => ready(CheckIn::new(config)),
        Route::CheckInAgain(config) => ready(CheckIn::again(config)),
        Route::Play(config) => open_run(context, config),
        Route::Race(config, ghost) => open_race(context, config, ghost),
        Route::Continue(suspended) => open_suspended_run(context, suspended),
        Route::Watch(name) => open_stored_replay(context, name),
        Route::Viewer(replay, tick) => {
            let viewer = Viewer::new(context, *replay, tick);
            Opening::at_once(viewer.map_err(|cause| SetupError::new(cause.to_string()).into()))
        }
        Route::Replays => ready(Replays::default()),
        Route::Scores(game, table) => ready(ScoreTables::new(context, game, table)),
        Route::Settings(game) => ready(SettingsScreen::new(game)),
        Route::Controls { game, profile } => ready(ControlsScreen::new(context, game, profile)),
        Route::Handling { cabinet, profile } => ready(Handling::new(cabinet, profile)),
        Route::Guide(info, mode) => ready(Guide::new(info, mode)),
        Route::GamePage(config, page) => {
            let cabinet = config.cabinet;
            Opening::after_reading(
                context,
                move |storage| game_files::read_folders(storage, cabinet),
                move |_, files| Ok(GamePage::new(config, page, files)),
            )
        }
        Route::Shelf(config, shelf) => ready(ShelfList::new(context, config, shelf)),
    }
}

fn named_paths(context: &Context, config: &RunConfig) -> Vec<String> {
    game_files::named_paths(config.cabinet, &config.to_setup(context.store.settings()))
}

fn open_run(context: &Context, config: RunConfig) -> Opening {
    let paths = named_paths(context, &config);
    let start = move |context: &Context, files: MemoryFiles| {
        Session::start(context, config, &files).map(Play::new)
    };
    if paths.is_empty() {
        // A restart must not queue behind the writes of a slow disk.
        return Opening::at_once(start(context, MemoryFiles::default()));
    }
    Opening::after_reading(
        context,
        move |storage| game_files::read_paths(storage, &paths),
        start,
    )
}

fn open_race(context: &Context, config: RunConfig, ghost: ReplayName) -> Opening {
    let paths = named_paths(context, &config);
    Opening::after_reading(
        context,
        move |storage| {
            (
                replays::read(storage, &ghost),
                game_files::read_paths(storage, &paths),
            )
        },
        move |context, (ghost, files)| {
            Session::start(context, config.racing(ghost?), &files).map(Play::new)
        },
    )
}

fn open_suspended_run(context: &Context, suspended: Suspended) -> Opening {
    let name = suspended.replay.clone();
    let read = move |storage: &mut dyn Storage| -> Result<Replay, Error> {
        let replay = replays::read(storage, &name)?;
        if !storage.is_at_rest(&name.path()) {
            return Err(SetupError::new("That run is being played in another window").into());
        }
        Ok(replay)
    };
    Opening::after_reading(context, read, move |context, replay| {
        Session::resume(context, suspended, replay?).map(Play::resumed)
    })
}

fn open_stored_replay(context: &Context, name: ReplayName) -> Opening {
    let path = name.path();
    Opening::after_reading(
        context,
        move |storage| replays::read(storage, &name),
        move |context, replay| {
            Viewer::new(context, replay?, 0).map_err(|cause| Error::file(path, cause))
        },
    )
}
