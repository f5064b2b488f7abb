//! A run from its countdown to its results.

use std::time::Duration;

use afterglow::GAMES;
use afterglow_shell::Contender::Cpu;
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;
use serde_json::json;

use crate::helpers::*;

/// How many ticks are played in one second.
fn ticks_in_a_second(arcade: &mut Harness) -> u32 {
    let before = arcade.run().tick();
    arcade.wait(1.0);
    arcade.run().tick() - before
}

#[test]
fn a_finished_run_enters_the_scores_and_one_press_plays_again() {
    let mut arcade = playing("blocks marathon", &[]);
    top_out(&mut arcade);
    arcade.assert_shows("the one to beat");
    let score = each(&arcade, "score")[0].clone();
    assert_eq!(
        stored(&arcade, "scores.json")["tables"]["blocks marathon"][0]["score"],
        score
    );

    arcade.keys("Enter");
    wait_for_play(&mut arcade);
    arcade.reopen();
    let over: Vec<_> = replay_ends(&arcade)
        .iter()
        .map(|end| end["over"].clone())
        .collect();
    assert_eq!(over, [true, false]);
}

#[test]
fn a_pause_stops_the_run_and_restart_begins_another() {
    let mut arcade = playing("blocks sprint", &[]);
    arcade.keys("Space");
    arcade.pause();
    assert_eq!(ticks_in_a_second(&mut arcade), 0);
    arcade.choose("RESUME");
    wait_for_play(&mut arcade);
    assert_eq!(each(&arcade, "pieces"), json!([1]));

    arcade.pause();
    arcade.choose("RESTART");
    assert_eq!(each(&arcade, "pieces"), json!([0]));
}

#[test]
fn r_restarts_only_when_held_and_only_alone() {
    let hold_r = |arcade: &mut Harness, seconds| {
        arcade.event(Event::key("R", true));
        arcade.wait(seconds);
        arcade.event(Event::key("R", false));
        arcade.run().tick()
    };
    let mut solo = playing("blocks sprint", &[]);
    assert!(hold_r(&mut solo, 0.2) > 0);
    assert_eq!(hold_r(&mut solo, 0.7), 0);

    let mut versus = open("cellblock", &[KEYS, PAD]);
    versus.event(Event::PadFound(0));
    wait_for_play(&mut versus);
    assert!(hold_r(&mut versus, 0.7) > 0);
}

#[test]
fn losing_focus_pauses_and_lets_go_of_held_keys() {
    let mut arcade = playing("blocks sprint queue=OO", &[]);
    arcade.event(Event::key("Left", true));
    arcade.wait(0.6);
    arcade.event(Event::Focus(false));
    arcade.wait_for("PAUSED", 1.0);
    arcade.event(Event::Focus(true));
    arcade.back();
    wait_for_play(&mut arcade);
    arcade.keys("Space");
    arcade.wait(0.5);
    assert_eq!(each(&arcade, "board")[0][0], "OO........");
    assert_eq!(each(&arcade, "cells")[0][0][0], 4);
}

#[test]
fn a_long_frame_does_not_throw_the_ball_out() {
    let mut arcade = playing("breakout", &[]);
    arcade.keys("Space");
    let tick = arcade.run().tick();
    arcade.frame_after(Duration::from_secs(4));
    assert_eq!(arcade.run().tick(), tick);
}

#[test]
fn an_unplugged_pad_pauses_the_match_and_gets_its_seat_back() {
    let mut arcade = open("cellblock", &[PAD, PAD]);
    arcade.event(Event::PadFound(0));
    arcade.event(Event::PadFound(1));
    wait_for_play(&mut arcade);
    arcade.event(Event::PadLost(0));
    arcade.buttons(1, "Start");
    arcade.wait(3.0);
    arcade.assert_shows("PLAYER 1 HAS NO PAD");

    arcade.event(Event::PadFound(5));
    arcade.buttons(1, "Start");
    wait_for_play(&mut arcade);
    arcade.buttons(5, "Up Up");
    arcade.buttons(1, "Up");
    assert_eq!(each(&arcade, "pieces"), json!([2, 1]));
}

