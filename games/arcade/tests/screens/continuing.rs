//! Runs that are left, and disks that misbehave.

use afterglow::GAMES;
use afterglow_core::TICK_RATE;
use afterglow_core::host::{Entry, MAX_TICKS, Replay};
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
    let before = stored(&arcade, "state.json")["suspended"].clone();
    let mut cpus = arcade.start_again(request("blocks", &[Cpu(5)]));
    wait_for_play(&mut cpus);
    assert_eq!(stored(&cpus, "state.json")["suspended"], before);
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
    arcade.buttons(0, "West Start Start");
    wait_for_play(&mut arcade);
    arcade.buttons(1, "Up");
    assert_eq!(each(&arcade, "pieces"), json!([1, 0]));
}

#[test]
fn of_two_windows_that_continue_one_run_the_second_is_told_and_no_play_is_lost() {
    let mut first = playing("blocks", &[]);
    first.reopen();
    let mut second = first.second_window();
    let mut third = first.second_window();
    // The first is still in its countdown, and has written nothing.
    first.choose("CONTINUE");
    second.choose("CONTINUE");
    second.assert_shows("being played in another window");
    assert!(!second.shows("CONTINUE"));
    wait_for_play(&mut first);
    top_out(&mut first);
    third.choose("CONTINUE");
    third.assert_shows("ended in another window");
    assert_eq!(replay_ends(&first), [first.run().report()]);
}

#[test]
fn a_new_run_asks_before_it_takes_the_place_of_one_that_was_left_which_can_still_be_continued() {
    for button in ["NEW RUN", "DAILY RUN"] {
        let mut arcade = playing("blocks marathon", &[]);
        arcade.keys("Space Left Space");
        quit_run(&mut arcade);
        let left = stored(&arcade, "state.json");
        arcade.choose(button);
        arcade.wait(3.0);
        arcade.choose("GO BACK");
        assert_eq!(stored(&arcade, "state.json"), left);
        arcade.choose(button);
        arcade.choose("START A NEW ONE");
        wait_for_play(&mut arcade);
        arcade.reopen();
        arcade.choose("REPLAYS");
        arcade.keys("Down Enter");
        arcade.wait(0.4);
        arcade.choose("CONTINUE");
        assert_eq!(each(&arcade, "pieces"), json!([2]));
    }
}

