//! The history of finished runs, and its screen.

use afterglow::GAMES;
use afterglow_shell::Contender::Cpu;
use afterglow_shell::harness::Harness;
use afterglow_shell::storage::Fault;
use serde_json::{Value as Json, json};

use crate::helpers::*;

const SAMPLE: &str = include_str!("../../../../samples/history-1.jsonl");

/// A history of this many sprints, 20 of them a day, which get faster and end on 14 March 2026.
pub fn sprints(player: &str, count: usize) -> String {
    let mut text = String::from("{\"version\":1,\"imported\":true}\n");
    for index in 0..count {
        let age = count - 1 - index + 15 * 20;
        let months = 2026 * 12 + 2 - age / 560;
        let started = format!(
            "{}-{:02}-{:02}T20:{:02}:00.000",
            months / 12,
            months % 12 + 1,
            28 - age / 20 % 28,
            19 - age % 20
        );
        let ticks = 6000 + 6000 * (count - index) / count + 120 * (index * 7 % 11);
        let run = json!({
            "version": 1, "started": started, "player": player, "table": "blocks sprint",
            "score": ticks, "ticks": ticks, "pieces": 100, "faults": index % 9, "lines": 40,
        });
        text += &format!("{run}\n");
    }
    text
}

pub fn open_sprint_history(arcade: &mut Harness) {
    arcade.choose("BLOCKS");
    arcade.keys("E");
    arcade.choose("HISTORY");
}

fn runs(arcade: &Harness) -> Vec<Json> {
    let text = arcade.storage.text("history.jsonl");
    let lines = text.lines().filter_map(|line| line.parse::<Json>().ok());
    lines.filter(|line| line["table"].is_string()).collect()
}

#[test]
fn the_sample_of_version_1_opens_whole_however_it_was_saved() {
    let untidy = format!("\u{feff}{}", SAMPLE.replace('\n', " \r\n\r\n"));
    for text in [SAMPLE, &untidy] {
        let mut arcade = Harness::with_storage(GAMES, with_file("history.jsonl", text));
        open_sprint_history(&mut arcade);
        for shown in [
            "1:15.00 Best",
            "3 Runs",
            "240 Pieces",
            "87 Lines",
            "75% Finesse",
        ] {
            arcade.assert_shows(shown);
        }
        arcade.assert_shows("at 70% speed");
        arcade.assert_shows("not finished");
        assert_eq!(arcade.storage.text("history.jsonl"), text);
    }
}

#[test]
fn the_means_are_of_the_last_5_and_12() {
    let line = |seconds: u32| {
        let started = format!("2026-03-02T10:{seconds}:00.000");
        json!({"version": 1, "started": started, "player": "", "table": "blocks sprint", "score": 120 * seconds})
    };
    // Two copies of the program may write out of order, and a crash may write a run twice.
    let lines = (30..50)
        .rev()
        .chain([49])
        .map(|seconds| format!("{}\n", line(seconds)));
    let mut arcade =
        Harness::with_storage(GAMES, with_file("history.jsonl", &String::from_iter(lines)));
    open_sprint_history(&mut arcade);
    for shown in [
        "0:30.00 Best",
        "0:47.00 Mean of 5",
        "0:43.50 Mean of 12",
        "20 Runs",
    ] {
        arcade.assert_shows(shown);
    }
}

#[test]
fn a_finished_run_is_added_for_its_player_and_outlives_its_replay() {
    let mut arcade = Harness::start(
        GAMES,
        with_file("settings.toml", ANN),
        request("blocks marathon", &[]),
    )
    .unwrap();
    wait_for_play(&mut arcade);
    top_out(&mut arcade);
    let end = arcade.run().report()["players"][0].clone();
    arcade.choose("PLAY AGAIN");
    wait_for_play(&mut arcade);
    quit_run(&mut arcade);
    let [run] = &runs(&arcade)[..] else {
        panic!("{:?}", runs(&arcade))
    };
    assert_eq!(
        (&run["player"], &run["table"]),
        (&json!("ANN"), &json!("blocks marathon"))
    );
    assert_eq!(
        (&run["score"], &run["pieces"]),
        (&end["score"], &end["pieces"])
    );

    let files = with_file("history.jsonl", &arcade.storage.text("history.jsonl"));
    files.put("settings.toml", ANN);
    let mut later = Harness::with_storage(GAMES, files);
    later.choose("BLOCKS");
    later.choose("HISTORY");
    later.assert_shows(&format!("{} Best", end["score"]));
    later.choose("PLAYER");
    later.assert_shows("0 Runs");
}

#[test]
fn a_match_is_a_win_or_a_loss_and_a_puzzle_is_left_out() {
    let mut arcade = playing("cellblock tournament", &[Cpu(1), KEYS]);
    top_out(&mut arcade);
    let [run] = &runs(&arcade)[..] else { panic!() };
    assert_eq!(
        (&run["table"], &run["won"]),
        (&json!("cellblock tournament"), &json!(false))
    );
    assert_eq!(run["pieces"], each(&arcade, "pieces")[1]);

    let mut arcade = playing("blocks marathon queue=IIII", &[]);
    top_out(&mut arcade);
    assert!(runs(&arcade).is_empty());
}

#[test]
fn a_profile_takes_its_runs_along_and_lines_that_cannot_be_read_stay() {
    let strange = "{\"version\":2,\"player\":\"ANN\"}\n{\"version\":1,\"star";
    let storage = with_file("history.jsonl", &format!("{SAMPLE}{strange}"));
    storage.put("settings.toml", ANN);
    let mut arcade = Harness::with_storage(GAMES, storage);
    arcade.choose("ANN");
    arcade.choose("RENAME");
    enter_handle(&mut arcade, "ANNE");
    let players =
        |arcade: &Harness| Json::from_iter(runs(arcade).iter().map(|run| run["player"].clone()));
    assert_eq!(players(&arcade), json!(["", "", "", "ANNE", ""]));
    arcade.choose("REMOVE");
    arcade.choose("YES, REMOVE IT");
    assert_eq!(players(&arcade), json!(["", "", "", ""]));
    assert!(arcade.storage.text("history.jsonl").ends_with(strange));
}

#[test]
fn a_write_that_is_cut_short_loses_no_run() {
    let mut was_struck = false;
    for write in 0..16 {
        let storage = with_file("history.jsonl", SAMPLE);
        storage.plan_fault(write, Fault::CutShort);
        let mut arcade = Harness::start(GAMES, storage, request("blocks sprint", &[])).unwrap();
        wait_for_play(&mut arcade);
        top_out(&mut arcade);
        arcade.wait(3.0);
        arcade.choose("LEAVE");
        arcade.choose("HISTORY");
        arcade.assert_shows("4 Runs");
        was_struck |=
            arcade.storage.text("history.jsonl").lines().count() > SAMPLE.lines().count() + 2;
    }
    assert!(was_struck);
}

#[test]
fn a_hundred_thousand_runs_are_up_in_one_frame() {
    let mut arcade =
        Harness::with_storage(GAMES, with_file("history.jsonl", &sprints("", 100_000)));
    arcade.choose("BLOCKS");
    arcade.keys("E");
    arcade.focus("HISTORY");
    arcade.keys("Enter");
    arcade.assert_shows("100,000 Runs");
    arcade.keys("Left");
    arcade.assert_shows("ALL TIME");
    arcade.assert_shows("2011-");
}
