//! Taking the figures of one round.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::commands::{on_desk, target};

pub const GAMES: [&str; 3] = ["blocks", "cellblock", "breakout"];
/// How many sprites are drawn, and for how many frames.
pub const SPRITE_RUNS: [(&str, &str); 3] = [("10000", "60"), ("100000", "15"), ("1000000", "5")];
/// One way of drawing the busiest scenes.
pub struct GameRun {
    pub label: &'static str,
    preset: &'static str,
    backend: &'static str,
    size: &'static str,
    frames: &'static str,
}

const LOW: GameRun = GameRun {
    label: "low",
    preset: "low",
    backend: "vulkan",
    size: "1280x720",
    frames: "240",
};
pub const GAME_RUNS: [GameRun; 5] = [
    LOW,
    GameRun {
        label: "low-1080",
        size: "1920x1080",
        ..LOW
    },
    GameRun {
        label: "low-gl",
        backend: "gl",
        ..LOW
    },
    GameRun {
        label: "medium",
        preset: "medium",
        frames: "80",
        ..LOW
    },
    GameRun {
        label: "high",
        preset: "high",
        frames: "80",
        ..LOW
    },
];
/// A label, and the steps of the desk that bring a run into that state.
const IDLE_STATES: [(&str, &str); 2] = [
    ("minimised", "wait-window\nsleep 1.5\nminimise"),
    ("paused", "wait-window\nsleep 1.5\nkey Escape"),
];

/// One round's figures in milliseconds, MiB or percent, by names such as `macroquad 10000 frame`.
pub type Round = BTreeMap<String, f64>;

/// Runs a benchmark that prints lines of JSON, and notes its times.
pub fn frames(
    round: &mut Round,
    label: &str,
    program: &Path,
    arguments: &[&str],
    backend: &str,
) -> Result<()> {
    let printed = on_desk(
        "wait-exit 0 300",
        program,
        arguments,
        &[("WGPU_BACKEND", backend)],
    )?;
    for line in printed.lines() {
        let result: Value = serde_json::from_str(line)?;
        let workload = result["workload"]
            .as_str()
            .map_or(result["sprites"].to_string(), String::from);
        for (figure, key) in [
            ("frame", "frame_ms_median"),
            ("record", "record_ms_median"),
            ("p99", "frame_ms_p99"),
        ] {
            let time = result[key].as_f64().context("a figure is missing")?;
            round.insert(format!("{label} {workload} {figure}"), time);
        }
    }
    Ok(())
}

pub fn sprites(round: &mut Round, arcade: &Path, count: &str, frame_count: &str) -> Result<()> {
    let workload = format!("sprites:{count}");
    frames(
        round,
        "ours",
        arcade,
        &["bench", "--json", "--frames", frame_count, &workload],
        "vulkan",
    )
}

/// Times each game's busiest scene.
pub fn games(round: &mut Round, arcade: &Path, run: &GameRun) -> Result<()> {
    let mut arguments = vec!["bench", "--json", "--frames", run.frames];
    arguments.extend(["--quality", run.preset, "--size", run.size]);
    arguments.extend(GAMES);
    if run.label == LOW.label {
        arguments.extend(["cellblock:replayed", "empty"]);
    }
    frames(round, run.label, arcade, &arguments, run.backend)
}

/// Runs `probe` or `latency` on a program, after some steps of the desk, and notes its figures.
pub fn watch(
    round: &mut Round,
    label: &str,
    watcher: &str,
    steps: &str,
    program: &Path,
    arguments: &[&str],
) -> Result<()> {
    let mut command = vec![watcher, program.to_str().context("the path is not text")?];
    command.extend(arguments);
    // A fresh home would have no shaders cached.
    let cache = target().join("shader-cache").display().to_string();
    let script = format!("{steps}\nwait-exit 0 60");
    let printed = on_desk(
        &script,
        &std::env::current_exe()?,
        &command,
        &[("MESA_SHADER_CACHE_DIR", &cache)],
    )?;
    for (figure, value) in serde_json::from_str::<Round>(&printed)? {
        round.insert(format!("{label} {figure}"), value);
    }
    Ok(())
}

/// Ordinary play is the start of a game's first mode, by CPUs of middling skill.
fn ordinary_play(game: &str) -> [&str; 10] {
    let players = if game == "cellblock" {
        "cpu:5,cpu:5"
    } else {
        "cpu:5"
    };
    [
        "play",
        game,
        "--players",
        players,
        "--seed",
        "1",
        "--quality",
        "low",
        "--size",
        "1280x720",
    ]
}

/// Notes the start, the memory and the use of the processor in ordinary play.
pub fn playing(round: &mut Round, arcade: &Path, game: &str) -> Result<()> {
    let label = format!("playing {game}");
    watch(round, &label, "probe", "", arcade, &ordinary_play(game))
}

/// The same for a run of Blocks that is minimised, and one that is paused.
pub fn idling(round: &mut Round, arcade: &Path) -> Result<()> {
    for (label, steps) in IDLE_STATES {
        watch(
            round,
            label,
            "probe",
            steps,
            arcade,
            &ordinary_play("blocks"),
        )?;
    }
    Ok(())
}

pub struct Spread {
    pub least: f64,
    pub median: f64,
    pub greatest: f64,
}

impl Spread {
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        Self {
            least: values[0],
            median: values[values.len() / 2],
            greatest: values[values.len() - 1],
        }
    }
}
