//! What is heard and seen: loudness, harmony and flashes, measured on rendered sound and frames.

use afterglow_core::host::prelude::*;
use std::f32::consts::TAU;
use std::path::Path;

use afterglow::GAMES;
use afterglow_core::host::{DrawParams, Run, Scenario};
use afterglow_core::{Seat, Setup, TICK_RATE};
use afterglow_engine::{OfflineMixer, OffscreenRenderer, Preset, PresetExt};
use ebur128::{EbuR128, Mode};

fn record(game: &str, options: &str, players: &[u8], seconds: u32, effects: bool) -> Vec<[f32; 2]> {
    let seats: String = players
        .iter()
        .map(|level| format!("[[players]]\ncpu = {level}\n"))
        .collect();
    let mut run = Scenario::parse(
        &format!("game = '{game}'\nseed = 2\n{options}\n{seats}"),
        GAMES,
    )
    .unwrap()
    .start();
    let mut mixer = OfflineMixer::new(seconds);
    for _ in 0..seconds * TICK_RATE {
        run.step(Default::default());
        mixer.listen(&mut run, effects);
    }
    // For ears, and for spectrograms.
    let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join(format!("{game}-{}-{seconds}s.wav", players.len()));
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: OfflineMixer::RATE,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut file = hound::WavWriter::create(path, spec).unwrap();
    for sample in mixer.frames.as_flattened() {
        file.write_sample(*sample).unwrap();
    }
    mixer.frames
}

#[test]
fn each_game_is_about_as_loud_as_broadcast_and_never_clips() {
    for (game, players) in [
        ("blocks", &[6][..]),
        ("cellblock", &[5, 5]),
        ("cellblock", &[6; 4]),
        ("breakout", &[9]),
    ] {
        let frames = record(game, "", players, 60, true);
        let mut meter = EbuR128::new(2, OfflineMixer::RATE, Mode::I | Mode::TRUE_PEAK).unwrap();
        meter.add_frames_f32(frames.as_flattened()).unwrap();
        let loudness = meter.loudness_global().unwrap();
        let peak = 20.0
            * meter
                .true_peak(0)
                .unwrap()
                .max(meter.true_peak(1).unwrap())
                .log10();
        println!(
            "{game} for {}: {loudness:.1} LUFS, true peak {peak:.1} dBFS",
            players.len()
        );
        assert!((-20.0..=-16.0).contains(&loudness) && peak < -1.0);
    }
}

/// The major or minor triad that has most of a stretch's energy.
fn chord(frames: &[[f32; 2]]) -> String {
    let strength = |note: usize| -> f32 {
        let pitch = TAU * 440.0 * ((note as f32 - 69.0) / 12.0).exp2() / OfflineMixer::RATE as f32;
        let window = |frames: &[[f32; 2]]| {
            let part = |wave: fn(f32) -> f32| {
                (0..)
                    .zip(frames)
                    .map(|(at, [left, _])| left * wave(pitch * at as f32))
                    .sum::<f32>()
            };
            part(f32::sin).hypot(part(f32::cos))
        };
        frames.chunks_exact(8192).map(window).sum()
    };
    let classes: Vec<f32> = (0..12)
        .map(|class| strength(48 + class) + strength(60 + class) + strength(72 + class))
        .collect();
    let fit = |(root, third): &(usize, usize)| {
        [0, *third, 7]
            .iter()
            .map(|step| classes[(root + step) % 12])
            .sum::<f32>()
    };
    let triads = (0..12).flat_map(|root| [(root, 3), (root, 4)]);
    let (root, third) = triads.max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap();
    format!(
        "{}{}",
        "C C# D Eb E F F# G G# A Bb B".split(' ').nth(root).unwrap(),
        if third == 3 { "m" } else { "" }
    )
}

#[test]
fn breakout_is_heard_to_loop_am_f_c_g() {
    let bar = OfflineMixer::RATE as usize * 240 / GAMES[2].info.music.tempo as usize;
    let heard: Vec<_> = record("breakout", "options.level = 20", &[9], 18, false)
        .chunks_exact(bar)
        .map(chord)
        .collect();
    assert_eq!(heard, ["Am", "F", "C", "G", "Am", "F", "C", "G"]);
}

