//! Keyboards of other layouts, and every key that should work a menu.

use afterglow::GAMES;
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;
use serde_json::json;

use crate::helpers::*;

fn alias(arcade: &mut Harness, pairs: &[[&'static str; 2]]) {
    for &[key, means] in pairs {
        arcade.event(Event::Alias { key, means });
    }
}

#[test]
fn menus_go_by_what_a_key_means_and_play_by_where_it_is() {
    let storage = with_file("settings.toml", "[blocks.keys]\nhard = ['Escape']");
    let mut arcade = Harness::start(GAMES, storage, request("blocks", &[])).unwrap();
    wait_for_play(&mut arcade);
    alias(
        &mut arcade,
        &[
            ["CapsLock", "Escape"],
            ["Escape", "CapsLock"],
            ["Numpad2", "Down"],
        ],
    );
    arcade.keys("Escape");
    assert_eq!(each(&arcade, "pieces"), json!([1]));
    arcade.keys("CapsLock Numpad2 Enter");
    assert_eq!(arcade.screen(), "Guide");
    arcade.keys("CapsLock");
    assert_eq!(arcade.screen(), "Play");
}

#[test]
fn on_dvorak_the_key_that_says_p_pauses() {
    let mut arcade = playing("blocks", &[]);
    for (key, letter) in [("R", 'p'), ("P", 'l'), ("Z", ';')] {
        arcade.event(Event::Legend { key, letter });
    }
    arcade.keys("P");
    assert!(!arcade.shows("PAUSED"));
    arcade.keys("R");
    arcade.wait_for("PAUSED", 1.0);
    arcade.choose("CONTROLS");
    arcade.assert_shows(";  Q");
}

#[test]
fn home_end_and_shift_tab_work_the_menus() {
    let mut arcade = Harness::new(GAMES);
    arcade.choose("SETTINGS");
    arcade.keys("Tab Tab");
    arcade.event(Event::key("ShiftRight", true));
    arcade.keys("Tab End");
    arcade.assert_shows("Frames of sound made ahead");
    arcade.keys("Home Left");
    assert!(
        arcade
            .storage
            .text("settings.toml")
            .contains("\nvolume = 90")
    );
}
