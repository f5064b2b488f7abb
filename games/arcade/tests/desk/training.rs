//! The editors, with a real pad and the desktop's real clipboard.

use crate::rig::{Desk, keys, taps};

const PAGE_IS_UP: &str = "wait-stderr 'GamePage is up'; sleep 0.4;";

#[test]
fn a_pad_alone_paints_plays_retries_and_saves() {
    let desk = Desk::with_pads(1);
    let script = [
        taps(0, "a down down down down a"),
        PAGE_IS_UP.into(),
        format!(
            "pad-press 0 a; sleep 0.2; {} pad-release 0 a;",
            taps(0, "right right")
        ),
        taps(0, "start up back start up a"),
        taps(
            0,
            &format!("{} up up up up up up right right a", "right ".repeat(11)),
        ),
        taps(0, "a start"),
    ];
    let log = desk.play("", &script.concat());
    assert_eq!(log.matches("Play is up").count(), 2, "{log}");
    assert!(desk.stored("training/A.toml").contains("\nGGG.......\n"));
}

#[test]
fn what_is_copied_can_be_pasted_and_played_in_two_presses() {
    let desk = Desk::new();
    let script = [
        keys("Return Down Down Down Down Return"),
        PAGE_IS_UP.into(),
        keys("space ctrl+c Up space Escape Escape"),
        "sleep 0.5;".into(),
        keys("ctrl+v"),
        "sleep 1;".into(),
        keys("Return"),
        "wait-stderr 'Play is up'".into(),
    ];
    desk.play("", &script.concat());
    assert!(
        desk.stored("training/Last board.toml")
            .contains("\"\"\"\nG.........\n\"\"\"")
    );
}

#[test]
fn a_pad_alone_makes_tests_saves_and_shares_a_level() {
    let desk = Desk::with_pads(1);
    let script = [
        taps(0, "right right a down down down down down a"),
        PAGE_IS_UP.into(),
        taps(0, "a left rb a start"),
        "wait-stderr 'Play is up'; sleep 0.4;".into(),
        taps(0, "a start up a"),
        // To MORE, SHARE, and then PASTE, which adds what was shared as a second level.
        taps(
            0,
            &format!("{} down down down down right right a a", "right ".repeat(9)),
        ),
        taps(0, "a up up up up a"),
        "sleep 1".into(),
    ];
    desk.play("", &script.concat());
    assert_eq!(
        desk.stored("levels/My levels.txt")
            .matches("\n.....21......\n")
            .count(),
        2
    );
}
