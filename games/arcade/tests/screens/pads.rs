//! Pads of every make, known and unknown.

use afterglow::GAMES;
use afterglow_core::host::{Button, Control};
use afterglow_shell::harness::Harness;
use afterglow_shell::input::{Event, PadModel, Slip, Source};
use afterglow_shell::storage::MemoryStorage;
use serde_json::json;

use crate::helpers::*;

/// What an unknown pad reports for up, down, left, right, south and east.
const NEEDED: &str = "AxisLow4 AxisHigh4 AxisLow3 AxisHigh3 Raw2 Raw1";

fn plug_in(arcade: &mut Harness, vendor: u16, is_mapped: bool) {
    arcade.event(Event::PadModel(
        0,
        PadModel {
            vendor,
            product: 1,
            is_mapped,
        },
    ));
    arcade.pick_up_pad(0);
}

#[test]
fn prompts_show_what_is_printed_on_the_pad() {
    for (vendor, back, launch) in [
        (0x045e, "Ⓑ", "Ⓐ"),
        (0x057e, "Ⓐ", "Ⓑ"),
        (0x054c, "◎", "ⓧ"),
        (0x0079, "◑", "◒"),
    ] {
        let mut arcade = playing("breakout", &[]);
        plug_in(&mut arcade, vendor, true);
        arcade.buttons(0, "Left");
        arcade.wait_for(launch, 3.0);
        arcade.pause();
        arcade.choose("SETTINGS");
        arcade.assert_shows(&format!("{back} BACK"));
    }
}

#[test]
fn an_unknown_pad_is_set_up_at_its_first_press_and_remembered() {
    let mut arcade = playing("blocks marathon", &[]);
    plug_in(&mut arcade, 0x1209, false);
    arcade.buttons(0, "Raw2");
    arcade.wait_for("PRESS UP", 1.0);
    // A button that is pressed twice is passed over, until the bottom one comes to mean "none".
    arcade.buttons(0, &format!("AxisLow4 {NEEDED} Raw2 Raw2 Raw2 Raw2 Raw2"));
    arcade.assert_shows("PRESS START");
    arcade.buttons(0, "Raw9");
    arcade.wait_for("PAUSED", 1.0);

    let mut arcade = arcade.start_again(request("blocks marathon", &[]));
    plug_in(&mut arcade, 0x1209, false);
    wait_for_play(&mut arcade);
    arcade.buttons(0, "AxisLow4 Raw9");
    assert_eq!(each(&arcade, "pieces"), json!([1]));
    arcade.wait_for("PAUSED", 1.0);
    arcade.buttons(0, "Raw1");
    wait_for_play(&mut arcade);
}

#[test]
fn a_set_up_that_is_left_keeps_nothing_and_is_offered_again() {
    let mut arcade = Harness::new(GAMES);
    plug_in(&mut arcade, 0x1209, false);
    let ways_out: [fn(&mut Harness); 3] = [
        |arcade| arcade.wait(13.0),
        |arcade| arcade.keys("Escape"),
        |arcade| arcade.event(Event::PadLost(0)),
    ];
    for leave in ways_out {
        arcade.buttons(0, &format!("Raw2 {NEEDED}"));
        assert_eq!(arcade.screen(), "PadSetup");
        leave(&mut arcade);
        arcade.frame();
        assert_eq!((arcade.screen(), arcade.storage.paths()), ("Front", vec![]));
    }
}

#[test]
fn an_unknown_pad_interrupts_neither_others_match_nor_a_player_who_has_bound_it() {
    let mut arcade = playing(
        "cellblock tournament",
        &[KEYS, afterglow_shell::Contender::Cpu(1)],
    );
    plug_in(&mut arcade, 0x1209, false);
    arcade.buttons(0, "Raw2");
    assert_eq!(arcade.screen(), "Play");

    let storage = with_file("settings.toml", "[blocks.pad]\nhard = ['Raw2']");
    let mut arcade = Harness::start(GAMES, storage, request("blocks", &[])).unwrap();
    plug_in(&mut arcade, 0x1209, false);
    wait_for_play(&mut arcade);
    arcade.buttons(0, "Raw2");
    assert_eq!(each(&arcade, "pieces"), json!([1]));
}

#[test]
fn holding_select_restarts_and_a_tap_does_not() {
    let mut arcade = playing("blocks marathon", &[]);
    arcade.pick_up_pad(0);
    arcade.buttons(0, "Up Select");
    arcade.wait(1.0);
    assert_eq!(each(&arcade, "pieces"), json!([1]));
    arcade.set_button(0, "Select", true);
    arcade.wait(1.0);
    assert_eq!(each(&arcade, "pieces"), json!([0]));
}

#[test]
fn the_dpad_guard_makes_a_rolled_up_wait_and_can_be_turned_off() {
    let pieces_after_each_step = |storage| {
        let mut arcade = Harness::start(GAMES, storage, request("blocks", &[])).unwrap();
        wait_for_play(&mut arcade);
        let rolled = Event::Press {
            source: Source::Pad(0),
            control: Control::Button(Button::Up),
            slip: Slip::Roll,
        };
        [rolled, Event::Settled(0, Button::Up)].map(|event| {
            arcade.event(event);
            arcade.frame();
            each(&arcade, "pieces")[0].clone()
        })
    };
    assert_eq!(pieces_after_each_step(MemoryStorage::default()), [0, 1]);
    assert_eq!(
        pieces_after_each_step(with_file("settings.toml", "[handling]\ndpad_guard = false")),
        [1, 1]
    );
}
