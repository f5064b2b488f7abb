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
fn four_pads_check_in_play_to_a_winner_and_start_a_rematch() {
    let desk = Desk::with_pads(4);
    let all = |buttons: &str| (0..4).map(|pad| taps(pad, buttons)).collect::<String>();
    let top_out = |pad| format!("pad-tap {pad} up 0.04; sleep 0.04;").repeat(15);
    let script = [
        taps(0, "right a a") + &all("a"),
        // The third player spells a handle, and everyone gets ready.
        taps(2, "up up a a right a start") + &all("a") + &playing("cellblock"),
        [0, 1, 3].map(top_out).concat(),
        // Mashing must not dismiss the results.
        "wait-stderr 'run ended';".to_owned()
            + &taps(1, &"a b ".repeat(8))
            + "wait-stderr 'results are shown'; sleep 1.2;",
        // The rematch waits for the last of them, so this drop is lost.
        [3, 0, 0, 1].map(|pad| taps(pad, "a")).concat() + "sleep 4;" + &taps(0, "up down"),
        taps(2, "a") + "wait-stderr '(?s)run ended.*is being played';" + &taps(1, "up"),
    ];
    let log = desk.play("", &script.concat());
    let [first, second] = &desk.replays()[..] else {
        panic!("{log}")
    };
    assert_eq!(
        [&first["winner"], &each(second, "pieces")],
        [&json!(2), &json!([0, 1, 0, 0])]
    );
    let scores: Value = desk.stored("scores.json").parse().unwrap();
    assert_eq!(scores["records"], json!({ "AB": { "won": 1, "lost": 0 } }));
}

#[test]
fn an_unplugged_pad_pauses_the_match_and_gets_its_seat_back() {
    let desk = Desk::with_pads(2);
    let away = "pad-unplug 0; wait-stderr paused;".to_owned()
        + &taps(1, "start")
        + "pad-plug 0; sleep 0.5;";
    let back =
        taps(0, "start") + "wait-stderr resuming; sleep 1.6;" + &taps(0, "up up") + &taps(1, "up");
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
fn the_ladder_takes_up_where_the_stored_progress_stands() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("data")).unwrap();
    let progress =
        json!({ "version": 1, "progress": { "cellblock": { "ladder": { "PLAYER 1, yard": 3 } } } });
    std::fs::write(desk.path("data/scores.json"), progress.to_string()).unwrap();
    desk.play(
        "play cellblock --mode ladder",
        &(playing("cellblock") + "sleep 0.3"),
    );
    let file = std::fs::read_dir(desk.path("data/replays"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_eq!(
        afterglow_engine::read_replay(&file)
            .unwrap()
            .header
            .setup
            .seats[1]
            .cpu,
        Some(4)
    );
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
    let seat_it = keys(&format!("space Down space {} Up space", "Right ".repeat(8)));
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

#[test]
fn a_second_pad_joins_breakout_and_leaves_from_the_pause_menu() {
    let desk = Desk::with_pads(2);
    let join = taps(0, "right right a a")
        + &playing("breakout")
        + &taps(0, "y")
        + &taps(1, "y")
        + "wait-stderr 'has 2 players';";
    desk.play("", &(join + "pad-axis 0 lx -1; pad-axis 1 lx 1; sleep 1"));
    assert_eq!(each(&desk.replays()[0], "x"), json!([56.0, 744.0]));

    // After a restart it is the pad that claims the second seat that has it.
    let claim = taps(1, "a") + "wait-stderr paused;" + &taps(0, "x start") + &playing("breakout");
    desk.play("", &(claim + "pad-axis 0 lx -1; sleep 2"));
    assert_eq!(each(&desk.replays()[0], "x"), json!([56.0, 56.0]));
    let leave = taps(0, "a")
        + "wait-stderr paused;"
        + &taps(1, "x")
        + &taps(0, "down a b")
        + &playing("breakout");
    desk.play("", &leave);
    assert_eq!(each(&desk.replays()[0], "x").as_array().unwrap().len(), 1);
}

#[test]
fn one_player_leaving_the_check_in_does_not_start_the_match_for_the_other() {
    let log = Desk::new().play(
        "play cellblock",
        &(keys("space Return Return Escape") + "sleep 2.5"),
    );
    assert!(
        log.contains("Arrows takes seat 2") && !log.contains("stands at tick"),
        "{log}"
    );
}

#[test]
fn cpus_hurry_once_the_last_person_is_out() {
    let out =
        playing("cellblock") + &keys(&"space ".repeat(15)) + "wait-stderr 'only CPUs are left'";
    let desk = Desk::new();
    desk.play("play cellblock --players keys,cpu:1,cpu:1", &out);
    assert_eq!(
        each(&desk.replays()[0], "alive"),
        json!([false, true, true])
    );
}
