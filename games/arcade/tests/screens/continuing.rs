//! Runs that are left, and disks that misbehave.

use afterglow::GAMES;
use afterglow_shell::Contender::Cpu;
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;
use afterglow_shell::storage::{JobQueue, MemoryStorage};
use serde_json::json;

use crate::helpers::*;

#[test]
fn continue_returns_to_the_tick_at_which_a_run_was_left() {
    let mut arcade = playing("blocks", &[]);
    arcade.keys("Space Left Left Left Space");
    let left = arcade.run().report();
    arcade.reopen();
    arcade.assert_shows("Back to BLOCKS: Wide");

    // A hasty press on the mode's screen does not take its place.
    arcade.choose("BLOCKS");
    arcade.keys("Enter");
    assert_eq!(arcade.run().report(), left);
    wait_for_play(&mut arcade);
    arcade.keys("Space");
    arcade.reopen();
    let [end] = &replay_ends(&arcade)[..] else {
        panic!("it should be the same file")
    };
    assert_eq!(end["players"][0]["pieces"], 3);
}

#[test]
fn a_run_of_cpus_does_not_take_the_place_of_a_persons() {
    let mut arcade = playing("blocks", &[]);
    arcade.reopen();
    let before = arcade.storage.text("state.json");
    let mut cpus = arcade.start_again(request("blocks", &[Cpu(5)]));
    wait_for_play(&mut cpus);
    assert_eq!(cpus.storage.text("state.json"), before);
}

#[test]
fn a_crash_loses_at_most_half_a_second() {
    let mut arcade = playing("blocks practice", &[]);
    for _ in 0..12 {
        arcade.wait(0.15);
        let mut restarted = arcade.after_crash();
        restarted.choose("CONTINUE");
        let lost = arcade.run().tick() - restarted.run().tick();
        assert!(lost <= 60, "{lost} ticks");
    }
}

#[test]
fn after_a_restart_each_of_two_pads_claims_its_seat_with_a_press() {
    let mut arcade = open("cellblock", &[PAD, PAD]);
    for pad in 0..2 {
        arcade.event(Event::PadFound(pad));
    }
    wait_for_play(&mut arcade);
    arcade.reopen();
    for pad in 0..2 {
        arcade.event(Event::PadFound(pad));
    }
    arcade.choose("CONTINUE");
    arcade.wait_for("PLAYER 1 HAS NO PAD", 2.0);
    arcade.buttons(1, "West");
    arcade.buttons(0, "West Start");
    wait_for_play(&mut arcade);
    arcade.buttons(1, "Up");
    assert_eq!(each(&arcade, "pieces"), json!([1, 0]));
}

#[test]
fn a_run_that_another_window_is_playing_is_not_continued() {
    let mut arcade = playing("blocks", &[]);
    arcade.reopen();
    arcade.storage.hold(&replay_paths(&arcade)[0]);
    arcade.choose("CONTINUE");
    arcade.assert_shows("being played in another window");
    arcade.choose("BLOCKS");
    assert!(!arcade.shows("CONTINUE"));
}

#[test]
fn the_run_of_an_unknown_game_is_kept_but_not_offered() {
    let mut arcade = playing("blocks", &[]);
    arcade.reopen();
    let mut other_program = Harness::with_storage(&GAMES[2..], arcade.storage.clone());
    assert!(!other_program.shows("CONTINUE"));
    other_program.choose("BREAKOUT");
    other_program.choose("PLAY");
    other_program.arcade.shut_down();

    arcade.reopen();
    arcade.choose("BLOCKS");
    arcade.choose("CONTINUE");
    assert_eq!(arcade.run().cabinet().info.id, "blocks");
}

#[test]
fn a_damaged_replay_is_named_and_the_menus_go_on() {
    let mut arcade = playing("blocks", &[]);
    arcade.reopen();
    arcade
        .storage
        .put(&replay_paths(&arcade)[0], "not a replay");
    arcade.choose("CONTINUE");
    arcade.assert_shows("_blocks_wide.replay:");
    assert_eq!(arcade.screen(), "Front");
}

#[test]
fn a_full_disk_is_reported_once_and_play_goes_on() {
    let storage = MemoryStorage::default();
    storage.set_full(true);
    let mut arcade = Harness::start(GAMES, storage, request("blocks marathon", &[])).unwrap();
    arcade.wait_for("Not saved, but you can play on.", 5.0);
    arcade.wait(9.0);
    top_out(&mut arcade);
    arcade.assert_shows("NEW RECORD");
    assert!(!arcade.shows("Not saved"));
}

#[test]
fn a_disk_that_fills_for_a_moment_leaves_a_replay_with_no_gap() {
    let mut arcade = playing("blocks practice", &[]);
    for is_full in [false, true, false] {
        arcade.storage.set_full(is_full);
        arcade.keys("Left Space");
        arcade.wait(3.0);
    }
    arcade.reopen();
    assert_eq!(replay_ends(&arcade)[0]["players"][0]["pieces"], 1);
}

#[test]
fn a_slow_disk_holds_up_no_frame_and_no_restart() {
    let mut arcade = playing("blocks marathon", &[]);
    arcade.storage.stall();
    top_out(&mut arcade);
    arcade.choose("PLAY AGAIN");
    wait_for_play(&mut arcade);
    top_out(&mut arcade);

    arcade.choose("WATCH THE REPLAY");
    assert_eq!(arcade.screen(), "Play");
    arcade.storage.flush();
    arcade.frame();
    assert_eq!(arcade.screen(), "Viewer");
}