const SIZE: [usize; 2] = [240, 135];

const WILDEST: &str = include_str!("../../../scenarios/breakout/wildest.toml");

fn wall_of_explosives() -> Run {
    let level = format!(
        "title: Wall\n1...........1\n.............\n{}",
        "*************\n".repeat(12)
    );
    let setup = Setup {
        mode: "pack".into(),
        seats: vec![Seat::cpu(10)],
        data: level.into(),
        ..Setup::default()
    };
    Run::new(GAMES[2], &setup).unwrap()
}

/// The most flashes in any second, in any area of a thirty-sixth of the screen: a quarter of a third by a third.
fn most_flashes(run: &mut Run, frames: u32, preset: Preset) -> usize {
    let mut camera = OffscreenRenderer::new().unwrap();
    run.set_particle_share(preset.particle_share());
    let linear = |channel: u8| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    let [width, height] = SIZE.map(|side| side / 6);
    let corners: Vec<_> = (0..121)
        .map(|index| (index % 11 * width / 2, index / 11 * height / 2))
        .collect();
    let mut luminances = vec![Vec::new(); corners.len()];
    for _ in 0..frames {
        for _ in 0..2 {
            run.step(Default::default());
        }
        let picture = camera
            .shoot(SIZE.map(|side| side as u32), preset, |canvas| {
                run.draw(canvas, &DrawParams::default())
            })
            .unwrap();
        for ((x, y), series) in corners.iter().zip(&mut luminances) {
            let pixels =
                (*y..y + height).flat_map(|y| &picture.pixels()[y * SIZE[0] + x..][..width]);
            let sum: f32 = pixels
                .map(|[r, g, b]| 0.2126 * linear(*r) + 0.7152 * linear(*g) + 0.0722 * linear(*b))
                .sum();
            series.push(sum / (width * height) as f32);
        }
    }
    luminances
        .iter()
        .flat_map(|series| series.windows(60))
        .map(swings)
        .max()
        .unwrap()
        / 2
}

/// The changes of 0.1 or more, each opposite to the one before. Two of them are a flash.
fn swings(series: &[f32]) -> usize {
    let mut low = series[0];
    let mut high = series[0];
    let mut rose = None;
    let mut count = 0;
    for &value in series {
        low = low.min(value);
        high = high.max(value);
        let rises = value - low >= 0.1 && rose != Some(true);
        if rises || high - value >= 0.1 && rose != Some(false) {
            low = value;
            high = value;
            rose = Some(rises);
            count += 1;
        }
    }
    count
}

#[test]
fn a_wall_of_explosives_flashes_at_most_three_times_a_second_thanks_to_the_limiter() {
    for preset in [Preset::High, Preset::Low] {
        let [limited, unlimited] = [true, false].map(|limited| {
            let mut run = wall_of_explosives();
            if !limited {
                run.lift_flash_limit();
            }
            let flashes = most_flashes(&mut run, 210, preset);
            assert!(
                run.report()["bricks"].as_u64() <= Some(2),
                "the wall should have gone up"
            );
            flashes
        });
        println!("{preset:?}: {limited} flashes a second with the limiter, {unlimited} without");
        assert!(limited <= 3 && unlimited > 3);
    }
}

#[test]
fn no_boss_and_no_mix_of_upgrades_flashes_more_than_three_times_a_second() {
    // The first sector has the most explosives, and the rest are the densest level and the bosses.
    for level in [3, 19, 4, 8, 12, 16, 20] {
        for preset in [Preset::High, Preset::Low] {
            let text = WILDEST.replace("level = 19", &format!("level = {level}"));
            let mut run = Scenario::parse(&text, GAMES).unwrap().start();
            let flashes = most_flashes(&mut run, 300, preset);
            println!("level {level}, {preset:?}: {flashes} flashes a second");
            assert!(run.report()["score"].as_u64() > Some(0) && flashes <= 3);
        }
    }
}
