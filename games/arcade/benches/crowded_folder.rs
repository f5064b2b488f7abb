//! What a data folder costs once it has 30,000 replays, 10,000 packs, a history of 100,000 runs and a
//! run of ten hours.
//!
//! The start, the quit and the memory are the real program's, on the desk. The frames are timed in
//! this process, on the real folder and with no drawing. It needs Linux.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::rc::Rc;
use std::time::{Duration, Instant};

use afterglow::GAMES;
use afterglow_core::TICK_RATE;
use afterglow_core::host::{Replay, Scenario};
use afterglow_engine::{Options, Start};
use afterglow_shell::harness::Harness;
use serde_json::{Value as Json, json};

const REPLAYS: usize = 30_000;
/// This many of them are in score tables.
const RECORDS: usize = 3_000;
const HISTORY: usize = 100_000;
const PACKS: usize = 10_000;
const TEN_HOURS: u32 = 10 * 3600 * TICK_RATE;
const LONG_RUN: &str = "2026-01-01_10-00-00.000_breakout_campaign.replay";
const ROUNDS: usize = 9;

fn record(scenario: &str) -> Vec<u8> {
    let scenario = Scenario::parse(scenario, GAMES).unwrap();
    let mut run = scenario.start().recorded();
    scenario.finish(&mut run);
    assert!(run.outcome().is_none(), "the run has ended early");
    Replay::of(&mut run).encode()
}

fn replay_name(index: usize) -> String {
    format!(
        "2025-{:02}-{:02}_12-00-00.{:03}_blocks_marathon.replay",
        1 + index / 3000,
        1 + index / 1000 % 3,
        index % 1000
    )
}

fn fill(folder: &Path) {
    let write = |path: &str, bytes: &[u8]| {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    };
    let short_run =
        record("game = 'blocks'\nmode = 'marathon'\nticks = 3600\n[[players]]\ncpu = 5");
    for index in 0..REPLAYS {
        write(&format!("replays/{}", replay_name(index)), &short_run);
    }
    for index in 0..PACKS {
        write(
            &format!("levels/pack {index}"),
            format!("title: {index}\n1111111111111\n")
                .repeat(10)
                .as_bytes(),
        );
    }
    let mut tables = BTreeMap::<String, Vec<Json>>::new();
    for index in 0..RECORDS {
        let score = json!({"score": RECORDS - index, "name": "", "replay": replay_name(index), "speed": 100});
        tables
            .entry(format!("blocks marathon level={}", index / 10))
            .or_default()
            .push(score);
    }
    write(
        "scores.json",
        json!({"version": 2, "tables": tables})
            .to_string()
            .as_bytes(),
    );

    let mut history = String::from(r#"{"version":1,"imported":true}"#);
    for index in 0..HISTORY {
        let started = format!(
            "{}-{:02}-01T12:00:00.{:03}",
            2000 + index / 4000,
            1 + index / 1000 % 4,
            index % 1000
        );
        let run = json!({
            "version": 1, "started": started, "player": "", "table": "blocks marathon",
            "score": index, "ticks": 36_000, "pieces": 380, "faults": 20, "lines": 150,
        });
        history += &format!("\n{run}");
    }
    write("history.jsonl", history.as_bytes());

    let long_run = record(&format!(
        "game = 'breakout'\nticks = {TEN_HOURS}\n[[players]]\ncpu = 10"
    ));
    write(&format!("replays/{LONG_RUN}"), &long_run);
    let suspended = json!({
        "game": "breakout", "mode": "campaign", "replay": LONG_RUN, "players": [], "table": null, "speed": 100,
    });
    write(
        "state.json",
        json!({"version": 2, "suspended": [suspended]})
            .to_string()
            .as_bytes(),
    );
}

/// The figures that a script of the desk prints, by their labels.
fn on_desk(scratch: &Path, folder: &Path, script: &str) -> BTreeMap<String, f64> {
    fs::write(scratch.join("script"), script.replace(';', "\n")).unwrap();
    let output = Command::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../xtask/desk/desk.py"
    ))
    .env("RUST_LOG", "afterglow=info")
    .current_dir(scratch)
    .args([
        "--home",
        "home",
        "script",
        "--",
        env!("CARGO_BIN_EXE_afterglow"),
        "--data-dir",
    ])
    .arg(folder)
    .output()
    .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let figure = |line: &str| {
        let (label, figure) = line.split_once(' ')?;
        Some((label.into(), figure.parse().ok()?))
    };
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(figure)
        .collect()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn start_and_quit(scratch: &Path, crowded: &Path) {
    let script = "wait-stderr 'first frame'; stopwatch start; sleep 0.3; stopwatch idle; close; wait-exit; stopwatch quit";
    let round =
        |_| [&scratch.join("empty"), crowded].map(|folder| on_desk(scratch, folder, script));
    let rounds = Vec::from_iter((0..ROUNDS).map(round));
    println!("| Figure | Empty, ms | Crowded, ms | Ratio | Target |\n|---|---|---|---|---|");
    for figure in ["start", "quit"] {
        let [empty, crowded] =
            [0, 1].map(|side| median(rounds.iter().map(|round| round[side][figure])));
        let ratio = median(
            rounds
                .iter()
                .map(|[empty, crowded]| crowded[figure] / empty[figure]),
        );
        println!("| {figure} | {empty} | {crowded} | {ratio:.2} | 2 |");
    }
}

