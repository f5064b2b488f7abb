//! Damaged files: each is refused or played, and never a panic or a hang.

use std::fs;
use std::path::Path;

use afterglow::GAMES;
use afterglow_core::conformance::mutation;
use afterglow_core::host::prelude::*;
use afterglow_core::host::{DrawParams, Replay, Run, Scenario, find_game};
use afterglow_core::{Canvas, Seat, Setup, vec2};

fn files(folder: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(folder),
    )
    .unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn show(run: &Run, canvas: &mut Canvas) {
    canvas.begin_frame(vec2(640.0, 360.0), false);
    run.draw(canvas, &DrawParams::default());
    run.summary();
    run.report();
}

/// The file with each chunk's CRC put right, so that damage gets as far as the game.
fn resealed(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    let mut at = 10;
    while let Some(length) = file
        .get(at..at + 4)
        .map(|word| u32::from_le_bytes(word.try_into().unwrap()) as usize)
    {
        let Some(crc) = file.get(at + 12..at + 12 + length).map(crc32fast::hash) else {
            break;
        };
        file[at + 8..at + 12].copy_from_slice(&crc.to_le_bytes());
        at += 12 + length;
    }
    file
}

#[test]
fn replays() {
    // Without checksums, a changed input or option is played out rather than caught within a second.
    let unchecked = |file: &Vec<u8>| {
        let replay = Replay::decode(file).unwrap();
        let is_kept = |entry: &_| !matches!(entry, afterglow_core::host::Entry::Checksum(_));
        let entries: Vec<_> = replay.entries().filter(is_kept).take(150).collect();
        Replay::new(replay.header.clone(), &entries).encode()
    };
    let samples = files("samples/replays");
    let mut canvas = Canvas::blank();
    let mut played = 0;
    mutate(
        &samples
            .iter()
            .map(unchecked)
            .chain(samples.clone())
            .collect::<Vec<_>>(),
        3000,
        |file| {
            if let Ok(mut playback) =
                Replay::decode(&resealed(file)).and_then(|replay| replay.play(GAMES))
            {
                played += u32::from(playback.play_to(900).is_ok());
                show(&playback.run, &mut canvas);
            }
        },
    );
    assert!(played > 100, "{played}");
}

#[test]
fn scenarios() {
    let samples = ["wide", "modern", "cellblock", "breakout"]
        .map(|folder| files(&format!("scenarios/{folder}")))
        .concat();
    let mut canvas = Canvas::blank();
    let mut played = 0;
    mutate(&samples, 4000, |file| {
        if let Ok(mut scenario) = Scenario::parse(&String::from_utf8_lossy(file), GAMES) {
            let mut run = scenario.start();
            scenario.ticks = scenario.ticks.min(400);
            scenario.finish(&mut run);
            played += u32::from(scenario.differences(&run.report()).is_ok());
            show(&run, &mut canvas);
        }
    });
    assert!(played > 100, "{played}");
}

#[test]
fn levels() {
    let grid = "dxv*!E#@abc...\n".repeat(18);
    let set = format!(
        "Version: 1\nLevel:\nA\nB\nBricks:\n{grid}Bonus:\n{}",
        "b?mp5slw+-<>..\n".repeat(18)
    );
    let breakout = find_game(GAMES, "breakout").unwrap();
    let mut canvas = Canvas::blank();
    let mut played = 0;
    mutate(
        &[files("assets/levels"), vec![set.into()]].concat(),
        2000,
        |file| {
            let setup = Setup {
                mode: "pack".into(),
                seats: vec![Seat::cpu(10)],
                data: file.into(),
                ..Setup::default()
            };
            if let Ok(mut run) = Run::new(breakout, &setup) {
                for _ in 0..500 {
                    run.step(Default::default());
                }
                show(&run, &mut canvas);
                played += 1;
            }
        },
    );
    assert!(played > 100, "{played}");
}

/// Hands `read` seeded mutations of some samples: `count` of them, or as many as there is time for
/// if `AFTERGLOW_FUZZ_SECONDS` is set.
fn mutate(samples: &[Vec<u8>], count: u64, mut read: impl FnMut(&[u8])) {
    let seconds = std::env::var("AFTERGLOW_FUZZ_SECONDS").map(|text| text.parse().unwrap());
    let start = std::time::Instant::now();
    for seed in 0.. {
        let is_done = match seconds {
            Ok(seconds) => start.elapsed().as_secs() >= seconds,
            Err(_) => seed == count,
        };
        if is_done {
            println!("{seed} mutations were read");
            return;
        }
        read(&mutation(samples, seed));
    }
}
