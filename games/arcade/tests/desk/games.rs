//! Each game, played on each kind of device.

use serde_json::json;

use crate::rig::{Desk, keys, playing, taps};

const BACKENDS: [&str; 2] = ["vulkan", "gl"];

#[test]
fn a_pad_alone_goes_from_the_front_screen_into_each_game_and_plays_it() {
    for backend in BACKENDS {
        let mut desk = Desk::with_pads(1);
        (desk.backend, desk.audio) = (backend, true);
        let leave = taps(0, "start up a b");
        let script = [
            taps(0, "a a")
                + &playing("blocks")
                + &taps(0, "left b up lb up")
                + "wait-rumble 0;"
                + &leave,
            taps(0, "right a a a a") + &playing("cellblock") + &taps(0, "right up") + &leave,
            taps(0, "right a a")
                + &playing("breakout")
                + "pad-axis 0 lx -1; sleep 0.8; pad-axis 0 lx 0;"
                + &taps(0, "a")
                + "sleep 1.5",
        ];
        let log = desk.play("", &script.concat());
        assert!(
            log.to_lowercase().contains(&format!("through {backend}")),
            "{log}"
        );

        let [blocks, cellblock, breakout] = &desk.replays()[..] else {
            panic!("{log}")
        };
        assert_eq!(
            [
                &blocks["players"][0]["pieces"],
                &cellblock["players"][0]["pieces"]
            ],
            [2, 1]
        );
        assert!(blocks["players"][0]["hold"].is_string());
        assert!(
            breakout["score"].as_u64() > Some(0)
                && breakout["players"][0]["x"].as_f64() < Some(100.0),
            "{breakout}"
        );
        assert!(
            (0.05..0.9).contains(&desk.loudest()),
            "the sound peaks at {}",
            desk.loudest()
        );
    }
}

#[test]
fn two_pads_play_cellblock_to_a_winner() {
    for backend in BACKENDS {
        let mut desk = Desk::with_pads(2);
        desk.backend = backend;
        let script = playing("cellblock")
            + &taps(1, "left up")
            + &taps(0, &"up ".repeat(16))
            + "wait-stderr 'run ended'";
        desk.play("play cellblock --players pad,pad --seed 1", &script);
        let end = &desk.replays()[0];
        assert_eq!(
            [&end["winner"], &end["players"][1]["pieces"]],
            [1, 1],
            "{end}"
        );
    }
}

#[test]
fn the_mouse_plays_breakout() {
    for backend in BACKENDS {
        let mut desk = Desk::new();
        desk.backend = backend;
        desk.play(
            "play breakout --mode classic",
            "mouse-move 200 300; sleep 0.3; click; sleep 1.2; mouse-move 790 300; sleep 0.3",
        );
        let end = &desk.replays()[0];
        let [x, width] = ["x", "width"].map(|key| end["players"][0][key].as_f64().unwrap());
        assert!(
            end["score"].as_u64() > Some(0) && x + width / 2.0 == 620.0,
            "{end}"
        );
    }
}

#[test]
fn a_run_played_to_its_end_enters_the_scores_and_one_press_plays_again() {
    let desk = Desk::new();
    let script = playing("blocks")
        + &keys(&"space ".repeat(14))
        + "wait-stderr 'results are shown'; sleep 1.2; key Return; wait-stderr '(?s)run ended.*is being played'";
    desk.play("play blocks --mode marathon --seed 1", &script);
    let scores: serde_json::Value = serde_json::from_str(&desk.stored("scores.json")).unwrap();
    let [first, second] = &desk.replays()[..] else {
        panic!("there should be two runs")
    };
    assert_eq!(
        scores["tables"]["blocks marathon"][0]["score"],
        first["players"][0]["score"]
    );
    assert_eq!([&first["over"], &second["over"]], [true, false]);
}

#[test]
fn a_scenario_can_be_taken_over_and_practice_undoes() {
    let desk = Desk::new();
    let puzzle = "game = 'blocks'\nmode = 'practice'\noptions = { queue = 'OIT', gravity = false }\n[[players]]\nboard = ['GGG....G..']\ninputs = 'right*4 hard'";
    std::fs::write(desk.path("puzzle.toml"), puzzle).unwrap();
    desk.play(
        &format!("play --scenario {}", desk.path("puzzle.toml").display()),
        &(playing("blocks") + &keys("Left space u t space")),
    );
    let end = &desk.replays()[0]["players"][0];
    assert_eq!(
        [&end["lines"], &end["board"]],
        [&json!(1), &json!(["........OO"])]
    );
}

#[test]
fn a_pack_is_chosen_in_the_browser_and_its_progress_is_kept() {
    let desk = Desk::with_pads(1);
    std::fs::create_dir_all(desk.path("data/levels")).unwrap();
    std::fs::write(desk.path("data/levels/broken"), "title: Cut\n1").unwrap();
    std::fs::write(
        desk.path("data/levels/mine"),
        "title: Row\n1111111111111\ntitle: Nothing to do\n......#......",
    )
    .unwrap();
    desk.play(
        "",
        &(taps(0, "right right a left a down a down right a") + "wait-stderr 'run ended'"),
    );
    let scores: serde_json::Value = desk.stored("scores.json").parse().unwrap();
    assert_eq!(
        scores["progress"]["breakout"]["pack"],
        json!({ "mine/2": 1 })
    );
    assert_eq!(
        scores["tables"]["breakout pack pack=mine level=2"][0]["score"],
        1000
    );
}

#[test]
fn a_long_frame_does_not_throw_the_ball_out() {
    let desk = Desk::new();
    desk.play(
        "play breakout",
        &(playing("breakout") + "key space; minimise; sleep 4; restore; sleep 0.3"),
    );
    let end = &desk.replays()[0];
    assert!(end["lives"] == 3 && end["balls"][0]["vy"] != 0.0, "{end}");
}

#[test]
fn taking_over_from_a_cpu_hands_a_person_its_seat() {
    let desk = Desk::new();
    std::fs::write(
        desk.path("cpu.toml"),
        "game = 'blocks'\nmode = 'marathon'\nticks = 1\n[[players]]\ncpu = 10",
    )
    .unwrap();
    desk.play(
        "play --scenario cpu.toml",
        &(playing("blocks") + "sleep 1.5; key space; sleep 0.2"),
    );
    assert_eq!(desk.replays()[0]["players"][0]["pieces"], 1);
}
