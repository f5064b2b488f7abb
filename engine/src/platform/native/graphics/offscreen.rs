//! Frames drawn with no window.

use afterglow_core::Canvas;
use afterglow_core::host::prelude::*;
use afterglow_shell::{GpuChoice, PostSettings, Preset};
use glam::UVec2;

use super::picture::Picture;
use crate::error::Error;
use crate::gpu::{Gpu, Renderer};

/// A preset with the sliders where they start.
pub(crate) fn default_post(preset: Preset) -> PostSettings {
    PostSettings {
        preset,
        bloom: 0.6,
        scanlines: 0.5,
    }
}

/// Takes pictures of canvases. It needs a GPU, real or software, but no display.
pub struct OffscreenRenderer {
    pub(crate) renderer: Renderer,
    pub(crate) canvas: Canvas,
}

impl OffscreenRenderer {
    /// Opens the best adapter that `WGPU_BACKEND` allows.
    pub fn new() -> Result<Self, Error> {
        Self::preferring(GpuChoice::System)
    }

    pub(crate) fn preferring(choice: GpuChoice) -> Result<Self, Error> {
        Self::on(
            wgpu::InstanceDescriptor::new_without_display_handle_from_env(),
            choice,
        )
    }

    pub(crate) fn on(instance: wgpu::InstanceDescriptor, choice: GpuChoice) -> Result<Self, Error> {
        Gpu::open(&wgpu::Instance::new(instance), choice, |gpu| {
            Ok(Self {
                renderer: Renderer::new(gpu, wgpu::TextureFormat::Bgra8Unorm),
                canvas: Canvas::blank(),
            })
        })
    }

    /// A picture of whatever `draw` draws.
    pub fn shoot(
        &mut self,
        size: [u32; 2],
        preset: Preset,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<Picture, Error> {
        self.shoot_with(size.into(), default_post(preset), draw)
    }

    pub(crate) fn shoot_with(
        &mut self,
        size: UVec2,
        post: PostSettings,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<Picture, Error> {
        let texture = self.renderer.offscreen(self.renderer.gpu().clamp(size));
        self.renderer.show(&mut self.canvas, &texture, post, draw);
        Picture::read(self.renderer.gpu(), &texture)
    }
}
