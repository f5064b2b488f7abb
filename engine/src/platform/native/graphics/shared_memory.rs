//! Presents a software renderer's frames through memory that the display shares.
//!
//! A swap chain would send every pixel of every frame through the X server's socket.

use std::num::NonZeroU32;
use std::sync::Arc;

use afterglow_core::Canvas;
use afterglow_shell::PostSettings;
use glam::UVec2;
use winit::window::Window;

use super::damage::Region;
use super::partial::PartialRedraw;
use crate::error::Error;
use crate::gpu::{FrameCost, Gpu, Renderer};

pub(super) struct SharedMemory {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    /// There is none before the first frame.
    partial: Option<PartialRedraw>,
    pub has_failed: bool,
}

impl SharedMemory {
    /// The order of the bytes in the display's pixels.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

    /// There is none where a swap chain is as quick: on a real GPU, on GL and on Wayland.
    pub fn open(gpu: &Gpu, window: &Arc<Window>) -> Option<Self> {
        let is_refused = std::env::var_os("AFTERGLOW_SWAP_CHAIN").is_some();
        if is_refused || !gpu.is_software() || gpu.backend == wgpu::Backend::Gl {
            return None;
        }
        let context = softbuffer::Context::new(window.clone()).ok()?;
        let surface = softbuffer::Surface::new(&context, window.clone()).ok()?;
        log::info!("frames go through shared memory");
        Some(Self {
            surface,
            partial: None,
            has_failed: false,
        })
    }

    /// Makes ready for a frame of this size.
    pub fn resize(&mut self, renderer: &Renderer, size: UVec2) {
        if self.partial.as_ref().map(PartialRedraw::size) != Some(size) {
            self.partial = Some(PartialRedraw::new(renderer, size));
        }
    }

    /// The window has lost some of its pixels, so the next frame must be whole.
    pub fn forget(&mut self) {
        if let Some(partial) = &mut self.partial {
            partial.forget();
        }
    }

    pub fn show(
        &mut self,
        renderer: &mut Renderer,
        canvas: &mut Canvas,
        post: PostSettings,
        fill: impl FnOnce(&mut Canvas),
    ) -> Option<FrameCost> {
        let cost = self.partial.as_mut()?.draw(renderer, canvas, post, fill);
        if let Err(error) = self.present(renderer.gpu()) {
            log::error!("{error}");
            self.has_failed = true;
        }
        Some(cost)
    }

    fn present(&mut self, gpu: &Gpu) -> Result<(), Error> {
        let Some(partial) = &self.partial else {
            return Ok(());
        };
        if partial.regions().is_empty() {
            return Ok(());
        }
        partial.finish(gpu)?;
        let [width, height] = sides(partial.size());
        self.surface
            .resize(width, height)
            .map_err(Error::graphics)?;
        // X11 and Windows have one buffer, which still holds the frame before.
        let mut buffer = self.surface.buffer_mut().map_err(Error::graphics)?;
        partial.deliver(bytemuck::cast_slice_mut(&mut buffer))?;
        let damage: Vec<_> = partial.regions().iter().map(to_rect).collect();
        buffer.present_with_damage(&damage).map_err(Error::graphics)
    }
}

fn sides(size: UVec2) -> [NonZeroU32; 2] {
    size.to_array()
        .map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN))
}

fn to_rect(region: &Region) -> softbuffer::Rect {
    let [width, height] = sides(region.size());
    softbuffer::Rect {
        x: region.start.x,
        y: region.start.y,
        width,
        height,
    }
}
