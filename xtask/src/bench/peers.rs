//! Our workloads and those of macroquad and LÖVE, against their targets.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};

use super::measure::{self, GAMES, Round, SPRITE_RUNS, Spread};
use crate::commands::{build_release, cargo, on_desk, run, target};
use crate::packages;

const LOVE_PEER: &str = "xtask/peers/love";

struct Target {
    figure: String,
    /// It is measured against the least of these.
    against: Vec<String>,
    max_ratio: f64,
}

impl Target {
    fn new(figure: &str, against: &[&str], max_ratio: f64) -> Self {
        Self {
            figure: figure.into(),
            against: against.iter().map(ToString::to_string).collect(),
            max_ratio,
        }
    }

    fn print_row(&self, rounds: &[Round]) {
        let Self {
            figure,
            against,
            max_ratio,
        } = self;
        let yardstick = |round: &Round| {
            against
                .iter()
                .map(|name| round[name])
                .fold(f64::INFINITY, f64::min)
        };
        let ours = Spread::of(rounds.iter().map(|round| round[figure])).median;
        let theirs = Spread::of(rounds.iter().map(yardstick)).median;
        let Spread {
            least,
            median,
            greatest,
        } = Spread::of(rounds.iter().map(|round| round[figure] / yardstick(round)));
        let against = against.join(" or ");
        let holds = if median <= *max_ratio { "yes" } else { "NO" };
        println!(
            "| {figure} | {ours:.2} | {against} | {theirs:.2} | {median:.2} | {least:.2} to {greatest:.2} | {max_ratio} | {holds} |"
        );
    }
}

fn targets() -> Vec<Target> {
    let mut targets = vec![
        Target::new(
            "ours sprites:100000 record",
            &["macroquad 100000 record"],
            0.25,
        ),
        Target::new(
            "ours sprites:100000 frame",
            &["macroquad 100000 frame", "love 100000 frame"],
            0.8,
        ),
        Target::new(
            "ours sprites:10000 frame",
            &["macroquad 10000 frame", "love 10000 frame"],
            0.95,
        ),
        Target::new("low empty frame", &["macroquad 0 frame"], 3.0),
        Target::new(
            "ours sprites:1000000 record",
            &["ours sprites:100000 record"],
            12.0,
        ),
        Target::new("playing start", &["macroquad start"], 1.5),
        Target::new("playing memory", &["macroquad memory"], 1.2),
        Target::new("paused processor", &["playing processor"], 0.1),
        Target::new("minimised processor", &["playing processor"], 0.02),
        Target::new("low cellblock p99", &["low cellblock:replayed p99"], 1.3),
        Target::new(
            "brightness difference",
            &["macroquad brightness", "love brightness"],
            0.02,
        ),
    ];
    for (preset, max_ratio) in [("low", 3.2), ("gl", 1.9), ("medium", 9.0), ("high", 13.0)] {
        for game in GAMES {
            targets.push(Target::new(
                &format!("{preset} {game} frame"),
                &[&format!("{preset} empty frame")],
                max_ratio,
            ));
        }
    }
    targets
}

pub fn against_peers(round_count: u32) -> Result<()> {
    packages::require(&[packages::to_test(), vec!["love", "libgl1"]].concat())?;
    let ours = build_release()?;
    let peers = target().join("peers");
    run(cargo()
        .args([
            "build",
            "--release",
            "--manifest-path",
            "xtask/peers/macroquad/Cargo.toml",
            "--target-dir",
        ])
        .arg(&peers))?;

    let mut rounds = Vec::new();
    for number in 1..=round_count {
        eprintln!("round {number} of {round_count}");
        rounds.push(one_round(&ours, &peers.join("release/peer-macroquad"))?);
    }
    println!(
        "| Figure | Ours | Against | Theirs | Ratio | Spread | Target | Holds |\n|---|---|---|---|---|---|---|---|"
    );
    for target in targets() {
        target.print_row(&rounds);
    }
    println!();
    run(cargo().args([
        "bench",
        "--locked",
        "--quiet",
        "--bench",
        "simulation",
        "--bench",
        "crowded_folder",
    ]))
}

fn one_round(ours: &Path, macroquad: &Path) -> Result<Round> {
    let love = Path::new("love");
    let mut round = Round::new();
    let measure_peers = |round: &mut Round, count, frames| {
        measure::frames(round, "macroquad", macroquad, &[count, frames], "")?;
        measure::frames(round, "love", love, &[LOVE_PEER, count, frames], "")
    };
    measure_peers(&mut round, "0", "200")?;
    for (count, frames) in SPRITE_RUNS {
        measure::sprites(&mut round, ours, count, frames)?;
        // A million is only to show that our own time grows in step.
        if count != "1000000" {
            measure_peers(&mut round, count, frames)?;
        }
    }
    measure::games(&mut round, ours)?;
    measure::footprint(&mut round, "macroquad", "", macroquad, &["1000", "1000000"])?;
    measure::footprints(&mut round, ours)?;

    // Equal brightness shows that all three draw the same picture.
    let own = brightness(ours, &["bench", "--frames", "100000", "sprites:10000"])?;
    let of_macroquad = brightness(macroquad, &["10000", "100000"])?;
    let of_love = brightness(love, &[LOVE_PEER, "10000", "100000"])?;
    round.insert("macroquad brightness".into(), of_macroquad);
    round.insert("love brightness".into(), of_love);
    round.insert(
        "brightness difference".into(),
        (of_macroquad - own).abs().max((of_love - own).abs()),
    );
    Ok(round)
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
    let mut decoder = png::Decoder::new(Cursor::new(std::fs::read(path)?));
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
