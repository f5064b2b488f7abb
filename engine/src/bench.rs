//! Frame times of fixed workloads. `docs/performance.md` says what they are for.

use std::time::{Duration, Instant};

use afterglow_core::host::{DrawParams, Playback, Replay, Run, Scenario, one_of};
use afterglow_core::{Cabinet, Canvas, Color, Image, Json, Rect, SetupError, Vec2, json, vec2};

use crate::devices::Event;
use crate::gpu::{Gpu, GpuTimer, PostSettings};
use crate::window::{self, FrameStats, Pointer, Program, WindowRequest};
use crate::{Error, OffscreenRenderer, Options, Preset, Quality};

const WARM_UP: usize = 5;
const MOST_SPRITES: usize = 4_000_000;
const FIELD: Vec2 = vec2(1280.0, 720.0);
const DISC: f32 = 8.0;

/// What to measure.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bench {
    /// `empty`, `sprites:N` or a game's id. With none, all are run.
    pub workloads: Vec<String>,
    /// For each workload.
    pub frames: usize,
    /// Draw with no window.
    pub offscreen: bool,
}

enum Workload {
    /// Each disc's corner, velocity and tint.
    Sprites(Image, Vec<(Vec2, Vec2, Color)>),
    Game(Box<(Scenario, Run)>),
    /// The same from its replay, so that no CPU player thinks.
    Replayed(Box<Playback>),
}

impl Workload {
    fn named(name: &str, games: &[Cabinet]) -> Result<Self, SetupError> {
        let id = name.strip_suffix(":replayed").unwrap_or(name);
        let busiest = games
            .iter()
            .find(|game| game.info.id == id)
            .and_then(|game| game.info.busiest);
        let count = if name == "empty" {
            Some(0)
        } else {
            name.strip_prefix("sprites:")
                .and_then(|count| count.parse().ok())
        };
        match (busiest, count) {
            (Some(text), _) => {
                let scenario = Scenario::parse(text, games)
                    .map_err(|error| SetupError::new(error.to_string()))?;
                if id == name {
                    return Ok(Self::Game(Box::new((scenario.clone(), scenario.start()))));
                }
                let mut run = scenario.start().recorded();
                scenario.finish(&mut run);
                let playback = Replay::of(&mut run)
                    .play(games)
                    .map_err(|error| SetupError::new(error.to_string()))?;
                Ok(Self::Replayed(Box::new(playback)))
            }
            (_, Some(count @ ..=MOST_SPRITES)) => Ok(Self::sprites(count)),
            (_, Some(_)) => Err(SetupError::new(format!(
                "`{name}` is over the limit of {MOST_SPRITES} sprites"
            ))),
            _ => {
                let known = one_of(
                    ["empty", "sprites:N"]
                        .into_iter()
                        .chain(games.iter().map(|game| game.info.id)),
                );
                Err(SetupError::new(format!(
                    "unknown workload `{name}`: expected {known}"
                )))
            }
        }
    }

    /// The same discs, from the same generator, as the programs under `xtask/peers` draw.
    fn sprites(count: usize) -> Self {
        let mut seed = 1_u64;
        let mut random = || {
            seed = seed * 16_807 % 2_147_483_647;
            (seed as f64 / 2_147_483_647.0) as f32
        };
        let discs = (0..count).map(|_| {
            let (corner, velocity) = (
                vec2(random(), random()) * (FIELD - DISC),
                vec2(random(), random()) * 4.0 - 2.0,
            );
            (
                corner,
                velocity,
                Color([random(), random(), random(), 0.75].map(|share| (share * 255.0) as u8)),
            )
        });
        let soft = |x, y| {
            Color::WHITE.alpha(((4.5 - (vec2(x as f32, y as f32) - 3.5).length()) / 2.0).max(0.0))
        };
        Self::Sprites(Image::from_fn(8, 8, soft), discs.collect())
    }

    fn finish(&self, preset: Preset) -> PostSettings {
        match self {
            Self::Sprites(..) => PostSettings {
                preset: Preset::Low,
                bloom: 0.0,
                scanlines: 0.0,
            },
            _ => PostSettings::of(preset),
        }
    }

    /// Moves on by a sixtieth of a second.
    fn step(&mut self, preset: Preset) {
        match self {
            Self::Sprites(_, discs) => {
                for (corner, velocity, _) in discs {
                    *corner += *velocity;
                    *velocity = Vec2::select(
                        corner.cmplt(Vec2::ZERO) | corner.cmpgt(FIELD - DISC),
                        -*velocity,
                        *velocity,
                    );
                }
            }
            Self::Game(game) => {
                let (scenario, run) = &mut **game;
                if scenario.is_finished(run) {
                    *run = scenario.start();
                }
                run.set_particle_share(preset.particle_share());
                (0..2).for_each(|_| run.step(scenario.inputs_at(run.tick())));
                run.take_tones().for_each(drop);
            }
            Self::Replayed(playback) => {
                playback.run.set_particle_share(preset.particle_share());
                let next = if playback.run.tick() < playback.length() {
                    playback.run.tick() + 2
                } else {
                    0
                };
                playback.seek(next).ok();
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, preset: Preset) {
        let stage = DrawParams {
            blend: 0.5,
            look: preset.look(),
            ..DrawParams::default()
        };
        match self {
            Self::Sprites(image, discs) => {
                let texture = canvas.texture(image);
                discs.iter().for_each(|(corner, _, tint)| {
                    canvas.sprite(texture, Rect::new(corner.x, corner.y, DISC, DISC), *tint)
                });
            }
            Self::Game(game) => game.1.draw(canvas, &stage),
            Self::Replayed(playback) => playback.run.draw(canvas, &stage),
        }
    }
}

struct Runner<'a> {
    /// The one being measured is last.
    waiting: Vec<(String, Workload)>,
    frames: usize,
    chosen: Option<Preset>,
    preset: Preset,
    adapter: String,
    /// Milliseconds for each frame so far: the whole of it, and its recording.
    times: [Vec<f64>; 2],
    gpu_times: Vec<f64>,
    draws: u32,
    last_shown: Instant,
    report: &'a mut dyn FnMut(Json),
}

/// By nearest rank, to a microsecond.
fn percentile(times: &mut [f64], share: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    (times[(times.len() as f64 * share).ceil() as usize - 1] * 1000.0).round() / 1000.0
}

impl Program for Runner<'_> {
    fn opened(&mut self, gpu: &Gpu) {
        (self.preset, self.adapter) = (self.chosen.unwrap_or(gpu.likely_preset()), gpu.name());
    }

