//! Opens the screen for a route, after reading whatever files it needs.

use afterglow_core::host::{Playback, Replay, ReplayError, ReviewJob, Transcription};
use afterglow_core::{MemoryFiles, SetupError, TICK_RATE};

use super::check_in::CheckIn;
use super::controls::ControlsScreen;
use super::front::Front;
use super::game_page::GamePage;
use super::guide::Guide;
use super::handling::Handling;
use super::history::HistoryScreen;
use super::modes::Modes;
use super::online::Online;
use super::online_menu::OnlineMenu;
use super::opening::Opening;
use super::own_files::OwnFiles;
use super::pad_setup::PadSetup;
use super::play::Play;
use super::question::QuestionScreen;
use super::replays::Replays;
use super::route::{Route, Share};
use super::scores::ScoreTables;
use super::settings::SettingsScreen;
use super::shelf::ShelfList;
use super::viewer::{Viewer, share_question};
use super::whose_pad::WhosePad;
use crate::context::Context;
use crate::error::Error;
use crate::run::{Claim, OnlineSession, RunConfig, RunKind, Session};
use crate::store::folder_watch::Listing;
use crate::store::{ReplayName, Suspended, game_files, history, replays};

/// How much of a replay gets its snapshots when it opens, so that a seek there takes one frame.
const INDEXED_TICKS: u32 = 30 * 60 * TICK_RATE;

pub(super) fn open(context: &Context, route: Route) -> Result<Opening, Error> {
    Ok(match route {
        Route::Front => Opening::ready(Front::new(context)),
        Route::Modes(cabinet, mode) => Opening::ready(Modes::new(context, cabinet, mode)),
        Route::CheckIn(config) => Opening::ready(CheckIn::new(config)),
        Route::WhosePad(pad) => Opening::ready(WhosePad::new(pad)),
        Route::Play(config) => open_run(context, config)?,
        Route::OnlineMenu(cabinet, mode) => Opening::ready(OnlineMenu::new(context, cabinet, mode)),
        Route::JoinRoom(cabinet, mode, code) => {
            Opening::ready(OnlineMenu::new(context, cabinet, mode).joining(code))
        }
        Route::OwnFiles(cabinet, folder) => Opening::ready(OwnFiles::new(cabinet, folder)),
        Route::Online(config) => {
            Opening::ready(Online::new(OnlineSession::start(context, config)?))
        }
        Route::Race(config, ghost) => open_race(context, config, ghost),
        Route::Continue(suspended) => open_suspended_run(context, suspended, Play::resumed),
        Route::ComeBack(suspended) => open_suspended_run(context, suspended, Play::paused),
        Route::Watch(name) => open_stored_replay(context, name),
        Route::Viewer(replay, tick) => {
            open_viewer(context, *replay, tick).map_err(as_setup_error)?
        }
        Route::Review(name, seat) => Opening::after_reading(
            context,
            move |storage| replays::read(storage, &name),
            move |context, replay| open_review(context, replay?, seat),
        ),
        Route::ReviewOf(replay, seat) => open_review(context, *replay, Some(seat))?,
        Route::Share(share) => open_share(context, *share)?,
        Route::History(game, table) => Opening::after_reading(
            context,
            |storage| history::read(storage),
            move |context, past| {
                Ok(Opening::ready(HistoryScreen::new(
                    context, game, table, past?,
                )))
            },
        ),
        Route::Replays => Opening::ready(Replays::default()),
        Route::Scores(game, table) => Opening::ready(ScoreTables::new(context, game, table)),
        Route::Settings(game) => Opening::ready(SettingsScreen::new(game)),
        Route::SettingsInRun(game) => Opening::ready(SettingsScreen::in_run(game)),
        Route::Player => Opening::ready(SettingsScreen::on_player_tab()),
        Route::Controls {
            game,
            profile,
            source,
        } => Opening::ready(ControlsScreen::new(context, game, profile, source)),
        Route::Handling { cabinet, profile } => Opening::ready(Handling::new(cabinet, profile)),
        Route::PadSetup(pad) => Opening::ready(PadSetup::new(pad)),
        Route::Guide(info, mode) => Opening::ready(Guide::new(info, mode)),
        Route::GamePage(config, page, text) => {
            let cabinet = config.cabinet;
            Opening::after_reading(
                context,
                move |storage| Listing::read(storage, cabinet),
                move |_, listing| Ok(Opening::ready(GamePage::new(config, page, listing, text))),
            )
        }
        Route::Shelf(config, shelf) => Opening::ready(ShelfList::new(context, config, shelf)),
        Route::Ask(question) => Opening::ready(QuestionScreen::new(question)),
    })
}

