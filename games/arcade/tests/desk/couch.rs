//! Several people at one screen.

use serde_json::{Value, json};

use crate::rig::{Desk, keys, playing, taps};

fn each(end: &Value, key: &str) -> Value {
    end["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| player[key].clone())
        .collect()
}

#[test]
fn an_unplugged_pad_pauses_the_match_and_gets_its_seat_back() {
    let desk = Desk::with_pads(2);
    let away = "pad-unplug 0; wait-stderr paused;".to_owned()
        + &taps(1, "start")
        + "pad-plug 0; sleep 0.5;";
    let back =
        taps(1, "start") + "wait-stderr resuming; sleep 1.6;" + &taps(0, "up up") + &taps(1, "up");
    let log = desk.play(
        "play cellblock --players pad,pad",
        &[playing("cellblock"), away, back].concat(),
    );
    assert_eq!(
        log.matches("resuming").count(),
        1,
        "it must wait for the pad: {log}"
    );
    assert_eq!(each(&desk.replays()[0], "pieces"), json!([2, 1]));
}

#[test]
fn two_players_share_a_keyboard() {
    let desk = Desk::new();
    let check_in = keys("space Return space Return") + &playing("cellblock");
    desk.play(
        "play cellblock --set queue=OO",
        &(check_in + &keys("a Right a space period Return")),
    );
    let end = &desk.replays()[0];
    assert_eq!(
        each(end, "board"),
        json!([["..OO......", "..OO......"], ["....OO....", "....OO...."]])
    );
    assert_eq!(each(end, "hold"), json!([null, "O"]));
}

#[test]
fn a_bot_from_the_settings_can_be_seated_and_its_command_is_stored_nowhere_else() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("data")).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bot.py");
    std::fs::write(
        desk.path("data/settings.toml"),
        format!("[bots]\nSIMPLE = \"python3 '{script}' legal log\""),
    )
    .unwrap();
    let seat_it = keys(&format!(
        "space Down space {} Escape space",
        "Right ".repeat(9)
    ));
    desk.play(
        "play cellblock",
        &(seat_it + &playing("cellblock") + "sleep 3"),
    );
    assert!(desk.replays()[0]["players"][1]["pieces"].as_u64() > Some(1));
    assert!(
        std::fs::read_to_string(desk.path("log"))
            .unwrap()
            .contains("\"play\"")
    );
    let replay = std::fs::read_dir(desk.path("data/replays"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let stored = String::from_utf8_lossy(&std::fs::read(replay).unwrap()).into_owned()
        + &desk.stored("state.json");
    assert!(stored.contains("SIMPLE") && !stored.contains("python3"));
}

/// Two matches, with stray presses, a pad that dies, a change of mind and a latecomer.
#[test]
fn an_evening_of_four() {
    let desk = Desk::with_pads(4);
    let each_of = |pads: &[usize], buttons: &str| {
        String::from_iter(pads.iter().map(|pad| taps(*pad, buttons)))
    };
    let top_out = |pad: usize| format!("pad-tap {pad} up; sleep 0.05;").repeat(14);
    let hold = |pad: usize, button: &str| format!("pad-tap {pad} {button} 1.6; sleep 0.3;");
    let script = [
        each_of(&[0, 1, 2], "a"),
        each_of(&[0, 1, 2], "b a"),
        playing("cellblock"),
        taps(1, "start") + &taps(2, "down down a start") + &taps(1, "start") + "sleep 1.5;",
        "pad-unplug 2; sleep 0.5;".into(),
        taps(0, "start down a")
            + "wait-stderr 'a CPU plays seat 3'; sleep 1.5; pad-plug 2; sleep 0.5;",
        top_out(2) + "wait-stderr 'seat 3 is back';" + &top_out(0),
        "wait-stderr 'results are shown'; sleep 1.2;".into(),
        each_of(&[0, 1, 2], "b") + &taps(3, "a") + &hold(0, "b"),
        each_of(&[1, 2, 3], "a") + "sleep 4.5;" + &taps(3, "up up"),
    ];
    let log = desk.play("play cellblock", &script.concat());
    assert_eq!(log.matches("leaves the party").count(), 1, "{log}");
    let [first, second] = &desk.replays()[..] else {
        panic!("two matches were played: {log}");
    };
    assert_eq!(each(first, "place"), json!([2, 1, 3]));
    assert_eq!(each(second, "pieces"), json!([0, 0, 2]));
}