#[test]
fn a_lock_rumbles_only_the_pad_that_dropped_the_piece() {
    let mut arcade = open("cellblock", &[PAD, PAD]);
    arcade.event(Event::PadFound(3));
    arcade.event(Event::PadFound(4));
    wait_for_play(&mut arcade);
    arcade.buttons(4, "Up");
    let rumbles = &arcade.arcade.feedback().rumbles;
    assert!(
        !rumbles.is_empty() && rumbles.iter().all(|(pad, _)| *pad == 4),
        "{rumbles:?}"
    );
}

#[test]
fn the_first_players_pad_never_takes_the_second_players_seat() {
    let mut arcade = playing("breakout", &[]);
    arcade.pick_up_pad(0);
    arcade.event(Event::PadFound(1));
    arcade.buttons(0, "South");
    arcade.buttons(1, "North");
    arcade.event(Event::PadLost(1));
    arcade.wait_for("PLAYER 2 HAS NO PAD", 2.0);
    arcade.buttons(0, "Down Up");
    arcade.assert_shows("PLAYER 2 HAS NO PAD");

    // Nor does it after the arcade has been closed and the run continued.
    arcade.reopen();
    arcade.pick_up_pad(0);
    arcade.choose("CONTINUE");
    arcade.buttons(0, "Down Up");
    arcade.assert_shows("PLAYER 2 HAS NO PAD");
    arcade.event(Event::PadFound(1));
    arcade.buttons(1, "West");
    arcade.pause();
    arcade.choose("RESUME");
    wait_for_play(&mut arcade);
    arcade.event(Event::Stick {
        pad: 0,
        tilt: [-100, 0],
    });
    arcade.wait(1.0);
    assert_eq!(each(&arcade, "x"), json!([56.0, 600.0]));
}

#[test]
fn a_second_pad_joins_breakout_and_leaves_from_the_pause_menu() {
    let mut arcade = playing("breakout", &[]);
    arcade.pick_up_pad(0);
    arcade.event(Event::PadFound(1));
    arcade.buttons(0, "South North");
    assert_eq!(
        names(&arcade).len(),
        1,
        "the first player's own pad must not join"
    );
    arcade.buttons(1, "North");
    arcade.event(Event::Stick {
        pad: 0,
        tilt: [-100, 0],
    });
    arcade.event(Event::Stick {
        pad: 1,
        tilt: [100, 0],
    });
    arcade.wait(1.0);
    assert_eq!(each(&arcade, "x"), json!([56.0, 744.0]));

    arcade.pause();
    arcade.hold("PLAYER 2 LEAVES");
    assert_eq!(names(&arcade).len(), 1);
    arcade.choose("ADD PLAYER 2");
    assert_eq!(names(&arcade).len(), 2);
}

#[test]
fn play_and_continue_go_on_after_a_cpu_partner_has_left() {
    let mut arcade = playing("breakout", &[KEYS, Cpu(5)]);
    arcade.pause();
    arcade.hold("PLAYER 2 LEAVES");
    arcade.choose("RESUME");
    wait_for_play(&mut arcade);
    assert_eq!(ticks_in_a_second(&mut arcade), 120);

    arcade.reopen();
    arcade.choose("CONTINUE");
    wait_for_play(&mut arcade);
    assert_eq!(
        (ticks_in_a_second(&mut arcade), names(&arcade).len()),
        (120, 1)
    );
}

#[test]
fn cpus_hurry_once_the_last_person_is_out() {
    let mut arcade = playing("cellblock", &[KEYS, Cpu(1), Cpu(1)]);
    arcade.keys(&"Space ".repeat(15));
    arcade.wait_for("Only CPUs are left", 1.0);
    assert_eq!(ticks_in_a_second(&mut arcade), 360);
}

