//! Taking the figures of one round.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::commands::{on_desk, target};

pub const GAMES: [&str; 3] = ["blocks", "cellblock", "breakout"];
/// How many sprites are drawn, and for how many frames.
pub const SPRITE_RUNS: [(&str, &str); 3] = [("10000", "60"), ("100000", "15"), ("1000000", "5")];
/// A label, a preset, a back end, and the frames that each game is timed for.
const GAME_RUNS: [(&str, &str, &str, &str); 4] = [
    ("low", "low", "vulkan", "240"),
    ("gl", "low", "gl", "240"),
    ("medium", "medium", "vulkan", "80"),
    ("high", "high", "vulkan", "80"),
];
/// A label, and the steps of the desk that bring a run into that state.
const STATES: [(&str, &str); 3] = [
    ("minimised", "wait-window\nsleep 1.5\nminimise"),
    ("paused", "wait-window\nsleep 1.5\nkey Escape"),
    ("playing", ""),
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

/// Times each game's busiest scene on each preset.
pub fn games(round: &mut Round, arcade: &Path) -> Result<()> {
    for (label, preset, backend, frame_count) in GAME_RUNS {
        let mut arguments = vec![
            "bench",
            "--json",
            "--frames",
            frame_count,
            "--quality",
            preset,
            "empty",
        ];
        arguments.extend(GAMES);
        if label == "low" {
            arguments.push("cellblock:replayed");
        }
        frames(round, label, arcade, &arguments, backend)?;
    }
    Ok(())
}

/// Notes a program's start, memory and use of the processor, after some steps of the desk.
pub fn footprint(
    round: &mut Round,
    label: &str,
    steps: &str,
    program: &Path,
    arguments: &[&str],
) -> Result<()> {
    let mut command = vec!["probe", program.to_str().context("the path is not text")?];
    command.extend(arguments);
    // A fresh home would have no shaders cached.
    let cache = target().join("shader-cache").display().to_string();
    let script = format!("{steps}\nwait-exit");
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

/// The same for a run of Blocks that is minimised, paused and playing.
pub fn footprints(round: &mut Round, arcade: &Path) -> Result<()> {
    for (label, steps) in STATES {
        footprint(
            round,
            label,
            steps,
            arcade,
            &["play", "blocks", "--players", "cpu:5", "--size", "1280x720"],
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
