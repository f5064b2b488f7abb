//! What the menus change, and that it is still so after a restart.

use crate::rig::{Desk, keys, playing, taps};

#[test]
fn a_rebound_key_and_a_rebound_button_hold_after_a_restart() {
    let desk = Desk::with_pads(1);
    // Blocks, its controls, and down to the hard drop; then the same row for the pad.
    let key = keys("Return Down Down Down Return Down Down Down Return j Escape");
    desk.play("", &(key + &taps(0, "a down down down a x")));
    desk.play(
        "play blocks",
        &(playing("blocks") + &keys("space j j") + &taps(0, "up x")),
    );
    assert_eq!(
        desk.replays()[0]["players"][0]["pieces"],
        3,
        "{}",
        desk.stored("settings.toml")
    );
}

#[test]
fn handling_changed_in_a_pause_applies_to_the_run_and_is_kept() {
    let desk = Desk::new();
    let to_handling = keys("Escape Down Down Down Return Left Down Down Down Return");
    let no_repeat_delay = keys("Down Left Left Left Left Left Escape Escape Escape");
    let slide = "wait-stderr resuming; sleep 1.6; key Left 0.26; sleep 0.1";
    desk.play(
        "play blocks --mode sprint --set queue=O",
        &[&playing("blocks"), &to_handling, &no_repeat_delay, slide].concat(),
    );
    assert!(
        desk.stored("settings.toml").contains("[handling]\narr = 0"),
        "{}",
        desk.stored("settings.toml")
    );
    assert_eq!(desk.replays()[0]["players"][0]["cells"][0][0], 0);
}

#[test]
fn continue_returns_to_a_run_that_was_left() {
    let desk = Desk::new();
    desk.play(
        "play blocks",
        &(playing("blocks") + &keys("space Left Left Left space")),
    );
    let left = desk.replays().remove(0);
    // Neither a run of CPUs nor a hasty press on the mode's screen takes its place.
    desk.play("play blocks --players cpu:5", &playing("blocks"));
    let log = desk.play(
        "",
        &(keys("Down Return Return") + &playing("blocks") + &keys("space")),
    );
    assert!(
        log.contains(&format!("stands at tick {} ", left["tick"])),
        "{log}"
    );
    let [continued, _] = &desk.replays()[..] else {
        panic!("it should be the same file")
    };
    assert_eq!(continued["players"][0]["pieces"], 3);
}

#[test]
fn the_mouse_alone_starts_pauses_and_leaves_a_game() {
    let click = |x, y| format!("mouse-move {x} {y}; sleep 0.2; click; sleep 0.5;");
    let script = [
        click(1040, 400),
        click(200, 244),
        playing("breakout"),
        click(975, 28),
        "wait-stderr paused;".into(),
        click(640, 532),
        click(1150, 684),
        click(1070, 672),
    ];
    Desk::new().run(
        "--size 1280x720",
        &format!("{}; {} wait-exit", crate::rig::STARTED, script.concat()),
    );
}

#[test]
fn the_toolbar_restarts_only_when_held() {
    let press = |seconds| format!("mouse-down; sleep {seconds}; mouse-up; sleep 0.8;");
    let script = [
        playing("breakout"),
        "mouse-move 1021 28; sleep 0.3;".into(),
        press(0.05),
        press(1.5),
    ];
    let log = Desk::new().play("play breakout --size 1280x720", &script.concat());
    assert_eq!(log.matches("stands at tick 0").count(), 2, "{log}");
}

#[test]
fn g_switches_performance_mode_unless_it_is_bound() {
    let desk = Desk::new();
    desk.play(
        "--quality medium",
        "key g; wait-stderr 'quality is low'; key g; wait-stderr '(?s)is low.*is medium'",
    );
    std::fs::write(desk.path("data/settings.toml"), "[blocks.keys]\nhard = 'g'").unwrap();
    let log = desk.play(
        "play blocks --quality medium",
        &(playing("blocks") + &keys("g")),
    );
    assert!(
        !log.contains("quality is low") && desk.replays()[0]["players"][0]["pieces"] == 1,
        "{log}"
    );
}