#[test]
fn restart_removes_the_replay_of_a_false_start_and_asks_about_a_long_run() {
    let mut arcade = playing("blocks marathon", &[]);
    for (seconds, replays) in [(3.0, 1), (11.0, 2)] {
        arcade.wait(seconds);
        arcade.pause();
        arcade.choose("RESTART");
        wait_for_play(&mut arcade);
        assert_eq!(replay_paths(&arcade).len(), replays);
    }
    arcade.keys("Space");
    arcade.wait(60.0);
    arcade.pause();
    arcade.choose("RESTART");
    arcade.choose("NO, GO BACK");
    arcade.choose("RESTART");
    arcade.choose("YES, RESTART");
    assert_eq!(arcade.run().tick(), 0);
    assert_eq!(
        stored(&arcade, "scores.json")["tables"]["blocks marathon"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn end_run_enters_the_score_of_a_campaign() {
    let mut arcade = playing("breakout campaign", &[]);
    while arcade.run().game().score_so_far() == Some(0) {
        arcade.keys("Space");
    }
    arcade.pause();
    let points = arcade.run().game().score_so_far();
    arcade.choose("END RUN");
    wait_for_results(&mut arcade);
    arcade.assert_shows("the one to beat");
    arcade.reopen();
    assert_eq!(
        stored(&arcade, "scores.json")["tables"]["breakout campaign"][0]["score"].as_u64(),
        points
    );
    assert!(!arcade.shows("CONTINUE"));
}

#[test]
fn no_choice_leads_to_a_replay_that_is_gone() {
    let mut arcade = playing("blocks marathon", &[]);
    top_out(&mut arcade);
    arcade.choose("LEAVE");
    arcade.assert_shows("RACE YOUR BEST");
    arcade.storage.take(&replay_paths(&arcade)[0]);
    arcade.choose("SCORES");
    arcade.keys("Down Enter");
    arcade.assert_shows("Its replay is not in the data folder.");
    arcade.back();
    assert!(!arcade.shows("RACE YOUR BEST"));
}

/// A data folder with a suspended run of practice, in which nothing was pressed for this long.
fn with_idle_run(ticks: u32) -> Harness {
    let mut arcade = playing("blocks practice gravity=off", &[]);
    let header = arcade.run().header();
    arcade.reopen();
    arcade.storage.put(
        &replay_paths(&arcade)[0],
        Replay::new(header, &[Entry::Ticks(ticks)]).encode(),
    );
    arcade
}

#[test]
fn a_long_run_is_continued_behind_a_bar_that_can_be_cancelled() {
    let mut arcade = with_idle_run(3600 * TICK_RATE);
    arcade.choose("CONTINUE");
    arcade.assert_shows("LOADING");
    arcade.back();
    arcade.wait(3.0);
    assert_eq!((arcade.screen(), arcade.shows("LOADING")), ("Front", false));
    assert!(arcade.second_window().shows("CONTINUE"));
    arcade.choose("CONTINUE");
    arcade.wait(2.0);
    assert_eq!(arcade.run().tick(), 3600 * TICK_RATE);
}

#[test]
fn play_ends_at_the_limit_of_a_replay_with_a_warning_before() {
    let mut arcade = with_idle_run(MAX_TICKS - 20 * TICK_RATE);
    arcade.choose("CONTINUE");
    arcade.wait_for("ends in a few minutes", 60.0);
    arcade.wait_for("TIME LIMIT", 30.0);
    arcade.wait(10.0);
    let replay = Replay::decode(&arcade.storage.get(&replay_paths(&arcade)[0]).unwrap()).unwrap();
    assert_eq!(replay.ticks(), arcade.run().tick());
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
    arcade.assert_shows("the one to beat");
    assert!(!arcade.shows("Not saved"));
}

#[test]
fn writing_catches_up_after_a_full_disk_and_no_screen_promises_more_meanwhile() {
    let mut arcade = playing("blocks practice", &[]);
    arcade.keys("Left Space");
    arcade.storage.set_full(true);
    arcade.keys("Left Space");
    arcade.arcade.save_screenshot(|| Ok(b"picture".into()));
    arcade.pause();
    arcade.focus("QUIT");
    for _ in 0..200 {
        arcade.frame();
        assert!(
            arcade.shows("NOT SAVED")
                && !arcade.shows("Continue brings")
                && !arcade.shows("Saved in")
        );
    }
    arcade.storage.set_full(false);
    arcade.wait_for("Continue brings you back", 2.1);
    arcade.wait_for("Saved in the data folder", 5.0);
    assert!(!arcade.shows("NOT SAVED"));
    assert_eq!(replay_ends(&arcade.after_crash()), [arcade.run().report()]);
}

#[test]
fn quitting_with_something_unsaved_asks_first_and_tries_once_more() {
    let mut arcade = Harness::new(GAMES);
    arcade.storage.set_full(true);
    arcade.keys("M");
    arcade.choose("QUIT");
    arcade.assert_shows("lost if you quit");
    assert!(arcade.arcade.shut_down().is_some());
    arcade.storage.set_full(false);
    assert_eq!(arcade.arcade.shut_down(), None);
    assert!(arcade.storage.text("settings.toml").contains("mute = true"));
}

#[test]
fn a_replay_that_is_deleted_during_its_run_is_written_again() {
    let mut arcade = playing("blocks practice", &[]);
    arcade.storage.take(&replay_paths(&arcade)[0]);
    arcade.keys("Space");
    arcade.wait(1.5);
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
