//! Watching replays, and taking runs over.

use afterglow::GAMES;
use afterglow_core::host::prelude::*;
use afterglow_core::host::{Replay, Scenario, Value, find_option};
use afterglow_shell::Start;
use afterglow_shell::harness::Harness;
use afterglow_shell::storage::MemoryStorage;
use serde_json::json;

use crate::helpers::*;

const CPU_RUN: &str = "game = 'blocks'\nmode = 'marathon'\nticks = 2400\n[[players]]\ncpu = 10";

fn scenario(text: &str) -> Scenario {
    Scenario::parse(text, GAMES).unwrap()
}

pub fn viewer(storage: MemoryStorage, text: &str, tick: u32) -> Harness {
    let scenario = scenario(text);
    let mut run = scenario.start().recorded();
    scenario.finish(&mut run);
    Harness::start(GAMES, storage, Start::Replay(Replay::of(&mut run), tick)).unwrap()
}

/// The first seat's name, whether a CPU has it, and all its handling.
fn first_seat(arcade: &Harness) -> (String, bool, Vec<Value>) {
    let seat = &arcade.run().setup().seats[0];
    let handling = arcade.run().cabinet().info.handling_options();
    (
        seat.name.clone(),
        seat.cpu.is_some(),
        handling
            .into_iter()
            .map(|opt| seat.options.get(opt))
            .collect(),
    )
}

#[test]
fn the_list_has_the_latest_run_first() {
    let mut arcade = Harness::new(GAMES);
    arcade.choose("REPLAYS");
    arcade.assert_shows("Play a game, and it will be here.");
    for run in ["blocks sprint", "breakout classic"] {
        arcade = arcade.start_again(request(run, &[]));
        wait_for_play(&mut arcade);
    }
    arcade.reopen();
    arcade.choose("REPLAYS");
    arcade.assert_shows("Sprint");
    arcade.keys("Enter");
    arcade.wait(0.4);
    arcade.choose("WATCH");
    assert_eq!(
        (arcade.screen(), arcade.run().mode().id),
        ("Viewer", "classic")
    );
}

#[test]
fn the_viewer_steps_seeks_and_changes_speed() {
    let mut arcade = viewer(MemoryStorage::default(), CPU_RUN, 100);
    arcade.choose("STEP ▶");
    assert_eq!(arcade.run().tick(), 101);
    arcade.choose("◀ STEP");
    arcade.keys("Up Right Right Left Down");
    assert_eq!(arcade.run().tick(), 700);

    arcade.choose("FASTER");
    arcade.choose("PLAY");
    let before = arcade.run().tick();
    arcade.wait(1.0);
    assert_eq!(arcade.run().tick() - before, 240);
    arcade.wait(10.0);
    assert_eq!(arcade.run().tick(), 2400);
    arcade.choose("LEAVE");
    assert_eq!(arcade.screen(), "Front");
}

#[test]
fn the_viewer_steps_by_piece() {
    let mut arcade = viewer(MemoryStorage::default(), CPU_RUN, 1);
    let mut locks = Vec::new();
    for pieces in 0..3 {
        arcade.choose("PIECE ▶");
        assert_eq!(each(&arcade, "pieces"), json!([pieces]));
        locks.push(arcade.run().tick());
    }
    arcade.choose("◀ PIECE");
    assert_eq!(arcade.run().tick(), locks[1]);
    arcade.choose("STEP ▶");
    assert_eq!(each(&arcade, "pieces"), json!([2]));
}

#[test]
fn the_viewer_shows_the_time_of_each_tenth_line() {
    let scenario = scenario(CPU_RUN);
    let mut run = scenario.start();
    while run.report()["players"][0]["lines"].as_u64() < Some(10) {
        run.step(Default::default());
    }
    let arcade = viewer(MemoryStorage::default(), CPU_RUN, 1);
    let clock = afterglow_core::Clock(run.tick().into());
    arcade.assert_shows(&format!("{clock}  {clock}"));
}

#[test]
fn the_viewer_lights_the_keys_that_are_held() {
    let text =
        "game = 'blocks'\nmode = 'sprint'\n[[players]]\ninputs = '+left wait:20 -left wait:20'";
    let colors = |tick| {
        let arcade = viewer(MemoryStorage::default(), text, tick);
        ["Left", "Right"].map(|label| {
            arcade
                .lines()
                .iter()
                .find(|line| line.text == label)
                .unwrap()
                .color
        })
    };
    let [left, right] = colors(10);
    assert_ne!(left, right);
    assert_eq!(colors(35), [right, right]);
}

#[test]
fn a_click_on_the_seek_bar_goes_there() {
    let mut arcade = viewer(MemoryStorage::default(), CPU_RUN, 100);
    arcade.click_at(afterglow_core::vec2(640.0, 606.0));
    assert_eq!(arcade.run().tick(), 1200);
}

#[test]
fn whoever_takes_over_has_their_own_name_and_handling() {
    let ann = || with_file("settings.toml", ANN);
    let own_run = Harness::start(GAMES, ann(), request("blocks marathon", &[])).unwrap();
    let arr = find_option(GAMES[0].info.seat_options, "arr").unwrap();
    assert_eq!(own_run.run().setup().seats[0].options.number(arr), 0);

    let person_run = "game = 'blocks'\nmode = 'marathon'\nticks = 2400\n[[players]]\ndas = 300";
    for text in [CPU_RUN, person_run] {
        let mut from_viewer = viewer(ann(), text, 100);
        from_viewer.choose("TAKE OVER");
        let from_scenario = Harness::start(GAMES, ann(), Start::Scenario(scenario(text))).unwrap();
        for mut arcade in [from_viewer, from_scenario] {
            assert_eq!(first_seat(&arcade), first_seat(&own_run));
            wait_for_play(&mut arcade);
            arcade.event(afterglow_shell::input::Event::key("Left", true));
            arcade.wait(0.3);
            // The replay plays the same, so the change of seat is in it.
            let end = arcade.run().report();
            arcade.reopen();
            assert_eq!(replay_ends(&arcade), [end]);
        }
    }
}

#[test]
fn a_run_that_was_taken_over_earns_nothing_and_is_not_continued() {
    let mut arcade = Harness::start(
        GAMES,
        MemoryStorage::default(),
        Start::Scenario(scenario(CPU_RUN)),
    )
    .unwrap();
    assert_eq!(names(&arcade), ["PLAYER 1"]);
    wait_for_play(&mut arcade);
    assert!(!arcade.after_crash().shows("CONTINUE"));
    top_out(&mut arcade);
    assert_eq!(arcade.storage.get("scores.json"), None);
    arcade.choose("PLAY AGAIN");
    assert_eq!(arcade.run().tick(), 2400);
}

#[test]
fn a_puzzle_is_taken_over_and_practice_undoes() {
    let puzzle = "game = 'blocks'\nmode = 'practice'\noptions = { queue = 'OIT', gravity = false }\n\
        [[players]]\nboard = ['GGG....G..']\ninputs = 'right*4 hard'";
    let mut arcade = Harness::start(
        GAMES,
        MemoryStorage::default(),
        Start::Scenario(scenario(puzzle)),
    )
    .unwrap();
    wait_for_play(&mut arcade);
    arcade.keys("Left Space U T Space");
    arcade.wait(1.0);
    assert_eq!(
        [each(&arcade, "lines"), each(&arcade, "board")],
        [json!([1]), json!([["........OO"]])]
    );
}
