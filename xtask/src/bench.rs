//! Our workloads and the peers', in interleaved rounds, as ratios against their targets.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{build_release, cargo, on_desk, packages, run, target};

const GAMES: [&str; 3] = ["blocks", "cellblock", "breakout"];

/// One round's figures in milliseconds, MiB or percent, by names such as `macroquad 10000 frame`.
type Round = HashMap<String, f64>;

/// A figure, the figures of which the least is its measure, and the most that the ratio may be.
struct Target(String, Vec<String>, f64);

fn targets() -> Vec<Target> {
    let target = |figure: &str, against: &[&str], most| {
        Target(
            figure.into(),
            against.iter().map(ToString::to_string).collect(),
            most,
        )
    };
    let mut targets = vec![
        target(
            "ours sprites:100000 record",
            &["macroquad 100000 record"],
            0.25,
        ),
        target(
            "ours sprites:100000 frame",
            &["macroquad 100000 frame", "love 100000 frame"],
            0.8,
        ),
        target(
            "ours sprites:10000 frame",
            &["macroquad 10000 frame", "love 10000 frame"],
            0.95,
        ),
        target("low empty frame", &["macroquad 0 frame"], 3.0),
        target(
            "ours sprites:1000000 record",
            &["ours sprites:100000 record"],
            12.0,
        ),
        target("playing start", &["macroquad start"], 1.5),
        target("playing memory", &["macroquad memory"], 1.2),
        target("paused processor", &["playing processor"], 0.1),
        target("minimised processor", &["playing processor"], 0.02),
        target("low cellblock p99", &["low cellblock:replayed p99"], 1.3),
        target(
            "brightness difference",
            &["macroquad brightness", "love brightness"],
            0.02,
        ),
    ];
    for (preset, most) in [("low", 3.2), ("gl", 1.9), ("medium", 9.0), ("high", 13.0)] {
        targets.extend(GAMES.map(|game| {
            target(
                &format!("{preset} {game} frame"),
                &[&format!("{preset} empty frame")],
                most,
            )
        }));
    }
    targets
}

