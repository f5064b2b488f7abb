//! What keeps frames cheap, counted rather than timed.

use afterglow::GAMES;
use afterglow_core::host::prelude::*;
use afterglow_core::host::{DrawParams, Run, Scenario, Sprite};
use afterglow_core::{Canvas, TICK_RATE, vec2};
use afterglow_engine::{OfflineMixer, Preset, PresetExt};

/// Plays a game's busiest scene a frame at a time.
fn play(scenario: &Scenario, run: &mut Run, mut frame: impl FnMut(&mut Run)) {
    while !scenario.is_finished(run) {
        for _ in 0..2 {
            run.step(scenario.inputs_at(run.tick()));
        }
        frame(run);
        run.journal().clear();
    }
}

#[test]
fn steady_play_allocates_nothing_and_takes_few_draws() {
    for game in GAMES {
        let Some(busiest) = game.info.busiest else {
            continue;
        };
        let scenario = Scenario::parse(busiest, GAMES).unwrap();
        let mut canvas = Canvas::blank();
        let mut mixer = OfflineMixer::new(60);
        let mut draws = 0;
        let mut frame = |run: &mut Run| {
            canvas.begin_frame(vec2(1280.0, 720.0), false);
            run.draw(&mut canvas, &DrawParams::default());
            let layers = canvas.end_frame().layers.iter();
            draws = layers
                .flat_map(|layer| [&layer.shapes, &layer.images])
                .filter(|range| !range.is_empty())
                .count()
                .max(draws);
            mixer.listen(run, true);
        };
        // The first time through puts its letters in the atlas.
        play(&scenario, &mut scenario.start().recorded(), &mut frame);
        let mut run = scenario.start().recorded();
        let counted = allocation_counter::measure(|| play(&scenario, &mut run, &mut frame));
        assert!(
            counted.count_total == 0 && (1..=12).contains(&draws),
            "{}: {draws} draws, {counted:?}",
            game.info.id
        );
    }
}

#[test]
fn level_11_allocates_nothing_as_it_thinks() {
    let text = "game = 'cellblock'\nmode = 'tournament'\n[[players]]\ncpu = 11\npace = 40\n[[players]]\ncpu = 11";
    let mut run = Scenario::parse(text, GAMES).unwrap().start();
    run.set_watched(false);
    let counted = allocation_counter::measure(|| {
        for _ in 0..10 * TICK_RATE {
            run.step(Default::default());
        }
    });
    assert_eq!((counted.count_total, run.tick()), (0, 10 * TICK_RATE));
}

/// The mean area of a scene's sprites, in screenfuls. A software renderer's time goes with the
/// blocks of 4 by 4 pixels that they touch.
fn screens_shaded(scene: &str, preset: Preset) -> f32 {
    let scenario = Scenario::parse(scene, GAMES).unwrap();
    let params = DrawParams {
        look: preset.look(),
        ..DrawParams::default()
    };
    let area = |sprite: &Sprite, blur: u16| {
        (2.0 * (sprite.half + f32::from(blur) / 8.0) + 3.0).element_product()
    };
    let mut canvas = Canvas::blank();
    let mut screens = Vec::new();
    let mut run = scenario.start();
    run.set_particle_share(preset.particle_share());
    play(&scenario, &mut run, |run| {
        canvas.begin_frame(vec2(1280.0, 720.0), preset != Preset::Low);
        run.draw(&mut canvas, &params);
        let list = canvas.end_frame();
        let shapes = list.shapes.iter().map(|shape| area(shape, shape.detail[2]));
        let images = list.images.iter().map(|image| area(image, 0));
        screens.push(shapes.chain(images).sum::<f32>() / (1280.0 * 720.0));
    });
    let mean = screens.iter().sum::<f32>() / screens.len() as f32;
    println!("{} on {preset:?}: {mean:.2} screens", run.cabinet().info.id);
    mean
}

#[test]
fn performance_mode_shades_well_under_a_screenful() {
    let wildest = include_str!("../../../scenarios/breakout/wildest.toml");
    let scenes = GAMES.iter().filter_map(|game| game.info.busiest);
    for scene in scenes.chain([wildest, &wildest.replace("level = 19", "level = 20")]) {
        assert!(screens_shaded(scene, Preset::Low) < 0.8);
    }
}

#[test]
fn the_other_presets_shade_a_few() {
    for scene in GAMES.iter().filter_map(|game| game.info.busiest) {
        for preset in [Preset::Medium, Preset::High] {
            assert!(screens_shaded(scene, preset) < 2.4);
        }
    }
}

#[test]
fn a_sprite_is_32_bytes() {
    assert_eq!(size_of::<Sprite>(), 32);
}

#[test]
fn memory_is_flat_over_an_hour() {
    // Practice has no end, and a CPU of this level does not lose the campaign within the hour.
    for (set_up, level) in [
        ("game = 'blocks'\nmode = 'practice'", 4),
        ("game = 'breakout'", 10),
    ] {
        let text = format!("{set_up}\n[[players]]\ncpu = {level}");
        let mut run = Scenario::parse(&text, GAMES).unwrap().start();
        let mut play_until = |minute: u32| {
            for _ in run.tick()..minute * 60 * TICK_RATE {
                run.step(Default::default());
            }
        };
        play_until(20);
        let grown = allocation_counter::measure(|| play_until(60)).bytes_current;
        assert_eq!(
            run.tick(),
            60 * 60 * TICK_RATE,
            "{set_up}: the run ended early"
        );
        assert!(grown < 1 << 20, "{set_up}: {grown} bytes");
    }
}
