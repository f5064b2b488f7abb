//! This checkout beside its yardsticks: release 1, macroquad and LÖVE.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::measure::{self, GAME_RUNS, GAMES, Round, SPRITE_RUNS};
use super::{earlier, targets};
use crate::commands::{build_release, cargo, on_desk, run, target};
use crate::packages;

const RELEASE_1: &str = "4825171";
const LOVE_PEER: &str = "xtask/peers/love";
/// The real game, with a piece that waits to be moved.
const PRACTICE: &str =
    "play blocks --mode practice --set gravity=false --seed 1 --quality low --size 1280x720";

/// The programs that are measured side by side. LÖVE is installed.
struct Programs {
    ours: PathBuf,
    release_1: PathBuf,
    macroquad: PathBuf,
}

pub fn against_peers(round_count: u32) -> Result<()> {
    packages::require(&[packages::to_test(), vec!["love", "libgl1"]].concat())?;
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

    let programs = Programs {
        ours: build_release()?,
        release_1: earlier::build_commit(RELEASE_1)?,
        macroquad: peers.join("release/peer-macroquad"),
    };

    let mut rounds = Vec::new();
    for number in 1..=round_count {
        eprintln!("round {number} of {round_count}");
        let mut round = Round::new();
        beside_release_1(&mut round, &programs)?;
        beside_peers(&mut round, &programs)?;
        rounds.push(round);
    }
    targets::print_table(&rounds);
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

fn beside_release_1(round: &mut Round, programs: &Programs) -> Result<()> {
    let mut earlier = Round::new();
    for run in &GAME_RUNS {
        measure::games(round, &programs.ours, run)?;
        // Its yardstick is our own `high`.
        if run.label != "medium" {
            measure::games(&mut earlier, &programs.release_1, run)?;
        }
    }
    for game in GAMES {
        measure::playing(round, &programs.ours, game)?;
        measure::playing(&mut earlier, &programs.release_1, game)?;
    }
    for (figure, value) in earlier {
        round.insert(format!("release-1 {figure}"), value);
    }
    measure::idling(round, &programs.ours)
}

fn beside_peers(round: &mut Round, programs: &Programs) -> Result<()> {
    let Programs {
        ours, macroquad, ..
    } = programs;
    let love = Path::new("love");
    let measure_peers = |round: &mut Round, count, frames| {
        measure::frames(round, "macroquad", macroquad, &[count, frames], "")?;
        measure::frames(round, "love", love, &[LOVE_PEER, count, frames], "")
    };
    measure_peers(round, "0", "200")?;
    for (count, frames) in SPRITE_RUNS {
        measure::sprites(round, ours, count, frames)?;
        // A million is only to show that our own time grows in step.
        if count != "1000000" {
            measure_peers(round, count, frames)?;
        }
    }
    measure::watch(
        round,
        "macroquad",
        "probe",
        "",
        macroquad,
        &["1000", "1000000"],
    )?;

    let practice = Vec::from_iter(PRACTICE.split(' '));
    measure::watch(round, "ours latency", "latency", "", ours, &practice)?;
    measure::watch(
        round,
        "macroquad latency",
        "latency",
        "",
        macroquad,
        &["keys"],
    )?;
    measure::watch(
        round,
        "love latency",
        "latency",
        "",
        love,
        &[LOVE_PEER, "keys"],
    )?;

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
