//! Changing the controls: clashes, games that share them, and the menus' own.

use afterglow::GAMES;
use afterglow_shell::Contender::Cpu;
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;
use serde_json::json;

use crate::helpers::*;

fn on_controls(settings: &str) -> Harness {
    let mut arcade = Harness::with_storage(GAMES, with_file("settings.toml", settings));
    arcade.choose("BLOCKS");
    arcade.choose("CONTROLS");
    arcade
}

fn bind(arcade: &mut Harness, action: &str, key: &str) {
    arcade.choose(action);
    arcade.keys(key);
    arcade.wait(0.4);
}

/// Whether a key hard-drops in Blocks, and in Cellblock.
fn drops(arcade: &Harness, key: &str) -> [bool; 2] {
    [
        request("blocks", &[]),
        request("cellblock tournament", &[KEYS, Cpu(1)]),
    ]
    .map(|run| {
        let mut arcade = arcade.start_again(run);
        wait_for_play(&mut arcade);
        arcade.keys(key);
        each(&arcade, "pieces")[0] == 1
    })
}

#[test]
fn both_wells_have_one_set_of_controls_until_the_player_parts_them() {
    let mut arcade = on_controls("");
    bind(&mut arcade, "Hard drop", "J");
    assert_eq!(drops(&arcade, "J"), [true, true]);
    arcade.choose("Same in CELLBLOCK");
    assert_eq!(drops(&arcade, "J"), [true, true]);
    bind(&mut arcade, "Hard drop", "K");
    assert_eq!(
        [drops(&arcade, "J"), drops(&arcade, "K")],
        [[false, true], [true, false]]
    );
    arcade.choose("Same in CELLBLOCK");
    arcade.choose("YES, REPLACE THEM");
    assert_eq!(drops(&arcade, "K"), [true, true]);
    arcade.choose("BACK TO THE DEFAULTS");
    assert_eq!(drops(&arcade, "Space"), [true, true]);
}

#[test]
fn one_games_bindings_in_the_file_hold_in_both_but_two_that_differ_are_kept() {
    let mut arcade = on_controls("[cellblock.keys]\nhard = 'J'");
    bind(&mut arcade, "Hold", "L");
    assert_eq!(drops(&arcade, "J"), [true, true]);

    let mut arcade = on_controls("[cellblock.keys]\nhard = 'J'\n[blocks.keys]\nhard = 'K'");
    bind(&mut arcade, "Hard drop", "L");
    assert_eq!(
        [drops(&arcade, "J"), drops(&arcade, "L")],
        [[false, true], [true, false]]
    );
}

#[test]
fn a_key_that_is_in_use_is_offered_as_a_swap() {
    let mut arcade = on_controls("");
    bind(&mut arcade, "Hard drop", "C");
    arcade.assert_shows("C is the control for Hold");
    arcade.choose("LEAVE THEM AS THEY ARE");
    assert_eq!(drops(&arcade, "Space"), [true, true]);
    bind(&mut arcade, "Hard drop", "C");
    arcade.choose("SWAP");
    arcade.assert_shows("HOLD ◀ ▶ Space");
    assert!(!arcade.shows("! also"));
    assert_eq!(
        [drops(&arcade, "C"), drops(&arcade, "Space")],
        [[true; 2], [false; 2]]
    );
}

#[test]
fn pause_back_and_restart_can_be_bound_and_escape_always_works() {
    let mut arcade = on_controls("");
    arcade.keys("Q");
    for (action, key) in [
        ("Pause", "O"),
        ("Back", "B"),
        ("Restart (hold)", "F5"),
        ("Back", "Enter"),
    ] {
        bind(&mut arcade, action, key);
    }
    arcade.assert_shows("The menus need that one");
    arcade.keys("B");
    assert_eq!(arcade.screen(), "Modes");

    let mut arcade = arcade.start_again(request("blocks", &[]));
    for (key, pauses) in [("P", false), ("O", true), ("Escape", true)] {
        wait_for_play(&mut arcade);
        arcade.keys(&format!("Space {key}"));
        arcade.wait(0.4);
        assert_eq!(arcade.shows("PAUSED"), pauses, "{key}");
        arcade.keys("B");
    }
    arcade.event(Event::key("F5", true));
    arcade.wait(1.0);
    assert_eq!(each(&arcade, "pieces"), json!([0]));
}

#[test]
fn a_pad_can_swap_confirm_and_back_and_cannot_lose_either() {
    let mut arcade = Harness::new(GAMES);
    arcade.pick_up_pad(0);
    arcade.choose("BLOCKS");
    arcade.choose("CONTROLS");
    arcade.buttons(0, "LB");
    arcade.focus("Confirm");
    arcade.buttons(0, "Left South East");
    arcade.wait(0.4);
    arcade.choose("SWAP");
    arcade.assert_shows("Ⓐ BACK");
    arcade.buttons(0, "South");
    assert_eq!(arcade.screen(), "Modes");
    arcade.focus("PLAY");
    arcade.buttons(0, "East");
    assert_eq!(arcade.screen(), "Play");
}
