//! Pixel tests. They need a Vulkan and a GL driver; Mesa's software ones will do.

use afterglow_core::{Canvas, Color, Image, Rect, Text, vec2};
use afterglow_shell::{PostSettings, Preset};
use glam::uvec2;
use wgpu::Backends;

use super::{OffscreenRenderer, Picture, default_post};

const PRESETS: [Preset; 3] = [Preset::Low, Preset::Medium, Preset::High];
fn cameras() -> [OffscreenRenderer; 2] {
    [Backends::VULKAN, Backends::GL].map(|backends| {
        let instance = wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        OffscreenRenderer::on(instance, Default::default())
            .unwrap_or_else(|error| panic!("{backends:?}: {error}"))
    })
}

impl Picture {
    fn at(&self, x: u32, y: u32) -> [u8; 3] {
        self.pixels[(y * self.size.x + x) as usize]
    }
}

/// One of everything.
fn sampler(canvas: &mut Canvas) {
    canvas.clear(Color::hex(0x0a0618));
    canvas.fit(vec2(640.0, 480.0));
    canvas
        .rect(Rect::new(220.0, 140.0, 200.0, 200.0), Color::hex(0x20c0ff))
        .round(30.0)
        .shade(0.3);
    canvas
        .rect(Rect::new(40.0, 40.0, 100.0, 60.0), Color::WHITE)
        .outline(4.0)
        .turn(0.4)
        .bright(2.0);
    canvas.tube(
        vec2(30.0, 440.0),
        vec2(600.0, 400.0),
        4.0,
        Color::hex(0xff3d9e),
    );
    canvas.text(
        vec2(320.0, 60.0),
        Text::large(32.0, Color::WHITE).glow(1.0),
        "Neon Ж",
    );
    canvas.viewport(Rect::new(480.0, 200.0, 100.0, 100.0), |canvas| {
        canvas
            .circle(vec2(480.0, 200.0), 90.0, Color::hex(0xffb000))
            .fade(0.8);
    });
}

#[test]
fn bloom_spreads_a_bright_sprite_and_leaves_a_dim_one_alone() {
    for mut camera in cameras() {
        for preset in [Preset::High, Preset::Medium] {
            let mut beside = |color, brightness| {
                let square = |canvas: &mut Canvas| {
                    _ = canvas
                        .rect(Rect::new(300.0, 220.0, 40.0, 40.0), color)
                        .bright(brightness)
                };
                camera
                    .shoot([640, 480], preset, square)
                    .unwrap()
                    .at(355, 240)
            };
            assert!(beside(Color::WHITE, 2.0)[0] > 20, "{preset:?}");
            assert_eq!(beside(Color::hex(0x606060), 1.0), [0; 3], "{preset:?}");
        }
    }
}

/// Floats would cost `medium` half as much again on a software renderer.
#[test]
fn only_high_keeps_light_past_white() {
    for mut camera in cameras() {
        let mut glow = |preset, brightness| {
            let picture = camera.shoot([640, 480], preset, |canvas| {
                canvas
                    .rect(Rect::new(300.0, 220.0, 40.0, 40.0), Color::WHITE)
                    .bright(brightness);
            });
            picture.unwrap().at(355, 240)[0]
        };
        assert!(glow(Preset::High, 2.0) > glow(Preset::High, 1.0) + 10);
        assert_eq!(glow(Preset::Medium, 2.0), glow(Preset::Medium, 1.0));
    }
}

#[test]
fn bloom_keeps_its_size_at_any_resolution() {
    let [mut camera, _] = cameras();
    let glows = [1, 2, 4].map(|scale| {
        let picture = camera.shoot([640 * scale, 480 * scale], Preset::High, |canvas| {
            canvas.fit(vec2(640.0, 480.0));
            canvas
                .rect(Rect::new(300.0, 220.0, 40.0, 40.0), Color::WHITE)
                .bright(2.0);
        });
        picture.unwrap().at(360 * scale, 240 * scale)[0]
    });
    assert!(
        glows[0] > 10
            && glows
                .iter()
                .all(|glow| glow.abs_diff(glows[0]) <= glows[0] / 5),
        "{glows:?}"
    );
}

#[test]
fn scanlines_are_there_evenly_spaced_and_can_be_turned_off() {
    for mut camera in cameras() {
        for preset in PRESETS {
            let mut dark_rows = |scanlines| {
                let grey =
                    |canvas: &mut Canvas| _ = canvas.rect(canvas.bounds(), Color::hex(0x707070));
                let picture = camera
                    .shoot_with(
                        uvec2(801, 601),
                        PostSettings {
                            scanlines,
                            ..default_post(preset)
                        },
                        grey,
                    )
                    .unwrap();
                (270..330)
                    .filter(|y| picture.at(400, *y)[0] < 0x68)
                    .collect::<Vec<_>>()
            };
            assert_eq!(
                dark_rows(0.5),
                (272..330).step_by(3).collect::<Vec<_>>(),
                "{preset:?}"
            );
            assert_eq!(dark_rows(0.0), [0; 0], "{preset:?}");
        }
    }
}

