//! Things going wrong.

use crate::rig::{Desk, keys, playing};

#[test]
fn with_no_adapter_the_message_says_what_to_do() {
    let mut desk = Desk::new();
    desk.backend = "none";
    let log = desk.run("", "wait-exit 2");
    assert!(
        log.contains("afterglow: no usable graphics adapter") && log.contains("mesa-vulkan-drivers"),
        "{log}"
    );
}

#[test]
fn play_is_silent_with_no_sound_device_and_sound_comes_with_one() {
    let mut desk = Desk::new();
    desk.audio = true;
    let lost =
        format!("wait-stderr 'sound is on'; audio-unplug; wait-stderr 'has gone'; {}", playing("blocks"));
    let found = "audio-plug; wait-stderr '(?s)has gone.*sound is on'; sleep 0.5;";
    desk.play("play blocks", &[&lost, &keys("space"), found, &keys("space space")].concat());
    assert_eq!(desk.replays()[0]["players"][0]["pieces"], 3);

    let log =
        Desk::new().play("play blocks", &(playing("blocks") + "wait-stderr 'no sound device'; sleep 2.5"));
    assert!(log.lines().count() < 20, "it should be said once: {log}");
}

#[test]
fn losing_focus_pauses_and_lets_go_of_held_keys() {
    let desk = Desk::new();
    let away = "key-down Left; sleep 0.6; unfocus; wait-stderr paused; key-up Left; focus; sleep 0.3; key Escape; sleep 1.6;";
    desk.play(
        "play blocks --mode sprint --set queue=OO",
        &[&playing("blocks"), away, &keys("space"), "sleep 0.5"].concat(),
    );
    let end = &desk.replays()[0]["players"][0];
    assert!(end["board"][0] == "OO........" && end["cells"][0][0] == 4, "{end}");
}

#[test]
fn play_goes_on_through_any_size_of_window() {
    let desk = Desk::new();
    let sizes = "resize 1 1; sleep 0.3; key space; resize 300 900; sleep 0.3; key space; minimise; sleep 0.5; restore; sleep 0.5;";
    desk.play("play blocks", &[&playing("blocks"), sizes, "key Escape; sleep 1.6;", &keys("space")].concat());
    assert_eq!(desk.replays()[0]["players"][0]["pieces"], 3);
}

#[test]
fn a_data_folder_that_cannot_be_written_does_not_stop_play() {
    let desk = Desk::new();
    std::fs::write(desk.path("data"), "a file is in the way").unwrap();
    desk.play(
        "play blocks --mode sprint",
        &(playing("blocks")
            + "wait-stderr 'not saved';"
            + &keys(&"space ".repeat(14))
            + "wait-stderr 'results are shown'"),
    );
    assert_eq!(std::fs::read_to_string(desk.path("data")).unwrap(), "a file is in the way");
}

#[test]
fn automatic_quality_steps_down_on_the_software_renderer_and_remembers() {
    let desk = Desk::new();
    desk.play(
        "play cellblock --players cpu:5,cpu:5 --quality auto:high --size 1900x1000",
        "wait-stderr 'steps down from high'",
    );
    assert!(desk.stored("state.json").contains("\"preset\": "));
    let chosen = desk.play("--quality high --size 1900x1000", "sleep 3");
    assert!(!chosen.contains("steps down"), "{chosen}");
}