#[test]
fn a_tie_between_people_does_not_hurry() {
    let mut arcade = open("cellblock tournament", &[PAD, PAD]);
    arcade.event(Event::PadFound(0));
    arcade.event(Event::PadFound(1));
    wait_for_play(&mut arcade);
    while each(&arcade, "alive") == json!([true, true]) {
        for is_down in [true, false] {
            for pad in 0..2 {
                arcade.set_button(pad, "Up", is_down);
            }
            arcade.frame();
        }
    }
    assert_eq!(each(&arcade, "alive"), json!([false, false]));
    assert_eq!(ticks_in_a_second(&mut arcade), 120);
    assert!(!arcade.shows("Only CPUs"));
}

#[test]
fn the_ladder_takes_up_where_the_stored_progress_stands() {
    let progress =
        json!({ "version": 1, "progress": { "cellblock": { "ladder": { "PLAYER 1, yard": 3 } } } });
    let storage = with_file("scores.json", &progress.to_string());
    let mut arcade = Harness::start(GAMES, storage, request("cellblock ladder", &[])).unwrap();
    for _ in 0..2 {
        wait_for_play(&mut arcade);
        let levels: Vec<_> = arcade
            .run()
            .setup()
            .seats
            .iter()
            .map(|seat| seat.cpu)
            .collect();
        assert_eq!(levels, [None, Some(4)]);
        arcade.pause();
        arcade.hold("RESTART");
    }
}

#[test]
fn a_live_option_changes_in_the_pause_menu_and_the_replay_follows() {
    let mut arcade = playing("blocks practice", &[]);
    arcade.pause();
    arcade.choose("Gravity");
    arcade.choose("RESUME");
    wait_for_play(&mut arcade);
    arcade.wait(3.0);
    let end = arcade.run().report();
    arcade.reopen();
    assert_eq!(replay_ends(&arcade), [end]);
    assert!(
        arcade
            .storage
            .text(&replay_paths(&arcade)[0])
            .contains("gravity")
    );
}

#[test]
fn a_slower_game_speed_is_marked_on_the_score() {
    let storage = with_file("settings.toml", "[comfort]\nspeed = 50");
    let mut arcade = Harness::start(GAMES, storage, request("blocks marathon", &[])).unwrap();
    wait_for_play(&mut arcade);
    assert_eq!(ticks_in_a_second(&mut arcade), 60);
    top_out(&mut arcade);
    arcade.choose("LEAVE");
    arcade.assert_shows("@50%");
}

#[test]
fn a_freeze_of_over_a_second_pauses_and_a_hitch_does_not() {
    for (milliseconds, pauses) in [(900, false), (1100, true)] {
        let mut arcade = playing("breakout", &[]);
        arcade.wait(1.0);
        arcade.frame_after(Duration::from_millis(milliseconds));
        arcade.wait(0.4);
        assert_eq!(arcade.shows("PAUSED"), pauses);
    }
}

#[test]
fn a_ranked_well_is_hidden_from_its_pause_until_the_last_beat() {
    for (run, is_hidden) in [("blocks marathon", true), ("blocks practice", false)] {
        let mut arcade = playing(run, &[]);
        arcade.pause();
        arcade.keys("Escape");
        for number in ["3", "2"] {
            arcade.wait_for(number, 1.0);
            assert_eq!(!arcade.shows("NEXT"), is_hidden, "{run} at {number}");
        }
        let tick = arcade.run().tick();
        arcade.wait_for("NEXT", 1.0);
        assert_eq!(arcade.run().tick(), tick);
    }
    let mut arcade = playing("blocks marathon", &[]);
    arcade.keys("Escape");
    assert!(!arcade.shows("NEXT"));
}

#[test]
fn the_screen_is_kept_awake_during_play_only() {
    let is_kept_awake = |arcade: &Harness| {
        arcade
            .arcade
            .window_request(Duration::from_millis(16))
            .keep_awake
    };
    let mut arcade = playing("blocks", &[]);
    assert!(is_kept_awake(&arcade));
    arcade.pause();
    assert!(!is_kept_awake(&arcade));
}