fn as_setup_error(cause: impl ToString) -> SetupError {
    SetupError::new(cause.to_string())
}

fn start(context: &Context, config: RunConfig, files: &MemoryFiles) -> Result<Opening, Error> {
    Ok(Opening::ready(Play::new(Session::start(
        context, config, files,
    )?)))
}

fn open_run(context: &Context, config: RunConfig) -> Result<Opening, Error> {
    if let RunKind::Practice(replay) = &config.kind {
        let playback = Replay::clone(replay)
            .play(context.games)
            .map_err(as_setup_error)?;
        return Ok(Opening::after_playing(
            playback,
            u32::MAX,
            Playback::play_to,
            |context, playback, played| {
                played.map_err(as_setup_error)?;
                Ok(Opening::ready(Play::new(Session::practice(
                    context, config, playback,
                )?)))
            },
        ));
    }
    let paths = game_files::named_paths(config.mode, &config.options);
    if paths.is_empty() {
        // A restart must not queue behind the writes of a slow disk.
        return start(context, config, &MemoryFiles::default());
    }
    Ok(Opening::after_reading(
        context,
        move |storage| game_files::read_paths(storage, &paths),
        |context, files| start(context, config, &files),
    ))
}

fn open_race(context: &Context, config: RunConfig, ghost: ReplayName) -> Opening {
    let paths = game_files::named_paths(config.mode, &config.options);
    Opening::after_reading(
        context,
        move |storage| {
            (
                replays::read(storage, &ghost),
                game_files::read_paths(storage, &paths),
            )
        },
        |context, (ghost, files)| start(context, config.racing(ghost?), &files),
    )
}

fn open_suspended_run(
    context: &Context,
    suspended: Suspended,
    play: fn(Session) -> Play,
) -> Opening {
    let claim = Claim::new(&context.store.disk, suspended.replay.clone());
    let read = context.store.claim_job(&suspended.replay);
    Opening::after_reading(context, read, move |context, replay| {
        let path = suspended.replay.path();
        let playback = replay?
            .play(context.games)
            .map_err(|cause| Error::file(&path, cause))?;
        Ok(Opening::after_playing(
            playback,
            u32::MAX,
            Playback::play_to,
            move |context, playback, played| {
                played.map_err(|cause| Error::file(path, cause))?;
                let session = Session::resume(context, suspended, claim, playback)?;
                Ok(Opening::ready(play(session)))
            },
        ))
    })
}

fn open_stored_replay(context: &Context, name: ReplayName) -> Opening {
    let path = name.path();
    Opening::after_reading(
        context,
        move |storage| replays::read(storage, &name),
        move |context, replay| {
            open_viewer(context, replay?, 0).map_err(|cause| Error::file(path, cause))
        },
    )
}

fn open_viewer(context: &Context, replay: Replay, tick: u32) -> Result<Opening, ReplayError> {
    let playback = replay.play(context.games)?;
    // A fault in the replay is reported when the viewer comes to it.
    Ok(Opening::after_playing(
        playback,
        INDEXED_TICKS.max(tick),
        Playback::seek,
        move |_, playback, _| Ok(Opening::ready(Viewer::new(playback, tick))),
    ))
}

fn open_review(context: &Context, replay: Replay, seat: Option<usize>) -> Result<Opening, Error> {
    let job = ReviewJob::new(replay.clone(), context.games).map_err(as_setup_error)?;
    let playback = replay.play(context.games).map_err(as_setup_error)?;
    Ok(Opening::after_reviewing(job, move |analysis| {
        Opening::after_playing(
            playback,
            INDEXED_TICKS,
            Playback::seek,
            move |_, playback, _| Ok(Opening::ready(Viewer::reviewing(playback, analysis, seat))),
        )
    }))
}

fn open_share(context: &Context, share: Share) -> Result<Opening, Error> {
    let playback = share
        .replay
        .clone()
        .play(context.games)
        .map_err(as_setup_error)?;
    let info = playback.run.cabinet().info;
    let transcription = Transcription::new(playback, share.seat);
    let ask = move |context: &Context, whole: Option<String>| {
        let question = share_question(context, share, whole).in_colours_of(info);
        Opening::ready(QuestionScreen::new(question))
    };
    Ok(match transcription {
        Ok(transcription) => {
            Opening::after_transcribing(transcription, |context, text| ask(context, Some(text)))
        }
        Err(_) => ask(context, None),
    })
}
