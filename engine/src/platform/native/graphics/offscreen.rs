//! Frames drawn with no window.

use afterglow_core::Canvas;
use afterglow_core::host::prelude::*;
use afterglow_shell::{GpuChoice, PostSettings, Preset};
use glam::UVec2;

use super::partial::PartialRedraw;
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
        Gpu::open(None, instance, choice, |_, gpu| {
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

/// Keeps one picture up to date as a window with no GPU does, by drawing only what changes.
pub struct PartialRenderer {
    offscreen: OffscreenRenderer,
    partial: PartialRedraw,
    texels: Vec<[u8; 4]>,
}

impl PartialRenderer {
    /// Opens the best adapter that `WGPU_BACKEND` allows.
    pub fn new(size: [u32; 2]) -> Result<Self, Error> {
        let offscreen = OffscreenRenderer::new()?;
        let size = offscreen.renderer.gpu().clamp(size.into());
        Ok(Self {
            partial: PartialRedraw::new(&offscreen.renderer, size),
            texels: vec![[0; 4]; size.element_product() as usize],
            offscreen,
        })
    }

    /// Draws the next frame, and returns the share of its pixels that were replaced.
    pub fn update(&mut self, preset: Preset, draw: impl FnOnce(&mut Canvas)) -> Result<f32, Error> {
        let OffscreenRenderer { renderer, canvas } = &mut self.offscreen;
        self.partial
            .draw(renderer, canvas, default_post(preset), draw);
        self.partial.finish(renderer.gpu())?;
        self.partial.deliver(&mut self.texels)?;
        let regions = self.partial.regions().iter();
        let replaced: u32 = regions.map(|region| region.size().element_product()).sum();
        Ok(replaced as f32 / self.texels.len() as f32)
    }

    /// The latest frame.
    pub fn picture(&self) -> Picture {
        let format = self.offscreen.renderer.format;
        Picture::from_texels(self.partial.size(), &self.texels, format)
    }

    /// The latest frame again, drawn whole.
    pub fn whole_picture(&mut self, preset: Preset) -> Result<Picture, Error> {
        let OffscreenRenderer { renderer, canvas } = &mut self.offscreen;
        Picture::again(renderer, canvas, self.partial.size(), default_post(preset))
    }
}
