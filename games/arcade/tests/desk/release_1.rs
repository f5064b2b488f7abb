//! A program that was written against release 1 still builds, and gets all of the arcade.

#[path = "../../../../samples/release-1/rally/game.rs"]
#[rustfmt::skip]
mod game;

use std::path::Path;

use afterglow_core::Cabinet;

use crate::rig::{Desk, playing, taps};
use game::RallyGame;

#[test]
fn it_conforms() {
    afterglow_core::conformance::check::<RallyGame>();
}

#[test]
fn two_pads_play_it_with_pause_rebinding_continue_scores_and_a_replay() {
    let program =
        Path::new(env!("CARGO_BIN_EXE_afterglow")).with_file_name("examples/rally-release-1");
    assert!(
        program.exists(),
        "build it first: cargo build --example rally-release-1"
    );
    let mut desk = Desk::with_pads(2);
    desk.before = format!("XDG_DATA_HOME=$PWD exec '{}'", program.display()).leak();
    desk.data = desk.path("afterglow");
    let check_in = taps(0, "a a a") + &taps(1, "a a") + &taps(0, "a") + &playing("rally");
    desk.play(
        "",
        &(check_in + "sleep 1.5;" + &taps(0, "start up up a a x b")),
    );
    let finish = "pad-press 0 x; pad-press 1 down; wait-stderr 'run ended' 90";
    let log = desk.play(
        "",
        &(taps(0, "a")
            + "wait-stderr paused;"
            + &taps(0, "y")
            + &taps(1, "y start start")
            + &playing("rally")
            + finish),
    );

    assert!(
        !log.contains("stands at tick 0 ")
            && desk.stored("settings.toml").contains("up = [\"West\"]"),
        "{log}"
    );
    assert!(
        desk.stored("scores.json")
            .contains("rally standard players=2")
    );
    let file = std::fs::read_dir(desk.data.join("replays"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let mut playback = afterglow_engine::read_replay(&file)
        .unwrap()
        .play(&[Cabinet::of::<RallyGame>()])
        .unwrap();
    assert!(
        playback.play_to(u32::MAX).is_ok()
            && playback
                .run
                .outcome()
                .is_some_and(|outcome| outcome.winner.is_some())
    );
}
