//! What a benchmark draws.

use afterglow_core::host::{DrawParams, Playback, Replay, Run, Scenario, one_of};
use afterglow_core::{Cabinet, Canvas, Color, Image, Rect, SetupError, Vec2, vec2};
use afterglow_shell::{PostSettings, Preset, PresetExt};

use crate::platform::native::graphics::default_post;

/// The pixels that the discs bounce about in.
pub(super) const FIELD: Vec2 = vec2(1280.0, 720.0);
const DISC_SIZE: f32 = 8.0;
const MAX_SPRITES: usize = 4_000_000;
/// A frame is a sixtieth of a second.
const TICKS_PER_FRAME: u32 = 2;

pub(super) struct Disc {
    corner: Vec2,
    velocity: Vec2,
    tint: Color,
}

pub(super) enum Workload {
    /// Only a background. Its colour changes, so that no frame can be skipped.
    Empty {
        red: u8,
    },
    Sprites {
        image: Image,
        discs: Vec<Disc>,
    },
    /// A game's busiest scene.
    Game {
        scenario: Box<Scenario>,
        run: Box<Run>,
    },
    /// The same from its replay, so that no CPU player thinks.
    Replayed(Box<Playback>),
}

fn setup_error(cause: impl ToString) -> SetupError {
    SetupError::new(cause.to_string())
}

impl Workload {
    pub fn all_names(games: &[Cabinet]) -> Vec<String> {
        let busy_games = games
            .iter()
            .filter(|game| game.info.busiest.is_some())
            .map(|game| game.info.id);
        ["empty", "sprites:10000", "sprites:100000"]
            .into_iter()
            .chain(busy_games)
            .map(String::from)
            .collect()
    }

    pub fn named(name: &str, games: &[Cabinet]) -> Result<Self, SetupError> {
        if name == "empty" {
            return Ok(Self::Empty { red: 0 });
        }
        if let Some(Ok(count)) = name.strip_prefix("sprites:").map(str::parse) {
            if count > MAX_SPRITES {
                return Err(SetupError::new(format!(
                    "`{name}` is over the limit of {MAX_SPRITES} sprites"
                )));
            }
            return Ok(Self::sprites(count));
        }

        let id = name.strip_suffix(":replayed").unwrap_or(name);
        let game = games.iter().find(|game| game.info.id == id);
        let Some(text) = game.and_then(|game| game.info.busiest) else {
            let known = one_of(
                ["empty", "sprites:N"]
                    .into_iter()
                    .chain(games.iter().map(|game| game.info.id)),
            );
            return Err(SetupError::new(format!(
                "unknown workload `{name}`: expected {known}"
            )));
        };
        let scenario = Scenario::parse(text, games).map_err(setup_error)?;
        if id == name {
            return Ok(Self::Game {
                run: Box::new(scenario.start()),
                scenario: Box::new(scenario),
            });
        }
        let mut run = scenario.start().recorded();
        scenario.finish(&mut run);
        let playback = Replay::of(&mut run).play(games).map_err(setup_error)?;
        Ok(Self::Replayed(Box::new(playback)))
    }

    /// The same discs, from the same generator (Lehmer's), as the programs under `xtask/peers` draw.
    fn sprites(count: usize) -> Self {
        const MODULUS: u64 = 2_147_483_647;
        let mut seed = 1_u64;
        let mut random = || {
            seed = seed * 16_807 % MODULUS;
            (seed as f64 / MODULUS as f64) as f32
        };
        let mut discs = Vec::with_capacity(count);
        for _ in 0..count {
            discs.push(Disc {
                corner: vec2(random(), random()) * (FIELD - DISC_SIZE),
                velocity: vec2(random(), random()) * 4.0 - 2.0,
                tint: Color(
                    [random(), random(), random(), 0.75].map(|share| (share * 255.0) as u8),
                ),
            });
        }
        let image = Image::from_fn(8, 8, |x, y| {
            let from_centre = (vec2(x as f32, y as f32) - 3.5).length();
            Color::WHITE.alpha(((4.5 - from_centre) / 2.0).max(0.0))
        });
        Self::Sprites { image, discs }
    }

    pub fn post(&self, preset: Preset) -> PostSettings {
        match self {
            Self::Empty { .. } | Self::Sprites { .. } => PostSettings {
                preset: Preset::Low,
                bloom: 0.0,
                scanlines: 0.0,
            },
            _ => default_post(preset),
        }
    }

    /// Moves on by one frame.
    pub fn step(&mut self, preset: Preset) {
        match self {
            Self::Empty { red } => *red = red.wrapping_add(1),
            Self::Sprites { discs, .. } => {
                for disc in discs {
                    disc.corner += disc.velocity;
                    let is_outside =
                        disc.corner.cmplt(Vec2::ZERO) | disc.corner.cmpgt(FIELD - DISC_SIZE);
                    disc.velocity = Vec2::select(is_outside, -disc.velocity, disc.velocity);
                }
            }
            Self::Game { scenario, run } => {
                if scenario.is_finished(run) {
                    **run = scenario.start();
                }
                run.set_particle_share(preset.particle_share());
                for _ in 0..TICKS_PER_FRAME {
                    run.step(scenario.inputs_at(run.tick()));
                }
                drop(run.take_tones());
            }
            Self::Replayed(playback) => {
                playback.run.set_particle_share(preset.particle_share());
                let tick = playback.run.tick();
                let next = if tick < playback.length() {
                    tick + TICKS_PER_FRAME
                } else {
                    0
                };
                playback.seek(next).ok();
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, preset: Preset) {
        let params = DrawParams {
            blend: 0.5,
            look: preset.look(),
            ..DrawParams::default()
        };
        match self {
            Self::Empty { red } => canvas.clear(Color([*red, 0, 0, 255])),
            Self::Sprites { image, discs } => {
                let texture = canvas.texture(image);
                for disc in discs {
                    canvas.sprite(
                        texture,
                        Rect::new(disc.corner.x, disc.corner.y, DISC_SIZE, DISC_SIZE),
                        disc.tint,
                    );
                }
            }
            Self::Game { run, .. } => run.draw(canvas, &params),
            Self::Replayed(playback) => playback.run.draw(canvas, &params),
        }
    }
}
