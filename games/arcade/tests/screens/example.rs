//! The game of `docs/writing-a-game.md` gets all of the arcade with no code for it.

#[path = "../../examples/rally/game.rs"]
mod game;

use afterglow_core::Cabinet;
use afterglow_shell::harness::Harness;
use afterglow_shell::{RunRequest, Start};

use crate::helpers::{KEYS, playing, wait_for_play};
use game::RallyGame;

const RALLY: &[Cabinet] = &[Cabinet::of::<RallyGame>()];

#[test]
fn it_conforms() {
    afterglow_core::conformance::check::<RallyGame>();
}

#[test]
fn the_manual_shows_all_of_it_in_200_lines() {
    let source = include_str!("../../examples/rally/game.rs");
    let manual = include_str!("../../../../docs/writing-a-game.md");
    assert!(source.lines().count() <= 200);
    assert!(manual.contains(source));
}

#[test]
fn it_keeps_the_runs_of_games_that_it_does_not_have_but_does_not_offer_them() {
    let mut arcade = playing("blocks sprint", &[KEYS]);
    arcade.wait(2.0);
    arcade.reopen();

    let rally = Harness::with_storage(RALLY, arcade.storage.clone());
    assert!(rally.shows("RALLY") && !rally.shows("CONTINUE"));

    // A run of its own has it write the list of suspended runs again.
    let mut request = RunRequest::new(RALLY[0]);
    request.players = vec![KEYS];
    let mut rally = rally.start_again(Start::Game(request));
    wait_for_play(&mut rally);
    rally.wait_for("WATCH THE REPLAY", 120.0);
    rally.reopen();

    let again = Harness::with_storage(afterglow::GAMES, rally.storage.clone());
    again.assert_shows("CONTINUE");
}