fn measure(
    round: &mut Round,
    label: &str,
    program: &Path,
    arguments: &[&str],
    backend: &str,
) -> Result<()> {
    for line in on_desk(
        "wait-exit 0 300",
        program,
        arguments,
        &[("WGPU_BACKEND", backend)],
    )?
    .lines()
    {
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

/// Plays Blocks after some steps of the desk, or runs a peer, and notes what that costs.
fn probe(
    round: &mut Round,
    label: &str,
    steps: &str,
    program: &Path,
    arguments: &[&str],
) -> Result<()> {
    let command = [
        &["probe", program.to_str().context("the path is not text")?],
        arguments,
    ]
    .concat();
    // A fresh home would have no shaders cached.
    let cache = target().join("shader-cache").display().to_string();
    let printed = on_desk(
        &format!("{steps}\nwait-exit"),
        &std::env::current_exe()?,
        &command,
        &[("MESA_SHADER_CACHE_DIR", &cache)],
    )?;
    let figures: HashMap<String, f64> = serde_json::from_str(&printed)?;
    round.extend(
        figures
            .into_iter()
            .map(|(figure, value)| (format!("{label} {figure}"), value)),
    );
    Ok(())
}

/// The mean of a window's channels, from 0 to 255.
fn brightness(program: &Path, arguments: &[&str]) -> Result<f64> {
    let path = target().join("brightness.png");
    on_desk(
        &format!("wait-window\nsleep 2\nscreenshot '{}'", path.display()),
        program,
        arguments,
        &[],
    )?;
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let mut channels = vec![
        0;
        reader
            .output_buffer_size()
            .context("the picture is too large")?
    ];
    reader.next_frame(&mut channels)?;
    Ok(channels
        .iter()
        .map(|channel| f64::from(*channel))
        .sum::<f64>()
        / channels.len() as f64)
}

fn one_round(ours: &Path, macroquad: &Path) -> Result<Round> {
    let mut round = Round::new();
    for (count, frames) in [
        ("0", "200"),
        ("10000", "60"),
        ("100000", "15"),
        ("1000000", "5"),
    ] {
        if count != "0" {
            measure(
                &mut round,
                "ours",
                ours,
                &[
                    "bench",
                    "--json",
                    "--frames",
                    frames,
                    &format!("sprites:{count}"),
                ],
                "vulkan",
            )?;
        }
        if count != "1000000" {
            measure(&mut round, "macroquad", macroquad, &[count, frames], "")?;
            measure(
                &mut round,
                "love",
                Path::new("love"),
                &["xtask/peers/love", count, frames],
                "",
            )?;
        }
    }
    for (label, preset, backend) in [
        ("low", "low", "vulkan"),
        ("gl", "low", "gl"),
        ("medium", "medium", "vulkan"),
        ("high", "high", "vulkan"),
    ] {
        let arguments = [
            &[
                "bench",
                "--json",
                "--frames",
                if preset == "low" { "240" } else { "80" },
                "--quality",
                preset,
                "empty",
            ][..],
            &GAMES,
            if label == "low" {
                &["cellblock:replayed"]
            } else {
                &[]
            },
        ]
        .concat();
        measure(&mut round, label, ours, &arguments, backend)?;
    }
    probe(&mut round, "macroquad", "", macroquad, &["1000", "1000000"])?;
    for (label, steps) in [
        ("minimised", "wait-window\nsleep 1.5\nminimise"),
        ("paused", "wait-window\nsleep 1.5\nkey Escape"),
        ("playing", ""),
    ] {
        probe(
            &mut round,
            label,
            steps,
            ours,
            &["play", "blocks", "--players", "cpu:5", "--size", "1280x720"],
        )?;
    }
    let own = brightness(ours, &["bench", "--frames", "100000", "sprites:10000"])?;
    let peers = [
        brightness(macroquad, &["10000", "100000"])?,
        brightness(Path::new("love"), &["xtask/peers/love", "10000", "100000"])?,
    ];
    let difference = peers
        .iter()
        .map(|peer| (peer - own).abs())
        .fold(0.0, f64::max);
    round.extend(
        [
            "macroquad brightness",
            "love brightness",
            "brightness difference",
        ]
        .map(String::from)
        .into_iter()
        .zip([peers[0], peers[1], difference]),
    );
    Ok(round)
}

/// The least, the median and the greatest.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|index| values[index])
}

pub fn compare(rounds: u32) -> Result<()> {
    packages::require(&[packages::to_test(), vec!["love", "libgl1"]].concat())?;
    let (ours, peers) = (build_release()?, target().join("peers"));
    run(cargo()
        .args([
            "build",
            "--release",
            "--manifest-path",
            "xtask/peers/macroquad/Cargo.toml",
            "--target-dir",
        ])
        .arg(&peers))?;
    let announced = (1..=rounds).inspect(|round| eprintln!("round {round} of {rounds}"));
    let rounds = announced
        .map(|_| one_round(&ours, &peers.join("release/peer-macroquad")))
        .collect::<Result<Vec<_>>>()?;

    println!(
        "| Figure | Ours | Against | Theirs | Ratio | Spread | Target | Holds |\n|---|---|---|---|---|---|---|---|"
    );
    for Target(figure, against, most) in targets() {
        let measure = |round: &Round| {
            against
                .iter()
                .map(|name| round[name])
                .fold(f64::INFINITY, f64::min)
        };
        let [own, other] = [
            spread(rounds.iter().map(|round| round[&figure]))[1],
            spread(rounds.iter().map(measure))[1],
        ];
        let [least, ratio, greatest] =
            spread(rounds.iter().map(|round| round[&figure] / measure(round)));
        let (against, holds) = (
            against.join(" or "),
            if ratio <= most { "yes" } else { "NO" },
        );
        println!(
            "| {figure} | {own:.2} | {against} | {other:.2} | {ratio:.2} | {least:.2} to {greatest:.2} | {most} | {holds} |"
        );
    }
    println!();
    run(cargo().args(["bench", "--locked", "--quiet", "--bench", "simulation"]))
}
