//! One frame: choose the passes that a preset allows, and run them.

use std::time::Duration;

use afterglow_core::host::DrawList;
use afterglow_core::host::prelude::*;
use afterglow_core::{Canvas, Rect};
use afterglow_shell::{PostSettings, Preset};
use glam::{UVec2, uvec2};
use web_time::Instant;

use super::device::Gpu;
use super::pipelines::Pipelines;
use super::post::{BloomPlan, Chain, PostPlan, PostShaders};
use super::scanlines::Scanlines;
use super::sprites::Sprites;

/// Performance mode shades at most a screen of 2560 by 1600.
const MAX_LOW_PIXELS: f32 = 4.1e6;
/// The strength of the bloom with its slider at the top.
const FULL_BLOOM: f32 = 2.1;

/// How many pixels of a frame, each way, share one of the canvas.
pub(crate) fn downscale(preset: Preset, frame: UVec2) -> u32 {
    if preset != Preset::Low {
        return 1;
    }
    let times_too_many = frame.as_vec2().element_product() / MAX_LOW_PIXELS;
    times_too_many.sqrt().ceil().max(1.0) as u32
}

fn has_bloom(post: PostSettings) -> bool {
    post.preset != Preset::Low && post.bloom > 0.0
}

/// Fills a canvas for a frame of this size.
pub(crate) fn record(
    canvas: &mut Canvas,
    frame: UVec2,
    post: PostSettings,
    fill: impl FnOnce(&mut Canvas),
) -> DrawList<'_> {
    let times = downscale(post.preset, frame);
    let canvas_size = frame.map(|side| side.div_ceil(times));
    canvas.begin_frame(canvas_size.as_vec2(), has_bloom(post));
    fill(canvas);
    canvas.end_frame()
}

fn scanlines(list: &DrawList, post: PostSettings) -> Scanlines {
    // A pale picture is paper, not a monitor.
    let strength = if list.light { 0.0 } else { post.scanlines };
    Scanlines::new(list.pixels.as_uvec2(), strength)
}

/// The full-screen passes that a frame needs, if any.
pub(crate) fn post_plan(list: &DrawList, frame: UVec2, post: PostSettings) -> Option<PostPlan> {
    let size = list.pixels.as_uvec2();
    if has_bloom(post) && !list.light {
        Some(PostPlan::Bloom(BloomPlan {
            size,
            is_fine: post.preset == Preset::High,
            strength: FULL_BLOOM * post.bloom,
            scanlines: scanlines(list, post),
        }))
    } else if size != frame {
        Some(PostPlan::Enlarge {
            size,
            times: downscale(post.preset, frame),
        })
    } else {
        None
    }
}

/// What one frame asked of the processor and the driver.
#[derive(Clone, Copy)]
pub(crate) struct FrameCost {
    /// The time taken to fill the canvas and upload it.
    pub recording: Duration,
    /// The draw calls for its sprites.
    pub draws: u32,
}

pub(crate) struct Renderer {
    pipelines: Pipelines,
    pub format: wgpu::TextureFormat,
    sprites: Sprites,
    post_shaders: Option<PostShaders>,
    /// What the chain was built from.
    plan: Option<PostPlan>,
    chain: Option<Chain>,
    /// A benchmark's two timestamps, for the start and the end of each frame.
    pub timestamps: Option<wgpu::QuerySet>,
}

impl Renderer {
    /// The format must not be sRGB, because the shaders' colours already are.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let pipelines = Pipelines::new(gpu);
        Self {
            sprites: Sprites::new(&pipelines),
            pipelines,
            format,
            post_shaders: None,
            plan: None,
            chain: None,
            timestamps: None,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.pipelines.gpu
    }

    /// Fills a canvas and draws it.
    pub fn show(
        &mut self,
        canvas: &mut Canvas,
        frame: &wgpu::Texture,
        post: PostSettings,
        fill: impl FnOnce(&mut Canvas),
    ) -> FrameCost {
        let start = Instant::now();
        let list = record(canvas, uvec2(frame.width(), frame.height()), post, fill);
        self.submit(list, frame, None, post, start)
    }

    /// Draws a frame whose recording began at `start`. With `patches`, the rest of the frame keeps
    /// its pixels, and the list's layers must be clipped to them.
    pub fn submit(
        &mut self,
        mut list: DrawList,
        frame: &wgpu::Texture,
        patches: Option<&[Rect]>,
        post: PostSettings,
        start: Instant,
    ) -> FrameCost {
        let plan = post_plan(&list, uvec2(frame.width(), frame.height()), post);
        self.follow_plan(plan);
        let scanlines_in_sprites = match plan {
            Some(PostPlan::Bloom(_)) => Scanlines::default(),
            _ => scanlines(&list, post),
        };

        let mut encoder = self
            .gpu()
            .device
            .create_command_encoder(&Default::default());
        if let Some(timestamps) = &self.timestamps {
            encoder.write_timestamp(timestamps, 0);
        }
        self.sprites.upload(
            &self.pipelines,
            &mut encoder,
            &mut list,
            scanlines_in_sprites,
        );
        let recording = start.elapsed();

        let frame = frame.create_view(&Default::default());
        let scene = self.chain.as_ref().map_or(&frame, |chain| &chain.scene);
        let draws = self
            .sprites
            .draw(&self.pipelines, &mut encoder, scene, &list, patches);
        if let Some(chain) = &self.chain {
            chain.run(&mut encoder, &frame);
        }
        if let Some(timestamps) = &self.timestamps {
            encoder.write_timestamp(timestamps, 1);
        }
        self.gpu().queue.submit([encoder.finish()]);
        FrameCost { recording, draws }
    }

    fn follow_plan(&mut self, plan: Option<PostPlan>) {
        if self.plan == plan {
            return;
        }
        self.plan = plan;
        self.chain = None;
        if let Some(plan) = plan {
            let is_fine = plan.is_fine();
            self.post_shaders.take_if(|known| known.is_fine != is_fine);
            let shaders = self
                .post_shaders
                .get_or_insert_with(|| PostShaders::new(&self.pipelines, self.format, is_fine));
            self.chain = Some(plan.build(&self.pipelines, shaders));
        }
    }
}
