//! One frame: choose the passes that a preset allows, and run them.

use std::time::Duration;

use afterglow_core::Canvas;
use afterglow_core::host::DrawList;
use afterglow_core::host::prelude::*;
use afterglow_shell::{PostSettings, Preset};
use glam::{UVec2, uvec2};
use web_time::Instant;

use super::device::Gpu;
use super::pipelines::Pipelines;
use super::post::{Chain, Post, PostPlan};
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

pub(crate) struct Renderer {
    pipelines: Pipelines,
    pub format: wgpu::TextureFormat,
    sprites: Sprites,
    post: Option<Post>,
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
            post: None,
            chain: None,
            timestamps: None,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.pipelines.gpu
    }

    /// Fills a canvas and draws it. It returns the time until it was uploaded, and the number of
    /// sprite draws.
    pub fn show(
        &mut self,
        canvas: &mut Canvas,
        frame: &wgpu::Texture,
        post: PostSettings,
        fill: impl FnOnce(&mut Canvas),
    ) -> (Duration, u32) {
        let start = Instant::now();
        let frame_size = uvec2(frame.width(), frame.height());
        let times = downscale(post.preset, frame_size);
        let canvas_size = frame_size.map(|side| side.div_ceil(times));
        canvas.begin_frame(canvas_size.as_vec2(), has_bloom(post));
        fill(canvas);
        let mut list = canvas.end_frame();
        let encoder = self.upload(&mut list, frame_size, post);
        let recording = start.elapsed();
        (recording, self.draw(encoder, &list, frame))
    }

    /// Gives the GPU a frame's sprites and readies its passes.
    pub fn upload(
        &mut self,
        list: &mut DrawList,
        frame: UVec2,
        post: PostSettings,
    ) -> wgpu::CommandEncoder {
        let size = list.pixels.as_uvec2();
        // A pale picture is paper, not a monitor.
        let scanlines = Scanlines::new(size, if list.light { 0.0 } else { post.scanlines });
        let mut scanlines_in_sprites = scanlines;
        let mut plan = None;
        if has_bloom(post) && !list.light {
            let levels = if post.preset == Preset::High { 5 } else { 4 };
            plan = Some(PostPlan::Bloom {
                size,
                levels,
                strength: FULL_BLOOM * post.bloom,
                scanlines,
            });
            scanlines_in_sprites = Scanlines::default();
        } else if size != frame {
            plan = Some(PostPlan::Enlarge {
                size,
                times: downscale(post.preset, frame),
            });
        }
        self.follow_plan(plan);

        let mut encoder = self
            .gpu()
            .device
            .create_command_encoder(&Default::default());
        if let Some(timestamps) = &self.timestamps {
            encoder.write_timestamp(timestamps, 0);
        }
        self.sprites
            .upload(&self.pipelines, &mut encoder, list, scanlines_in_sprites);
        encoder
    }

    fn follow_plan(&mut self, plan: Option<PostPlan>) {
        if self.chain.as_ref().map(|chain| chain.plan) == plan {
            return;
        }
        self.chain = None;
        if let Some(plan) = plan {
            let post = self
                .post
                .get_or_insert_with(|| Post::new(&self.pipelines, self.format));
            self.chain = Some(post.chain(&self.pipelines, plan));
        }
    }

    /// Draws what was uploaded, and returns the number of sprite draws.
    pub fn draw(
        &mut self,
        mut encoder: wgpu::CommandEncoder,
        list: &DrawList,
        frame: &wgpu::Texture,
    ) -> u32 {
        let frame = frame.create_view(&Default::default());
        let scene = self.chain.as_ref().map_or(&frame, |chain| &chain.scene);
        let draws = self
            .sprites
            .draw(&self.pipelines, &mut encoder, scene, list);
        if let Some(chain) = &self.chain {
            chain.run(&mut encoder, &frame);
        }
        if let Some(timestamps) = &self.timestamps {
            encoder.write_timestamp(timestamps, 1);
        }
        self.gpu().queue.submit([encoder.finish()]);
        draws
    }
}
