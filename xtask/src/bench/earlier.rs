//! This checkout against an earlier commit.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use super::measure::{self, GAME_RUNS, GAMES, Round, SPRITE_RUNS, Spread};
use crate::commands::{build_release, cargo, printed_by, root, run, target};
use crate::packages;

/// A name, and a command that is all simulation: the first three have CPU players thinking.
const HEADLESS: [(&str, &str); 4] = [
    ("blocks", "run games/blocks/busiest.toml"),
    ("cellblock", "run games/cellblock-local/busiest.toml"),
    ("breakout", "run games/breakout/busiest.toml"),
    (
        "replay",
        "replay --json samples/release-1/replays/late-campaign.replay",
    ),
];
/// Each takes only milliseconds, so the quickest of this many counts.
const HEADLESS_TRIES: u32 = 10;

pub fn against_commit(rounds: u32, commit: &str) -> Result<()> {
    packages::require(&packages::to_test())?;
    let programs = [build_release()?, build_commit(commit)?];
    let mut pairs = Vec::new();
    for number in 1..=rounds {
        eprintln!("round {number} of {rounds}");
        let mut pair = [Round::new(), Round::new()];
        // They take turns to go first, so that a machine which warms up favours neither.
        let order = if number % 2 == 0 { [0, 1] } else { [1, 0] };
        for measure in [sprites, games, playing, measure::idling, headless] {
            for side in order {
                measure(&mut pair[side], &programs[side])?;
            }
        }
        pairs.push(pair);
    }

    println!("| Figure | Now | {commit} | Ratio | Spread |\n|---|---|---|---|---|");
    for figure in pairs[0][0].keys() {
        let [now, then] =
            [0, 1].map(|side| Spread::of(pairs.iter().map(|pair| pair[side][figure])).median);
        let Spread {
            least,
            median,
            greatest,
        } = Spread::of(
            pairs
                .iter()
                .map(|[now, then]| ratio(now[figure], then[figure])),
        );
        println!("| {figure} | {now:.2} | {then:.2} | {median:.2} | {least:.2} to {greatest:.2} |");
    }
    Ok(())
}

/// An idle program can use no processor time at all, on both sides.
fn ratio(now: f64, then: f64) -> f64 {
    if now == then { 1.0 } else { now / then }
}

pub fn build_commit(commit: &str) -> Result<PathBuf> {
    let folder = target().join("earlier");
    let source = folder.join("source");
    let archive = folder.join("source.tar");
    fs::remove_dir_all(&source).ok();
    fs::create_dir_all(&source)?;
    run(Command::new("git")
        .current_dir(root())
        .args(["archive", commit, "--output"])
        .arg(&archive))?;
    tar::Archive::new(fs::File::open(archive)?).unpack(&source)?;
    // Cargo goes by the files' times, which are the commit's and may be older than its last build.
    let build = folder.join(
        printed_by(
            Command::new("git")
                .current_dir(root())
                .args(["rev-parse", "--short", commit]),
        )?
        .trim(),
    );
    run(cargo()
        .current_dir(source)
        .args(["build", "--release", "--locked", "--target-dir"])
        .arg(&build))?;
    Ok(build.join("release/afterglow"))
}

fn sprites(round: &mut Round, arcade: &Path) -> Result<()> {
    for (count, frames) in &SPRITE_RUNS[..2] {
        measure::sprites(round, arcade, count, frames)?;
    }
    Ok(())
}

fn games(round: &mut Round, arcade: &Path) -> Result<()> {
    for run in &GAME_RUNS {
        measure::games(round, arcade, run)?;
    }
    Ok(())
}

fn playing(round: &mut Round, arcade: &Path) -> Result<()> {
    for game in GAMES {
        measure::playing(round, arcade, game)?;
    }
    Ok(())
}

fn headless(round: &mut Round, arcade: &Path) -> Result<()> {
    for (name, arguments) in HEADLESS {
        let mut quickest = f64::INFINITY;
        for _ in 0..HEADLESS_TRIES {
            let start = Instant::now();
            printed_by(
                Command::new(arcade)
                    .current_dir(root())
                    .args(arguments.split(' ')),
            )?;
            quickest = quickest.min(start.elapsed().as_secs_f64() * 1000.0);
        }
        round.insert(format!("headless {name}"), quickest);
    }
    Ok(())
}