#[test]
fn the_sample_of_each_stored_format_opens_whole() {
    let (desk, samples) = (
        Desk::new(),
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples"),
    );
    std::fs::create_dir_all(desk.path("data/replays")).unwrap();
    let replay = (
        "replays/blocks-wide-1.replay",
        "replays/2026-12-25_20-05-00.000_blocks_wide.replay",
    );
    for (sample, name) in [
        ("settings-1.toml", "settings.toml"),
        ("scores-1.json", "scores.json"),
        ("state-1.json", "state.json"),
        replay,
    ] {
        std::fs::copy(samples.join(sample), desk.path("data").join(name)).unwrap();
    }
    let before: serde_json::Value = serde_json::from_str(&desk.stored("scores.json")).unwrap();
    let log = desk.play(
        "",
        &(keys("Return") + "wait-stderr 'wide stands at tick 3600';" + &playing("blocks")),
    );
    assert!(!log.contains("afterglow: "), "{log}");

    // A new score has the file written again, with all that it had.
    desk.play(
        "play blocks --mode ultra",
        &(playing("blocks") + &keys(&"space ".repeat(14)) + "wait-stderr 'run ended'"),
    );
    let mut after: serde_json::Value = serde_json::from_str(&desk.stored("scores.json")).unwrap();
    assert_eq!(
        after["tables"]
            .as_object_mut()
            .unwrap()
            .remove("blocks ultra")
            .unwrap()[0]["name"],
        "ANN"
    );
    assert_eq!(after, before);
}

/// Visits every screen with one device. `press` turns the names of a pad's buttons into steps.
fn tour(desk: &Desk, press: impl Fn(&str) -> String, drop: &str) {
    let script = [
        // Blocks: a daily run to its end, its replay, and a take-over from the start.
        press("a right down a")
            + &playing("blocks")
            + &drop.repeat(14)
            + "wait-stderr 'results are shown'; sleep 1;",
        press("down a a down left up left left a")
            + "sleep 2.2;"
            + &press("pause down a b up up a right a b"),
        // The scores and the controls, then a setting, a profile and the handling well.
        press(
            "down down down a b down a b down a right right down left up right down down a done down a right b b b",
        ),
        // Cellblock's check-in, Breakout's packs, and the front screen's own buttons.
        press("right a a a b b b right a left a b b down right a b right a a b b"),
    ];
    let log = desk.play("", &script.concat());
    let screens = "Front Modes Play Viewer Guide ScoreTables ControlsScreen SettingsScreen Handling CheckIn ShelfList Replays";
    screens
        .split(' ')
        .for_each(|screen| assert!(log.contains(&format!("{screen} is up")), "{screen}: {log}"));
    let settings = desk.stored("settings.toml");
    assert!(
        settings.contains("shake = 90")
            && settings.contains("das = 175")
            && settings.contains("[[profiles]]"),
        "{settings}"
    );
    assert!(
        desk.stored("scores.json")
            .contains("blocks marathon daily=2")
            && desk.replays().len() == 2
    );
}

#[test]
fn a_pad_alone_works_every_screen() {
    let press = |buttons: &str| {
        taps(
            0,
            &buttons.replace("pause", "start").replace("done", "a start"),
        )
    };
    tour(&Desk::with_pads(1), press, &taps(0, "up"));
}

#[test]
fn a_keyboard_alone_works_every_screen() {
    let key = |button: &str| match button {
        "a" => "Return ",
        "b" | "pause" => "Escape ",
        "done" => "x Return ",
        "left" => "Left ",
        "right" => "Right ",
        "up" => "Up ",
        _ => "Down ",
    };
    tour(
        &Desk::new(),
        |buttons| keys(&buttons.split(' ').map(key).collect::<String>()),
        &keys("space"),
    );
}

#[test]
fn racing_your_best_deals_its_pieces() {
    let (desk, drops) = (
        Desk::new(),
        keys(&"space ".repeat(14)) + "wait-stderr 'run ended'",
    );
    desk.play(
        "play blocks --mode ultra --seed 77",
        &(playing("blocks") + &drops),
    );
    let log = desk.play(
        "",
        &(keys("Return Down Down Return") + &playing("blocks") + &drops),
    );
    let [best, race] = &desk.replays()[..] else {
        panic!("{log}")
    };
    assert!(
        log.contains("with seed 77") && best["players"][0]["board"] == race["players"][0]["board"]
    );
}
