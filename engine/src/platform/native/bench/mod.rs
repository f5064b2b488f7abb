//! Frame times of fixed workloads. `docs/performance.md` says what they are for.

mod runner;
mod workload;

use std::time::Duration;

use afterglow_core::Cabinet;
use afterglow_shell::{FrameStats, Quality};
use serde_json::Value as Json;

use self::runner::Runner;
use self::workload::{FIELD, Workload};
use crate::error::Error;
use crate::options::Options;
use crate::platform::native::graphics::{GpuTimer, OffscreenRenderer};
use crate::platform::native::window::{self, Program};

/// What to measure.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bench {
    /// `empty`, `sprites:N` or a game's id. With none, all are run.
    pub workloads: Vec<String>,
    /// How many frames each workload is timed for.
    pub frames: usize,
    /// Draw with no window.
    pub offscreen: bool,
}

/// Runs workloads one after another, and reports each as a JSON object.
pub fn bench(
    games: &[Cabinet],
    options: &Options,
    bench: &Bench,
    report: &mut dyn FnMut(Json),
) -> Result<(), Error> {
    let mut names: Vec<_> = bench
        .workloads
        .iter()
        .map(|name| name.to_lowercase())
        .collect();
    if names.is_empty() {
        names = Workload::all_names(games);
    }
    let mut workloads = Vec::new();
    for name in names {
        let workload = Workload::named(&name, games)?;
        workloads.push((name, workload));
    }
    let preset = match options.quality {
        Some(Quality::Fixed(preset) | Quality::Auto(Some(preset))) => Some(preset),
        _ => None,
    };

    let mut runner = Runner::new(workloads, bench.frames.max(1), preset, report);
    let size = options.size.unwrap_or(FIELD.as_uvec2().into());
    if bench.offscreen {
        run_offscreen(size, &mut runner)
    } else {
        window::run(Some(size), &mut runner)
    }
}

fn run_offscreen(size: [u32; 2], runner: &mut Runner) -> Result<(), Error> {
    let OffscreenRenderer {
        mut renderer,
        mut canvas,
    } = OffscreenRenderer::new()?;
    runner.gpu_opened(renderer.gpu());
    let timer = GpuTimer::new(renderer.gpu());
    renderer.timestamps = timer.as_ref().map(|timer| timer.queries.clone());
    let target = renderer.offscreen(renderer.gpu().clamp(size.into()));
    loop {
        let request = runner.window_request(Duration::ZERO);
        if request.quit {
            return Ok(());
        }
        let cost = renderer.show(&mut canvas, &target, request.post, |canvas| {
            runner.frame(canvas, Duration::ZERO)
        });
        renderer.gpu().wait()?;
        if let Some(time) = timer.as_ref().and_then(|timer| timer.read(renderer.gpu())) {
            runner.note_gpu_time(time);
        }
        runner.frame_shown(&FrameStats {
            interval: None,
            budget: Duration::ZERO,
            recording: cost.recording,
            draws: cost.draws,
        });
    }
}