#[test]
fn the_two_back_ends_agree() {
    let mut cameras = cameras();
    for preset in PRESETS {
        let [vulkan, gl] = cameras
            .each_mut()
            .map(|camera| camera.shoot([640, 480], preset, sampler).unwrap().pixels);
        let apart = vulkan
            .as_flattened()
            .iter()
            .zip(gl.as_flattened())
            .filter(|(a, b)| a.abs_diff(**b) > 5)
            .count();
        assert!(apart < 100, "{preset:?}: {apart} channels differ");
        assert!(
            vulkan.iter().filter(|pixel| pixel[2] > 150).count() > 30_000,
            "{preset:?}: the square is missing"
        );
    }
}

#[test]
fn every_size_draws() {
    for mut camera in cameras() {
        for size @ [width, height] in [[1, 1], [2, 3000], [320, 240], [1279, 721], [3840, 2160]] {
            for preset in PRESETS {
                let picture = camera.shoot(size, preset, |canvas| {
                    sampler(canvas);
                    canvas.layer();
                    canvas.rect(
                        canvas.bounds().grow(2.0 * canvas.pixel()),
                        Color::hex(0x006000).alpha(0.99),
                    );
                });
                let picture = picture.unwrap();
                assert_eq!(picture.pixels.len() as u32, width * height);
                for [red, green, _] in [
                    picture.at(0, 0),
                    picture.at(width / 2, height / 2),
                    picture.at(width - 1, height - 1),
                ] {
                    assert!(
                        red < 8 && (0x30..0x68).contains(&green),
                        "{size:?} {preset:?}: {red} {green}"
                    );
                }
            }
        }
    }
}

#[test]
fn viewports_clip_and_images_are_tinted_the_right_way_up() {
    let image = Image::from_fn(
        2,
        2,
        |_, y| if y == 0 { Color::WHITE } else { Color::BLACK },
    );
    for mut camera in cameras() {
        let picture = camera.shoot([100, 100], Preset::Low, |canvas| {
            canvas.viewport(Rect::new(10.0, 10.0, 20.0, 20.0), |canvas| {
                _ = canvas.circle(vec2(10.0, 10.0), 80.0, Color::WHITE)
            });
            let texture = canvas.texture(&image);
            canvas.sprite(
                texture,
                Rect::new(50.0, 50.0, 40.0, 40.0),
                Color::hex(0xff8000),
            );
        });
        let picture = picture.unwrap();
        assert_eq!(
            [9, 10, 29, 30].map(|at| picture.at(at, 20)[0]),
            [0, 255, 255, 0]
        );
        assert_eq!(
            [picture.at(70, 52), picture.at(70, 88)],
            [[255, 128, 0], [0; 3]]
        );
    }
}

#[test]
fn a_sprite_that_crosses_the_frames_edge_looks_as_it_does_inside_a_larger_frame() {
    let image = Image::from_fn(8, 8, |x, y| Color([x as u8 * 30, y as u8 * 30, 0, 255]));
    let draw = |canvas: &mut Canvas, corner: f32| {
        let area = Rect::new(corner - 20.0, corner - 10.0, 100.0, 90.0);
        canvas.rect(area, Color::WHITE).round(45.0).fade(0.9);
        canvas
            .rect(area, Color::hex(0x0000ff))
            .shade(0.8)
            .fade(-0.5)
            .turn(std::f32::consts::FRAC_PI_2);
        let texture = canvas.texture(&image);
        canvas.sprite(texture, area, Color::WHITE.alpha(0.5));
    };
    for mut camera in cameras() {
        let cut = camera.shoot([60, 60], Preset::Low, |canvas| draw(canvas, 0.0));
        let whole = camera.shoot([160, 160], Preset::Low, |canvas| draw(canvas, 50.0));
        let [cut, whole] = [cut, whole].map(Result::unwrap);
        for (x, y) in [(0, 0), (59, 0), (30, 30), (0, 59), (59, 59)] {
            let pairs = cut.at(x, y).into_iter().zip(whole.at(x + 50, y + 50));
            let apart = pairs.map(|(a, b)| a.abs_diff(b)).max();
            assert!(apart <= Some(3), "{x}, {y}: {apart:?}");
        }
    }
}

#[test]
fn a_device_lost_before_or_between_frames_gives_an_error_and_no_panic() {
    for (good_frames, preset) in [(0, Preset::Low), (1, Preset::High), (3, Preset::Low)] {
        for mut camera in cameras() {
            for _ in 0..good_frames {
                assert!(camera.shoot([64, 48], preset, sampler).is_ok());
            }
            camera.renderer.gpu().device.destroy();
            for _ in 0..3 {
                assert!(camera.shoot([64, 48], preset, sampler).is_err());
            }
        }
    }
}
