//! Times workloads, frame by frame.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use afterglow_core::Canvas;
use afterglow_shell::input::Event;
use afterglow_shell::{FrameStats, Pointer, Preset, WindowRequest};
use serde_json::{Value as Json, json};

use super::workload::Workload;
use crate::gpu::Gpu;
use crate::platform::native::graphics::default_post;
use crate::platform::native::window::Program;

/// These frames build pipelines and fill the atlas, and are not counted.
const WARM_UP_FRAMES: usize = 5;

/// What has been measured of the present workload, in milliseconds for each frame.
#[derive(Default)]
struct Samples {
    whole: Vec<f64>,
    recording: Vec<f64>,
    gpu: Vec<f64>,
    most_draws: u32,
}

pub(super) struct Runner<'a> {
    /// The first is being measured.
    workloads: VecDeque<(String, Workload)>,
    frames: usize,
    /// Without one, it is the GPU's likely preset once that is known.
    preset: Option<Preset>,
    adapter: String,
    samples: Samples,
    last_shown: Instant,
    report: &'a mut dyn FnMut(Json),
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// By nearest rank, to a microsecond. There is none of no times.
fn percentile(times: &mut [f64], share: f64) -> Option<f64> {
    times.sort_by(f64::total_cmp);
    let rank = (times.len() as f64 * share).ceil() as usize;
    let time = times.get(rank.checked_sub(1)?)?;
    Some((time * 1000.0).round() / 1000.0)
}

impl<'a> Runner<'a> {
    pub fn new(
        workloads: Vec<(String, Workload)>,
        frames: usize,
        preset: Option<Preset>,
        report: &'a mut dyn FnMut(Json),
    ) -> Self {
        Self {
            workloads: workloads.into(),
            frames,
            preset,
            adapter: String::new(),
            samples: Samples::default(),
            last_shown: Instant::now(),
            report,
        }
    }

    fn preset(&self) -> Preset {
        self.preset.unwrap_or(Preset::Low)
    }

    pub fn note_gpu_time(&mut self, time: Duration) {
        self.samples.gpu.push(milliseconds(time));
    }

    fn finish_workload(&mut self) {
        let Some((name, workload)) = self.workloads.pop_front() else {
            return;
        };
        let mut samples = std::mem::take(&mut self.samples);
        let whole = &mut samples.whole[WARM_UP_FRAMES..];
        let report = json!({
            "workload": name,
            "quality": workload.post(self.preset()).preset.name(),
            "adapter": self.adapter,
            "frames": self.frames,
            "frame_ms_median": percentile(whole, 0.5),
            "frame_ms_p99": percentile(whole, 0.99),
            "record_ms_median": percentile(&mut samples.recording[WARM_UP_FRAMES..], 0.5),
            "gpu_ms_median": percentile(&mut samples.gpu, 0.5),
            "draws": samples.most_draws,
        });
        (self.report)(report);
    }
}

impl Program for Runner<'_> {
    fn gpu_opened(&mut self, gpu: &Gpu) {
        self.preset.get_or_insert(gpu.likely_preset());
        self.adapter = gpu.name();
    }

    fn event(&mut self, _event: Event) {}

    fn window_request(&self, _refresh: Duration) -> WindowRequest {
        let post = match self.workloads.front() {
            Some((_, workload)) => workload.post(self.preset()),
            None => default_post(self.preset()),
        };
        WindowRequest {
            post,
            vsync: false,
            period: Duration::ZERO,
            is_still: false,
            fullscreen: false,
            pointer: Pointer::Shown,
            keep_awake: false,
            screenshot: false,
            quit: self.workloads.is_empty(),
        }
    }

    fn frame(&mut self, canvas: &mut Canvas, _interval: Duration) {
        if let Some((_, workload)) = self.workloads.front() {
            workload.draw(canvas, self.preset());
        }
    }

    fn frame_shown(&mut self, frame: &FrameStats) {
        let now = Instant::now();
        self.samples.whole.push(milliseconds(now - self.last_shown));
        self.samples.recording.push(milliseconds(frame.recording));
        self.samples.most_draws = self.samples.most_draws.max(frame.draws);
        self.last_shown = now;

        let preset = self.preset();
        if let Some((_, workload)) = self.workloads.front_mut() {
            workload.step(preset);
        }
        if self.samples.whole.len() == WARM_UP_FRAMES + self.frames {
            self.finish_workload();
        }
    }
}
