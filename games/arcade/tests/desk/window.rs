//! The window and the keyboard, on desktops that differ.

use std::fs;

use crate::rig::*;

fn size_of_picture(desk: &Desk, name: &str) -> [u32; 2] {
    let file = std::io::BufReader::new(fs::File::open(desk.path(name)).unwrap());
    png::Decoder::new(file)
        .read_info()
        .unwrap()
        .info()
        .size()
        .into()
}

fn channels_of_picture(desk: &Desk, name: &str) -> Vec<u8> {
    let file = std::io::BufReader::new(fs::File::open(desk.path(name)).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut channels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut channels).unwrap();
    channels
}

#[test]
fn the_whole_picture_is_back_after_the_window_was_hidden_or_resized() {
    for (backend, before) in PRESENTERS {
        let mut desk = Desk::new();
        desk.backend = backend;
        desk.before = before;
        let script = "key Escape; sleep 1.5; screenshot first.png; \
            minimise; restore; sleep 1; screenshot restored.png; \
            resize 500 700; sleep 0.3; resize 800 450; sleep 1; screenshot resized.png";
        let log = desk.play("play blocks", &(playing("blocks") + script));
        let is_shared = backend == "vulkan" && before.is_empty();
        assert_eq!(log.contains("shared memory"), is_shared, "{log}");

        let first = channels_of_picture(&desk, "first.png");
        assert!(first.iter().filter(|channel| **channel > 128).count() > 1000);
        for name in ["restored.png", "resized.png"] {
            let later = channels_of_picture(&desk, name);
            let changed = first.iter().zip(&later).filter(|(a, b)| a != b).count();
            // The chosen row of the pause menu pulses.
            assert!(
                changed < first.len() / 10,
                "{backend} {before}: {name}: {changed}"
            );
        }
    }
}

#[test]
fn at_scale_two_the_window_fits_the_screen_and_its_size_is_remembered() {
    let mut desk = Desk::new();
    desk.has_fixed_size = false;
    desk.before = "export WINIT_X11_SCALE_FACTOR=2";
    desk.play("", "screenshot first.png; resize 1000 700; sleep 0.5");
    assert_eq!(size_of_picture(&desk, "first.png"), [1690, 950]);
    desk.play("--size 640x360", "resize 700 500; sleep 0.5");
    desk.play("", "screenshot again.png");
    assert_eq!(size_of_picture(&desk, "again.png"), [1000, 700]);
}

#[test]
fn the_idle_time_is_held_down_during_play_only() {
    let mut desk = Desk::with_pads(1);
    desk.before = "(while [ ! -e look.png ]; do sleep 0.1; done; xprintidle > idle; rm look.png) &";
    let idle_milliseconds = |arguments| {
        desk.play(arguments, "sleep 6; screenshot look.png; sleep 1");
        fs::read_to_string(desk.path("idle"))
            .unwrap()
            .trim()
            .parse::<u32>()
            .unwrap()
    };
    assert!(idle_milliseconds("play blocks") < 4000);
    assert!(idle_milliseconds("") > 6000);
}

#[test]
fn a_frozen_program_comes_back_paused() {
    let freeze = "sleep 1; freeze; sleep 1.5; thaw; wait-stderr paused";
    Desk::new().play("play breakout", &(playing("breakout") + freeze));
}

#[test]
fn caps_lock_swapped_with_escape_pauses_and_escape_does_not() {
    let mut desk = Desk::new();
    desk.before = "setxkbmap -option caps:swapescape";
    // These are the keys' numbers in X11, which no layout changes.
    let (escape, caps_lock) = ("9", "66");
    let script = format!(
        "{} key {escape}; key {escape}; key space; key {caps_lock}; wait-stderr paused",
        playing("blocks")
    );
    let log = desk.play("play blocks", &script);
    assert_eq!(log.matches("paused").count(), 1, "{log}");
    assert_eq!(desk.replays()[0]["players"][0]["pieces"], 1);
}

#[test]
fn the_layout_is_known_before_any_key_is_pressed() {
    let mut desk = Desk::new();
    desk.before = "setxkbmap fr";
    desk.play("", "wait-stderr 'the letters of the keyboard are azerty'");
}

#[test]
fn a_failed_start_from_a_desktop_shows_a_box_and_one_from_a_script_does_not() {
    let mut desk = Desk::new();
    desk.backend = "none";
    desk.before =
        r#"printf '#!/bin/sh\necho "$@" > box' > zenity; chmod +x zenity; PATH=$PWD:$PATH"#;
    desk.run("play blocks", "wait-exit 2");
    assert!(!desk.path("box").exists());
    desk.run("", "wait-exit 2");
    assert!(
        fs::read_to_string(desk.path("box"))
            .unwrap()
            .contains("no usable graphics adapter")
    );
}
