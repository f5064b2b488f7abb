//! One frame: choose the passes that a preset allows, and run them.

use afterglow_core::host::prelude::*;
use std::time::{Duration, Instant};

use afterglow_core::Canvas;
use afterglow_core::host::DrawList;
use glam::{UVec2, uvec2};

use super::pipelines::Pipelines;
use super::post::{Chain, Plan, Post};
use super::sprites::Sprites;
use super::{Gpu, GpuTimer};
use crate::Preset;

/// How a frame is finished after its sprites.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PostSettings {
    pub preset: Preset,
    /// The player's sliders, from 0 to 1.
    pub bloom: f32,
    pub scanlines: f32,
}

impl PostSettings {
    /// With the sliders where they start.
    pub fn of(preset: Preset) -> Self {
        Self {
            preset,
            bloom: 0.6,
            scanlines: 0.5,
        }
    }

    pub fn blooms(&self) -> bool {
        self.preset != Preset::Low && self.bloom > 0.0
    }

    /// How many pixels of a frame, each way, share one of the canvas.
    pub fn downscale(&self, frame: UVec2) -> u32 {
        /// Performance mode shades at most a screen of 2560 by 1600.
        const MOST_PIXELS: f32 = 4.1e6;
        match self.preset {
            Preset::Low => (frame.as_vec2().element_product() / MOST_PIXELS)
                .sqrt()
                .ceil()
                .max(1.0) as u32,
            _ => 1,
        }
    }

    /// The size to lay a frame out for.
    fn canvas_size(&self, frame: UVec2) -> UVec2 {
        let times = self.downscale(frame);
        frame.map(|side| side.div_ceil(times))
    }
}

/// As the shaders take them.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Scanlines {
    darkness: f32,
    lines_a_pixel: f32,
}

impl Scanlines {
    fn new(size: UVec2, strength: f32) -> Self {
        // A whole number of pixels apart, or they would beat against the pixel grid.
        let period = 3 * (size.min_element() / 720).max(1);
        // In a small window a line would hide a whole stroke of a letter.
        let darkness = if size.min_element() < 480 {
            0.0
        } else {
            0.34 * strength
        };
        Self {
            darkness,
            lines_a_pixel: 1.0 / period as f32,
        }
    }
}

pub(crate) struct Renderer {
    kit: Pipelines,
    format: wgpu::TextureFormat,
    sprites: Sprites,
    post: Option<Post>,
    chain: Option<Chain>,
    pub stopwatch: Option<GpuTimer>,
}

impl Renderer {
    /// A renderer for frames of one format, which must not be sRGB: the shaders' colours already are.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let kit = Pipelines::new(gpu);
        Self {
            sprites: Sprites::new(&kit),
            kit,
            format,
            post: None,
            chain: None,
            stopwatch: None,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.kit.gpu
    }

    /// Fills a canvas and draws it. Returns the time until it was uploaded, and the number of sprite draws.
    pub fn show(
        &mut self,
        canvas: &mut Canvas,
        frame: &wgpu::Texture,
        finish: PostSettings,
        fill: impl FnOnce(&mut Canvas),
    ) -> (Duration, u32) {
        let (start, size) = (Instant::now(), uvec2(frame.width(), frame.height()));
        canvas.begin_frame(finish.canvas_size(size).as_vec2(), finish.blooms());
        fill(canvas);
        let mut list = canvas.end_frame();
        let encoder = self.upload(&mut list, size, finish);
        (start.elapsed(), self.draw(encoder, &list, frame))
    }

    /// Gives the GPU a frame's sprites and readies its passes.
    pub(super) fn upload(
        &mut self,
        list: &mut DrawList,
        frame: UVec2,
        finish: PostSettings,
    ) -> wgpu::CommandEncoder {
        let size = list.pixels.as_uvec2();
        // A pale picture is paper, not a monitor.
        let scanlines = Scanlines::new(size, if list.light { 0.0 } else { finish.scanlines });
        let plan = if finish.blooms() && !list.light {
            let levels = if finish.preset == Preset::High { 5 } else { 4 };
            Some(Plan::Glow {
                size,
                levels,
                bloom: 2.1 * finish.bloom,
                scanlines,
            })
        } else {
            (size != frame).then(|| Plan::Enlarge {
                size,
                times: finish.downscale(frame),
            })
        };
        if self.chain.as_ref().map(|chain| chain.plan) != plan {
            self.chain = plan.map(|plan| {
                self.post
                    .get_or_insert_with(|| Post::new(&self.kit, self.format))
                    .chain(&self.kit, plan)
            });
        }
        let in_sprites = if matches!(plan, Some(Plan::Glow { .. })) {
            Scanlines::default()
        } else {
            scanlines
        };
        let mut encoder = self
            .kit
            .gpu
            .device
            .create_command_encoder(&Default::default());
        self.stopwatch
            .iter()
            .for_each(|stopwatch| stopwatch.start(&mut encoder));
        self.sprites
            .upload(&self.kit, &mut encoder, list, in_sprites);
        encoder
    }

    /// Draws what was uploaded, and returns the number of sprite draws.
    pub(super) fn draw(
        &mut self,
        mut encoder: wgpu::CommandEncoder,
        list: &DrawList,
        frame: &wgpu::Texture,
    ) -> u32 {
        let frame = frame.create_view(&Default::default());
        let scene = self.chain.as_ref().map_or(&frame, |chain| &chain.scene);
        let draws = self.sprites.draw(&self.kit, &mut encoder, scene, list);
        if let Some(chain) = &self.chain {
            chain.run(&mut encoder, &frame);
        }
        self.stopwatch
            .iter()
            .for_each(|stopwatch| stopwatch.stop(&mut encoder));
        self.kit.gpu.queue.submit([encoder.finish()]);
        draws
    }

    /// A texture that frames can be drawn to and read back from.
    pub fn offscreen(&self, size: UVec2) -> wgpu::Texture {
        self.gpu().texture(
            size,
            self.format,
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        )
    }
}
