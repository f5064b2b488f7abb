//! What the settings change, and that it is still so after a restart.

use afterglow::GAMES;
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;
use serde_json::json;

use crate::helpers::*;

/// An arcade on the settings' last tab.
fn on_player_tab(mut arcade: Harness) -> Harness {
    arcade.choose("SETTINGS");
    arcade.keys("Q");
    arcade
}

#[test]
fn a_slider_is_heard_at_once_and_kept() {
    let mut arcade = Harness::new(GAMES);
    let loud = arcade.arcade.levels().effects;
    arcade.choose("SETTINGS");
    arcade.keys("E");
    arcade.focus("Volume");
    arcade.keys("Left Left Left Left Left");
    assert_eq!(arcade.arcade.levels().effects, loud / 4.0);
    arcade.reopen();
    assert_eq!(arcade.arcade.levels().effects, loud / 4.0);
    arcade.keys("M");
    assert_eq!(arcade.arcade.levels().effects, 0.0);
}

#[test]
fn a_typed_handle_becomes_the_player_and_its_letters_are_no_shortcuts() {
    let mut arcade = on_player_tab(Harness::new(GAMES));
    arcade.choose("NEW PROFILE");
    arcade.keys("M");
    arcade.type_text("  Mox\u{8} \"é\"");
    arcade.keys("Enter");
    assert!(arcade.arcade.levels().effects > 0.0);

    let arcade = arcade.start_again(request("blocks", &[]));
    assert_eq!(names(&arcade), ["Mo \"é\""]);
}

#[test]
fn a_pad_spells_a_handle() {
    let mut arcade = on_player_tab(Harness::new(GAMES));
    arcade.pick_up_pad(0);
    for label in ["NEW PROFILE", "Z", "★", "ERASE", "7", "DONE"] {
        arcade.choose(label);
    }
    assert!(
        arcade
            .storage
            .text("settings.toml")
            .contains("player = \"Z7\"")
    );
}

#[test]
fn a_rebound_key_and_a_rebound_button_hold_after_a_restart() {
    let mut arcade = Harness::new(GAMES);
    arcade.choose("BLOCKS");
    arcade.choose("CONTROLS");
    arcade.choose("Hard drop");
    arcade.keys("J");
    arcade.back();
    arcade.pick_up_pad(0);
    arcade.choose("CONTROLS");
    arcade.choose("Hard drop");
    // Someone else's pad neither answers nor cancels.
    arcade.buttons(1, "West Start");
    arcade.buttons(0, "North");
    arcade.choose("SWAP");

    let mut arcade = arcade.start_again(request("blocks", &[]));
    wait_for_play(&mut arcade);
    arcade.keys("Space J J");
    arcade.buttons(0, "Up North");
    assert_eq!(each(&arcade, "pieces"), json!([3]));
}

#[test]
fn a_clash_is_shown_and_a_wait_for_a_press_ends_by_itself() {
    let mut arcade = Harness::new(GAMES);
    arcade.choose("BLOCKS");
    arcade.choose("CONTROLS");
    arcade.choose("Hard drop");
    arcade.keys("Left");
    arcade.choose("USE IT FOR BOTH");
    arcade.assert_shows("! also Hard drop");
    arcade.choose("Hard drop");
    arcade.assert_shows("PRESS IT NOW");
    arcade.wait(5.0);
    arcade.choose("BACK TO THE DEFAULTS");
    assert!(!arcade.shows("! also"));
}

#[test]
fn handling_changed_in_a_pause_applies_to_the_run_and_is_kept() {
    let mut arcade = playing("blocks sprint queue=O", &[]);
    arcade.pause();
    let mut arcade = on_player_tab(arcade);
    arcade.choose("HANDLING");
    arcade.keys("Down Left Left Left Left");
    for _ in 0..3 {
        arcade.back();
    }
    wait_for_play(&mut arcade);
    arcade.event(Event::key("Left", true));
    arcade.wait(0.25);
    assert_eq!(each(&arcade, "cells")[0][0][0], 0);
    assert!(
        arcade
            .storage
            .text("settings.toml")
            .contains("[handling]\narr = 0")
    );
}

#[test]
fn the_trial_takes_the_keys_until_escape_and_keeps_nothing() {
    let mut arcade = on_player_tab(Harness::new(GAMES));
    arcade.choose("HANDLING");
    arcade.choose("TRY IT");
    arcade.arcade.feedback().tones.clear();
    arcade.keys("Down Space Enter");
    assert!(!arcade.arcade.feedback().tones.is_empty());
    arcade.assert_shows("Esc goes back to the values");
    arcade.back();
    assert_eq!(
        (arcade.screen(), arcade.storage.paths()),
        ("Handling", vec![])
    );
}

#[test]
fn a_fault_in_the_settings_file_is_shown_at_the_start() {
    let mut arcade =
        Harness::with_storage(GAMES, with_file("settings.toml", "[sound]\nvolume = 900"));
    arcade.wait_for("settings.toml: line 2", 1.0);
}

#[test]
fn handling_steps_by_whole_ticks_from_any_value() {
    let storage = with_file("settings.toml", "[handling]\ndas = 87");
    let mut arcade = on_player_tab(Harness::with_storage(GAMES, storage));
    arcade.choose("HANDLING");
    arcade.assert_shows("83 ms, 5 frames");
    arcade.keys("Left");
    arcade.assert_shows("75 ms, 4.5 frames");
    arcade.keys("Right Right");
    assert!(arcade.storage.text("settings.toml").contains("das = 92"));
}
