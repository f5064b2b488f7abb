//! A window's swap chain, through resizes and losses.

use std::sync::Arc;

use afterglow_core::Canvas;
use afterglow_shell::{PostSettings, Preset, WindowRequest};
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceConfiguration};
use winit::window::Window;

use crate::gpu::{FrameCost, Gpu, Renderer};

/// The modes that do not wait for the display, the quickest first.
const UNSYNCED_MODES: [PresentMode; 2] = [PresentMode::Immediate, PresentMode::Mailbox];
const MAX_FAILURES: u32 = 5;

pub(super) struct SwapChain {
    // The frame is dropped first, because it needs the surface to outlive it.
    frame: Option<wgpu::SurfaceTexture>,
    surface: wgpu::Surface<'static>,
    config: SurfaceConfiguration,
    unsynced_mode: PresentMode,
    is_outdated: bool,
    /// Frames in a row that could not be had for no good reason.
    failures: u32,
}

impl SwapChain {
    /// It fails if this GPU cannot draw to the window.
    pub fn open(
        instance: &wgpu::Instance,
        gpu: &Gpu,
        window: &Arc<Window>,
        size: UVec2,
    ) -> Result<Self, String> {
        let surface = instance
            .create_surface(window.clone())
            .map_err(|_| "it cannot draw to a window")?;
        let config = gpu
            .surface_config(&surface, size)
            .ok_or("it cannot draw to this window")?;
        surface.configure(&gpu.device, &config);
        if gpu.is_lost() {
            return Err("it refused the window".into());
        }
        let offered = surface.get_capabilities(&gpu.adapter).present_modes;
        let unsynced_mode = UNSYNCED_MODES
            .into_iter()
            .find(|mode| offered.contains(mode));
        Ok(Self {
            frame: None,
            surface,
            config,
            unsynced_mode: unsynced_mode.unwrap_or(PresentMode::Fifo),
            is_outdated: false,
            failures: 0,
        })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    pub fn has_failed(&self) -> bool {
        self.failures > MAX_FAILURES
    }

    /// Waits for a frame to draw to, unless it has one already. There may be none for now.
    pub fn acquire(&mut self, gpu: &Gpu, size: UVec2, request: &WindowRequest) -> bool {
        if self.frame.is_some() {
            return true;
        }
        let wanted = SurfaceConfiguration {
            width: size.x,
            height: size.y,
            present_mode: if request.vsync {
                PresentMode::Fifo
            } else {
                self.unsynced_mode
            },
            desired_maximum_frame_latency: frame_latency(request.post.preset, gpu.backend),
            ..self.config.clone()
        };
        if self.is_outdated || wanted != self.config {
            self.config = wanted;
            self.is_outdated = false;
            self.surface.configure(&gpu.device, &self.config);
            // Asking a surface that failed to configure for a frame would panic.
            if gpu.is_lost() {
                return false;
            }
        }

        let (frame, is_outdated, failures) = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => (Some(frame), false, 0),
            CurrentSurfaceTexture::Suboptimal(frame) => (Some(frame), true, 0),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => (None, false, 0),
            CurrentSurfaceTexture::Outdated => (None, true, 0),
            CurrentSurfaceTexture::Validation => (None, true, self.failures + 1),
            CurrentSurfaceTexture::Lost => (None, true, u32::MAX),
        };
        self.frame = frame;
        self.is_outdated = is_outdated;
        self.failures = failures;
        self.frame.is_some()
    }

    /// Draws to the frame that was acquired, and presents it.
    pub fn show(
        &mut self,
        window: &Window,
        renderer: &mut Renderer,
        canvas: &mut Canvas,
        post: PostSettings,
        fill: impl FnOnce(&mut Canvas),
    ) -> Option<FrameCost> {
        let frame = self.frame.take()?;
        let cost = renderer.show(canvas, &frame.texture, post, fill);
        window.pre_present_notify();
        renderer.gpu().queue.present(frame);
        Some(cost)
    }
}

/// A weak GPU needs a second frame in flight to keep busy, and Metal stalls without one. Any other
/// answers sooner without.
fn frame_latency(preset: Preset, backend: wgpu::Backend) -> u32 {
    if preset == Preset::High && backend != wgpu::Backend::Metal {
        1
    } else {
        2
    }
}

#[cfg(test)]
mod tests {
    use wgpu::Backend::{Metal, Vulkan};

    use super::*;

    #[test]
    fn only_a_strong_gpu_that_is_not_on_metal_has_one_frame_in_flight() {
        let cases = [
            (Preset::High, Vulkan),
            (Preset::High, Metal),
            (Preset::Low, Vulkan),
        ];
        assert_eq!(
            cases.map(|(preset, backend)| frame_latency(preset, backend)),
            [1, 2, 2]
        );
    }
}