    fn event(&mut self, _: Event) {}

    fn wants(&self, _: Duration) -> WindowRequest {
        let finish = self
            .waiting
            .last()
            .map_or(PostSettings::of(self.preset), |(_, workload)| {
                workload.finish(self.preset)
            });
        let (period, pointer, quit) = (Duration::ZERO, Pointer::Shown, self.waiting.is_empty());
        WindowRequest {
            finish,
            vsync: false,
            period,
            still: false,
            fullscreen: false,
            pointer,
            screenshot: false,
            quit,
        }
    }

    fn frame(&mut self, canvas: &mut Canvas, _: Duration) {
        self.waiting
            .last()
            .into_iter()
            .for_each(|(_, workload)| workload.draw(canvas, self.preset));
    }

    fn shown(&mut self, frame: FrameStats) {
        let Some((name, workload)) = self.waiting.last_mut() else {
            return;
        };
        let interval = std::mem::replace(&mut self.last_shown, Instant::now()).elapsed();
        workload.step(self.preset);
        self.times
            .iter_mut()
            .zip([interval, frame.recording])
            .for_each(|(times, time)| times.push(time.as_secs_f64() * 1000.0));
        self.draws = self.draws.max(frame.draws);
        if self.times[0].len() == WARM_UP + self.frames {
            let [whole, recording] = self.times.each_mut().map(|times| &mut times[WARM_UP..]);
            (self.report)(json!({
                "workload": name,
                "quality": workload.finish(self.preset).preset.name(),
                "adapter": self.adapter,
                "frames": self.frames,
                "frame_ms_median": percentile(whole, 0.5),
                "frame_ms_p99": percentile(whole, 0.99),
                "record_ms_median": percentile(recording, 0.5),
                "gpu_ms_median": (!self.gpu_times.is_empty()).then(|| percentile(&mut self.gpu_times, 0.5)),
            "draws": self.draws,
            }));
            self.waiting.pop();
            (self.times, self.gpu_times, self.draws) = Default::default();
        }
    }
}

/// Runs workloads one after another, and reports each as a JSON object.
pub fn bench(
    games: &[Cabinet],
    options: &Options,
    bench: &Bench,
    report: &mut dyn FnMut(Json),
) -> Result<(), Error> {
    let busy = games
        .iter()
        .filter(|game| game.info.busiest.is_some())
        .map(|game| game.info.id);
    let all = ["empty", "sprites:10000", "sprites:100000"]
        .into_iter()
        .chain(busy)
        .map(String::from)
        .collect();
    let names = if bench.workloads.is_empty() {
        all
    } else {
        bench
            .workloads
            .iter()
            .map(|name| name.to_lowercase())
            .collect::<Vec<_>>()
    };
    let waiting = names
        .into_iter()
        .rev()
        .map(|name| Workload::named(&name, games).map(|workload| (name, workload)))
        .collect::<Result<_, _>>()?;
    let chosen = options.quality.and_then(|quality| match quality {
        Quality::Fixed(preset) => Some(preset),
        Quality::Auto(start) => start,
    });
    let (frames, size) = (
        bench.frames.max(1),
        options.size.unwrap_or(FIELD.as_uvec2().into()),
    );
    let mut runner = Runner {
        waiting,
        frames,
        chosen,
        preset: Preset::Low,
        adapter: String::new(),
        times: Default::default(),
        gpu_times: Vec::new(),
        draws: 0,
        last_shown: Instant::now(),
        report,
    };
    if bench.offscreen {
        run_offscreen(size, &mut runner)
    } else {
        window::run(Some(size), &mut runner, |_, _| {})
    }
}

fn run_offscreen(size: [u32; 2], runner: &mut Runner) -> Result<(), Error> {
    let OffscreenRenderer {
        mut renderer,
        mut canvas,
    } = OffscreenRenderer::new()?;
    runner.opened(renderer.gpu());
    renderer.stopwatch = GpuTimer::new(renderer.gpu());
    let size = renderer.gpu().clamp(size.into());
    let target = renderer.offscreen(size);
    while let WindowRequest {
        finish,
        quit: false,
        ..
    } = runner.wants(Duration::ZERO)
    {
        let (recording, draws) = renderer.show(&mut canvas, &target, finish, |canvas| {
            runner.frame(canvas, Duration::ZERO)
        });
        renderer.gpu().wait()?;
        let time = renderer
            .stopwatch
            .as_ref()
            .and_then(|stopwatch| stopwatch.read(renderer.gpu()));
        runner
            .gpu_times
            .extend(time.map(|time| time.as_secs_f64() * 1000.0));
        runner.shown(FrameStats {
            interval: None,
            budget: Duration::ZERO,
            recording,
            draws,
            screenshot: None,
        });
    }
    Ok(())
}
