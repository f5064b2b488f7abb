//! Each game, played on each kind of device.

use crate::rig::{Desk, playing, taps};

const BACKENDS: [&str; 2] = ["vulkan", "gl"];

#[test]
fn a_pad_alone_goes_from_the_front_screen_into_each_game_and_plays_it() {
    for backend in BACKENDS {
        let mut desk = Desk::with_pads(1);
        desk.backend = backend;
        desk.audio = true;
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