/// Has the harness note its longest frame. Each is followed by a rest, in which the disk's thread works.
fn time_frames(arcade: &mut Harness) -> Rc<Cell<Duration>> {
    let longest = Rc::new(Cell::new(Duration::ZERO));
    let noted = longest.clone();
    let mut began = Instant::now();
    arcade.after_frame = Some(Box::new(move || {
        noted.set(noted.get().max(began.elapsed()));
        std::thread::sleep(Duration::from_millis(10));
        began = Instant::now();
    }));
    longest
}

fn longest_frames(crowded: &Path) {
    let mut options = Options::default();
    options.data_dir = Some(crowded.into());
    let mut arcade = Harness::new(GAMES);
    arcade.arcade = afterglow_engine::open_arcade(GAMES, &options);
    arcade.arcade.start(Start::Front).unwrap();
    let longest = time_frames(&mut arcade);
    arcade.wait(2.0);

    println!("\n| Screen | Longest frame, ms | Target |\n|---|---|---|");
    let mut visit = |name: &str, opening: [&str; 2], screen: &str, keys: &str| {
        let [label, first_keys] = opening;
        arcade.choose(label);
        arcade.keys(first_keys);
        let began = Instant::now();
        while arcade.screen() != screen {
            assert!(
                began.elapsed().as_secs() < 120,
                "{name} does not open: {:?}",
                arcade.text()
            );
            arcade.frame();
        }
        // Lists fill in as their files are read.
        arcade.wait(30.0);
        for key in keys.split_whitespace() {
            arcade.keys(key);
            arcade.wait(1.0);
        }
        while arcade.screen() != "Front" {
            arcade.back();
        }
        println!(
            "| {name} | {:.0} | 100 |",
            longest.take().as_secs_f64() * 1000.0
        );
    };
    visit("scores", ["SCORES", ""], "ScoreTables", "E E Down Right");
    visit(
        "replays",
        ["REPLAYS", ""],
        "Replays",
        "End Up Home Right Down Right E E E E End Enter",
    );
    visit(
        "history",
        ["BLOCKS", "Down Down Down Down Down Down Enter"],
        "HistoryScreen",
        "Right Right Down Right",
    );
    visit(
        "packs",
        ["BREAKOUT", "Q Enter"],
        "GamePage",
        "End Up Right Home",
    );
    visit(
        "Continue of ten hours",
        ["CONTINUE", ""],
        "Play",
        "Escape End Enter",
    );
    arcade.arcade.shut_down();
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let crowded = scratch.path().join("crowded");
    fill(&crowded);
    start_and_quit(scratch.path(), &crowded);
    let script = "wait-stderr 'first frame'; sleep 0.5; stopwatch idle; key Return; wait-stderr 'Play is up' 120; \
                  stopwatch wait; sleep 4; peak-memory memory; close; wait-exit";
    let figures = on_desk(scratch.path(), &crowded, script);
    longest_frames(&crowded);
    println!(
        "\nContinue of ten hours takes {:.1} s, and at most {} MB of the 250 that it may.",
        figures["wait"] / 1000.0,
        figures["memory"]
    );
}
