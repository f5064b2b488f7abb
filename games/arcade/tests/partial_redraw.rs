//! With no GPU only what changes is drawn again. That must be little, and must never show.

use afterglow::GAMES;
use afterglow_core::host::{DrawParams, Replay, Run, Scenario};
use afterglow_core::{Canvas, Color, Image, Rect, TICK_RATE};
use afterglow_engine::{PartialRenderer, Preset, PresetExt};
use afterglow_shell::harness::{Harness, Monkey};

/// Neither side is a whole number of tiles.
const SIZE: [u32; 2] = [900, 500];

/// Draws a frame in part and then whole, and returns the share of it that was replaced.
#[track_caller]
fn check(screen: &mut PartialRenderer, what: &str, draw: impl FnOnce(&mut Canvas)) -> f32 {
    let share = screen.update(Preset::Low, draw).unwrap();
    let whole = screen.whole_picture(Preset::Low).unwrap();
    let partial = screen.picture();
    let mut pairs = partial.pixels().iter().zip(whole.pixels()).enumerate();
    assert_eq!(pairs.find(|(_, (a, b))| a != b), None, "{what}");
    share
}

fn draw(run: &Run, canvas: &mut Canvas) {
    let params = DrawParams {
        blend: 0.5,
        look: Preset::Low.look(),
        ..DrawParams::default()
    };
    run.draw(canvas, &params);
}

#[test]
fn partly_redrawn_frames_equal_whole_ones_over_recorded_play() {
    let mut screen = PartialRenderer::new(SIZE).unwrap();
    for name in [
        "blocks-marathon-1",
        "blocks-retro-1",
        "cellblock-tournament-2-teams",
        "breakout-campaign-2",
        "breakout-gauntlet-2",
    ] {
        let path = format!(
            "{}/../../samples/replays/{name}.replay",
            env!("CARGO_MANIFEST_DIR")
        );
        let replay = Replay::decode(&std::fs::read(path).unwrap()).unwrap();
        let mut playback = replay.play(GAMES).unwrap();
        let mut partial_frames = 0;
        for tick in (0..playback.length().min(14 * TICK_RATE)).step_by(2) {
            playback.play_to(tick).unwrap();
            let what = format!("{name} at tick {tick}");
            if check(&mut screen, &what, |canvas| draw(&playback.run, canvas)) < 1.0 {
                partial_frames += 1;
            }
        }
        assert!(partial_frames > 100, "{name}: {partial_frames}");
    }
}

#[test]
fn and_in_the_busiest_scenes() {
    let mut screen = PartialRenderer::new(SIZE).unwrap();
    for scene in GAMES.iter().filter_map(|game| game.info.busiest) {
        let scenario = Scenario::parse(scene, GAMES).unwrap();
        let mut run = scenario.start();
        while !scenario.is_finished(&run) {
            run.step(scenario.inputs_at(run.tick()));
            let what = format!("{} at tick {}", run.cabinet().info.id, run.tick());
            check(&mut screen, &what, |canvas| draw(&run, canvas));
        }
    }
}

fn check_menus(seed: u64, steps: u32) {
    let mut screen = PartialRenderer::new(SIZE).unwrap();
    let mut arcade = Harness::new(GAMES);
    let mut monkey = Monkey::new(seed);
    for step in 0..steps {
        monkey.step(&mut arcade);
        for _ in 0..3 {
            let what = format!("step {step} on {}", arcade.screen());
            check(&mut screen, &what, |canvas| arcade.draw_on(canvas));
            arcade.frame();
        }
    }
}

#[test]
fn and_in_the_menus() {
    check_menus(1, 200);
}

#[test]
#[ignore = "it draws 30,000 frames twice"]
fn and_in_a_long_walk_through_them() {
    for seed in 2..6 {
        check_menus(seed, 2500);
    }
}

#[test]
fn and_when_only_an_order_a_clip_or_the_atlas_changes() {
    let mut screen = PartialRenderer::new(SIZE).unwrap();
    let [red, blue] = [0xff0000, 0x0000ff].map(Color::hex);
    let square = Rect::new(70.0, 70.0, 40.0, 40.0);
    for (colors, clip_width) in [
        ([red, blue], 100.0),
        ([blue, red], 100.0),
        ([blue, red], 90.0),
    ] {
        check(&mut screen, "two squares", |canvas| {
            canvas.viewport(Rect::new(0.0, 0.0, clip_width, 200.0), |canvas| {
                for color in colors {
                    canvas.rect(square, color);
                }
            });
        });
    }
    // These are so large that the atlas starts again, and later ones take the place of earlier ones.
    for shade in 0..8 {
        let image = Image::from_fn(1024, 1024, |_, _| Color([shade * 30, 0, 0, 255]));
        for _ in 0..3 {
            check(&mut screen, "a large image", |canvas| {
                let texture = canvas.texture(&image);
                canvas.sprite(texture, square, Color::WHITE);
            });
        }
    }
}

#[test]
fn ordinary_play_redraws_a_small_share_and_a_still_picture_none() {
    let mut screen = PartialRenderer::new([1280, 720]).unwrap();
    for (game, seats, limit) in [
        ("blocks", 1, 0.2),
        ("cellblock", 2, 0.3),
        ("breakout", 1, 0.25),
    ] {
        let text = format!(
            "game = '{game}'\n{}",
            "[[players]]\ncpu = 5\n".repeat(seats)
        );
        let mut run = Scenario::parse(&text, GAMES).unwrap().start();
        run.set_particle_share(Preset::Low.particle_share());
        let mut redraw = |run: &Run| {
            screen
                .update(Preset::Low, |canvas| draw(run, canvas))
                .unwrap()
        };
        let frames = 1200;
        let mut total = 0.0;
        for _ in 0..frames {
            run.step(Default::default());
            run.step(Default::default());
            total += redraw(&run);
        }
        let mean = total / frames as f32;
        println!("{game}: {mean:.2} of each frame");
        assert!(mean < limit, "{game}: {mean}");
        assert_eq!(redraw(&run), 0.0);
    }
}
