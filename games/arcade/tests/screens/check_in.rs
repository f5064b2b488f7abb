//! Several people at one screen.

use afterglow::GAMES;
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;
use serde_json::json;

use crate::helpers::*;

fn check_in_pads(pads: usize) -> Harness {
    let mut arcade = open("cellblock", &[]);
    for pad in 0..pads {
        arcade.event(Event::PadFound(pad));
        arcade.buttons(pad, "South");
    }
    arcade
}

#[test]
fn four_pads_check_in_play_to_a_winner_and_vote_for_a_rematch() {
    let mut arcade = check_in_pads(4);
    // The third player spells a handle while the first gets ready.
    arcade.buttons(2, "Up Up South South");
    arcade.buttons(0, "South");
    arcade.buttons(2, "Right South Start");
    for pad in 1..4 {
        arcade.buttons(pad, "South");
    }
    wait_for_play(&mut arcade);
    assert_eq!(names(&arcade), ["PLAYER 1", "PLAYER 2", "AB", "PLAYER 4"]);

    for pad in [0, 1, 3] {
        arcade.buttons(pad, &"Up ".repeat(14));
    }
    // Mashing must not dismiss the results.
    arcade.buttons(1, &"South East ".repeat(20));
    arcade.wait(1.0);
    arcade.assert_shows("AB WINS");
    assert_eq!(
        stored(&arcade, "scores.json")["records"],
        json!({ "AB": { "won": 1, "lost": 0 } })
    );

    for pad in [3, 0, 0, 1] {
        arcade.buttons(pad, "South");
    }
    arcade.assert_shows("REMATCH? 3 OF 4");
    arcade.buttons(2, "South");
    wait_for_play(&mut arcade);
    arcade.buttons(1, "Up");
    assert_eq!(each(&arcade, "pieces"), json!([0, 1, 0, 0]));
}

#[test]
fn two_players_share_a_keyboard() {
    let mut arcade = open("cellblock  queue=OO", &[]);
    arcade.keys("Space Enter Space Enter");
    wait_for_play(&mut arcade);
    arcade.keys("A Right A Space Period Enter");
    assert_eq!(
        each(&arcade, "board"),
        json!([["..OO......", "..OO......"], ["....OO....", "....OO...."]])
    );
    assert_eq!(each(&arcade, "hold"), json!([null, "O"]));
}

#[test]
fn one_player_leaving_does_not_start_the_match_for_the_other() {
    let mut arcade = check_in_pads(2);
    arcade.buttons(0, "South");
    arcade.pick_up_pad(1);
    arcade.hold_back();
    arcade.wait(3.0);
    assert_eq!(arcade.screen(), "CheckIn");
}

#[test]
fn a_pad_that_dies_while_its_player_spells_a_handle_frees_the_screen() {
    let mut arcade = check_in_pads(2);
    arcade.buttons(1, "Up Up South");
    arcade.wait_for("YOUR HANDLE", 1.0);
    arcade.event(Event::PadLost(1));
    arcade.buttons(0, "South");
    wait_for_play(&mut arcade);
    assert_eq!(names(&arcade), ["PLAYER 1"]);
}

#[test]
fn two_people_cannot_have_one_handle() {
    let mut arcade = Harness::start(
        GAMES,
        with_file("settings.toml", ANN),
        request("cellblock", &[]),
    )
    .unwrap();
    arcade.pick_up_pad(0);
    arcade.buttons(0, "South");
    arcade.keys("Space W W Space");
    arcade.type_text("ANN");
    arcade.keys("Enter");
    arcade.wait_for("ANN has checked in already", 1.0);
}

#[test]
fn a_cpu_is_seated_set_and_kept_for_the_next_check_in() {
    let mut arcade = check_in_pads(1);
    arcade.pick_up_pad(0);
    arcade.buttons(0, "Down South Right Right");
    arcade.assert_shows("CPU 5");
    arcade.buttons(0, "East South");
    wait_for_play(&mut arcade);
    assert_eq!(names(&arcade), ["PLAYER 1", "CPU 5"]);

    top_out(&mut arcade);
    arcade.choose("CHECK-IN");
    arcade.assert_shows("Pad 1");
    arcade.buttons(0, "Down Left Left Left Left");
    arcade.assert_shows("CPU 1");
    arcade.buttons(0, "Left");
    assert!(!arcade.shows("CPU 1"));
}

#[test]
fn a_match_that_cannot_start_says_why_and_keeps_the_lobby() {
    let storage = with_file("settings.toml", "[bots]\nSIMPLE = 'simple-bot'");
    let mut arcade = Harness::start(GAMES, storage, request("cellblock", &[])).unwrap();
    arcade.keys(&format!("Space Down Space {} Up Space", "Right ".repeat(9)));
    arcade.wait_for("outside bots cannot be started here", 3.0);
    arcade.assert_shows("SIMPLE");
    arcade.assert_shows("READY?");
}
