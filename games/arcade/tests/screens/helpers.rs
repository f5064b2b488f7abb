//! Short ways into a run, and to what it has come to.

use afterglow::GAMES;
use afterglow_core::host::{Replay, find_game};
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Source;
use afterglow_shell::storage::MemoryStorage;
use afterglow_shell::{Contender, RunRequest, Start};
use serde_json::Value as Json;

pub const KEYS: Contender = Contender::Person(Source::Keys);
pub const PAD: Contender = Contender::Person(Source::NextPad);
/// A profile whose pieces slide to the wall at once, and who is the chosen player.
pub const ANN: &str =
    "player = 'ANN'\n[[profiles]]\nhandle = 'ANN'\n[profiles.handling]\narr = 0\n";

/// What `afterglow play` would ask for. `run` is the game, its mode and any `key=value` options.
pub fn request(run: &str, players: &[Contender]) -> Start {
    let mut words = run.split(' ');
    let mut request = RunRequest::new(find_game(GAMES, words.next().unwrap()).unwrap());
    request.mode = words.next().unwrap_or_default().into();
    request.seed = Some(1);
    request.players = players.to_vec();
    for option in words {
        let (key, value) = option.split_once('=').unwrap();
        request.options.push((key.into(), value.into()));
    }
    Start::Game(request)
}

pub fn with_file(path: &str, contents: &str) -> MemoryStorage {
    let storage = MemoryStorage::default();
    storage.put(path, contents);
    storage
}

/// An arcade that has just opened on a run, or on its check-in.
pub fn open(run: &str, players: &[Contender]) -> Harness {
    Harness::start(GAMES, MemoryStorage::default(), request(run, players)).unwrap()
}

/// An arcade in a run that has passed its countdown.
pub fn playing(run: &str, players: &[Contender]) -> Harness {
    let mut arcade = open(run, players);
    wait_for_play(&mut arcade);
    arcade
}

/// Waits until the run's ticks are moving.
#[track_caller]
pub fn wait_for_play(arcade: &mut Harness) {
    let tick = |arcade: &Harness| arcade.try_run().map(|run| run.tick());
    for _ in 0..200 {
        let before = tick(arcade);
        arcade.frame();
        if before.is_some() && tick(arcade) > before {
            return;
        }
    }
    panic!("play does not start: {:?}", arcade.text());
}

/// Drops pieces until the well is full, and waits until the results can be used.
pub fn top_out(arcade: &mut Harness) {
    for _ in 0..40 {
        if arcade.run().outcome().is_some() {
            break;
        }
        match arcade.device.pad() {
            Some(pad) => arcade.buttons(pad, "Up"),
            None => arcade.keys("Space"),
        }
    }
    wait_for_results(arcade);
}

#[track_caller]
pub fn wait_for_results(arcade: &mut Harness) {
    let is_up = |arcade: &Harness| {
        ["PLAY AGAIN", "REMATCH", "NEXT RIVAL"]
            .iter()
            .any(|label| arcade.shows(label))
    };
    for _ in 0..200 {
        if is_up(arcade) {
            return arcade.wait(1.0);
        }
        arcade.frame();
    }
    panic!("no results come: {:?}", arcade.text());
}

/// Leaves a run by its pause menu.
pub fn quit_run(arcade: &mut Harness) {
    arcade.pause();
    arcade.choose("QUIT");
}

/// Enters a handle in place of whatever is there.
pub fn enter_handle(arcade: &mut Harness, handle: &str) {
    arcade.type_text(&"\u{8}".repeat(12));
    arcade.type_text(handle);
    arcade.keys("Enter");
    arcade.wait(0.4);
}

/// One figure of each player, from the run's JSON.
pub fn each(arcade: &Harness, key: &str) -> Json {
    let report = arcade.run().report();
    report["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| player[key].clone())
        .collect()
}

pub fn names(arcade: &Harness) -> Vec<&str> {
    arcade
        .run()
        .setup()
        .seats
        .iter()
        .map(|seat| seat.name.as_str())
        .collect()
}

pub fn stored(arcade: &Harness, file: &str) -> Json {
    arcade.storage.text(file).parse().unwrap_or_default()
}

/// The end state of each stored replay, the oldest first. Each has to verify.
pub fn replay_ends(arcade: &Harness) -> Vec<Json> {
    let end = |path: &String| {
        let replay = Replay::decode(&arcade.storage.get(path).unwrap()).unwrap();
        let mut playback = replay.play(GAMES).unwrap();
        playback.play_to(u32::MAX).unwrap();
        playback.run.report()
    };
    replay_paths(arcade).iter().map(end).collect()
}

pub fn replay_paths(arcade: &Harness) -> Vec<String> {
    let mut paths = arcade.storage.paths();
    paths.retain(|path| path.starts_with("replays/"));
    paths
}
