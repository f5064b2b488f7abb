//! Pads of every shape, through gilrs.

use serde_json::json;

use crate::rig::*;

const STILL_WELL: &str = "play blocks --mode marathon --set gravity=false --set queue=OOO";

/// Steps that plug in a pad of some model.
fn plug(model: &str) -> String {
    format!("pad-model 0 {model}; pad-plug 0; wait-stderr 'pad 0 is'; sleep 0.1;")
}

/// Steps that use each direction. The tap of down is too short to fall a second row.
fn use_the_dpad() -> String {
    taps(0, "left left right")
        + "pad-press 0 down; pad-release 0 down; sleep 0.2;"
        + &taps(0, "up right up")
}

fn assert_the_dpad_worked(desk: &Desk, model: &str) {
    let player = &desk.replays()[0]["players"][0];
    assert_eq!(
        player["board"],
        json!(["...OOOO...", "...OOOO..."]),
        "{model}"
    );
    // One row of soft drop is one point, and each row of hard drop is two.
    assert_eq!(player["score"].as_u64().unwrap() % 2, 1, "{model}");
}

#[test]
fn every_known_model_has_four_directions_and_can_pause() {
    for model in ["two-axis", "nintendo", "playstation"] {
        let desk = Desk::new();
        let script = [
            plug(model),
            playing("blocks"),
            use_the_dpad(),
            taps(0, "start"),
            "wait-stderr paused".into(),
        ];
        desk.play(STILL_WELL, &script.concat());
        assert_the_dpad_worked(&desk, model);
    }
}

#[test]
fn an_unmapped_joystick_is_set_up_once_and_then_plays() {
    let desk = Desk::new();
    let set_up = taps(0, "a")
        + "wait-stderr 'PadSetup is up';"
        + &taps(0, "up down left right a b x y lb rb back start");
    desk.play(
        "",
        &(plug("unmapped") + &set_up + "wait-stderr 'Front is up'"),
    );
    let script = [
        plug("unmapped"),
        playing("blocks"),
        use_the_dpad(),
        taps(0, "start"),
        "wait-stderr paused".into(),
    ];
    desk.play(STILL_WELL, &script.concat());
    assert_the_dpad_worked(&desk, "unmapped");
}

#[test]
fn up_drops_with_left_still_held_and_a_roll_through_it_does_not() {
    let desk = Desk::with_pads(1);
    let roll = "pad-press 0 left; sleep 0.1; pad-press 0 up; pad-release 0 left; pad-press 0 right; pad-release 0 up; \
                pad-release 0 right; sleep 0.3;";
    let slide = "pad-press 0 left; sleep 0.6; pad-tap 0 up 0.25; pad-release 0 left; sleep 0.2";
    desk.play(STILL_WELL, &(playing("blocks") + roll + slide));
    assert_eq!(
        desk.replays()[0]["players"][0]["board"],
        json!(["OO........", "OO........"])
    );
}

#[test]
fn a_stick_that_rests_off_centre_does_not_steer_or_stop_another() {
    let desk = Desk::with_pads(2);
    let drift = "pad-axis 1 lx -0.25; sleep 0.5;";
    desk.play("play breakout", &(playing("breakout") + drift));
    let steer = "pad-axis 0 lx 0.4; sleep 0.3; pad-axis 1 lx -0.12; pad-axis 1 lx -0.02; sleep 2.5";
    desk.play("play breakout", &(playing("breakout") + steer));
    let paddles = Vec::from_iter(
        desk.replays()
            .iter()
            .map(|end| end["players"][0]["x"].as_f64()),
    );
    assert_eq!(paddles, [Some(400.0), Some(744.0)]);
}

#[test]
fn a_pad_that_the_environment_names_is_ignored() {
    let mut desk = Desk::with_pads(1);
    desk.before = "export SDL_GAMECONTROLLER_IGNORE_DEVICES=0x045e/0x028e";
    let other = "pad-model 1 playstation; pad-plug 1;";
    desk.play(
        STILL_WELL,
        &(playing("blocks") + other + &taps(0, "up up") + &taps(1, "up")),
    );
    assert_eq!(desk.replays()[0]["players"][0]["pieces"], 1);
}

#[test]
fn pads_that_are_plugged_in_together_are_all_found() {
    // The program is frozen meanwhile, so that all three are waiting when it next looks.
    let together = "freeze; pad-plug 1 no; pad-plug 2 no; pad-plug 3 no; thaw; wait-stderr 'pad 3 is'; sleep 0.3;";
    let desk = Desk::with_pads(1);
    let each_drops: String = (0..4).map(|pad| taps(pad, "up")).collect();
    desk.play(
        "play blocks --mode marathon",
        &[together, &playing("blocks"), &each_drops].concat(),
    );
    assert_eq!(desk.replays()[0]["players"][0]["pieces"], 4);
}

#[test]
fn a_short_rumble_lasts_one_step_of_the_motors() {
    let desk = Desk::with_pads(1);
    let drop = "pad-tap 0 up; sleep 0.5;";
    desk.play(
        "play blocks --mode marathon",
        &(playing("blocks") + &drop.repeat(5)),
    );
    let log = std::fs::read_to_string(desk.path("rumble.txt")).unwrap();
    let times = Vec::from_iter(
        log.lines()
            .map(|line| line.split(' ').next().unwrap().parse::<f32>().unwrap()),
    );
    // A busy machine can only make one longer, so the shortest tells.
    let shortest = times
        .chunks_exact(2)
        .map(|pair| pair[1] - pair[0])
        .fold(1.0, f32::min);
    assert!(shortest < 0.125, "{log}");
}
