//! A window's swap chain, through resizes and losses.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::{Gpu, Renderer};
use crate::Error;

pub(crate) struct Surface {
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    window: Arc<Window>,
    config: wgpu::SurfaceConfiguration,
    /// The mode that waits least for the display.
    unsynced: PresentMode,
    outdated: bool,
    /// Frames in a row that could not be had for no good reason.
    failures: u32,
}

impl Surface {
    pub fn open(display: OwnedDisplayHandle, window: Arc<Window>) -> Result<Self, Error> {
        // Without the display handle GL finds no adapter.
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        let surface = instance
            .create_surface(window.clone())
            .map_err(|_| Error::NoAdapter("none can draw to a window".into()))?;
        let (gpu, config, unsynced) = Gpu::open(&instance, |gpu| {
            let offered = surface.get_capabilities(&gpu.adapter);
            let size = gpu.clamp(size_of_window(&window));
            let format = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm]
                .into_iter()
                .find(|format| offered.formats.contains(format));
            let (format, config) = format
                .zip(surface.get_default_config(&gpu.adapter, size.x, size.y))
                .ok_or("it cannot draw to this window")?;
            let config = wgpu::SurfaceConfiguration {
                format,
                present_mode: PresentMode::Fifo,
                ..config
            };
            surface.configure(&gpu.device, &config);
            let unsynced = [PresentMode::Immediate, PresentMode::Mailbox]
                .into_iter()
                .find(|mode| offered.present_modes.contains(mode));
            if gpu.is_lost() {
                Err("it refused the window".into())
            } else {
                Ok((gpu, config, unsynced.unwrap_or(PresentMode::Fifo)))
            }
        })?;
        Ok(Self {
            renderer: Renderer::new(gpu, config.format),
            surface,
            window,
            config,
            unsynced,
            outdated: false,
            failures: 0,
        })
    }

    /// Whether only a new surface and device will draw again.
    pub fn is_broken(&self) -> bool {
        self.renderer.gpu().is_lost() || self.failures > 5
    }

    pub fn size(&self) -> UVec2 {
        uvec2(self.config.width, self.config.height)
    }

    /// Waits for a frame to draw to, with at most `latency` others queued. There may be none for now.
    pub fn acquire(
        &mut self,
        window: UVec2,
        vsync: bool,
        latency: u32,
    ) -> Option<wgpu::SurfaceTexture> {
        let gpu = self.renderer.gpu();
        if window.min_element() == 0 || self.is_broken() {
            return None;
        }
        let (size, mode) = (
            gpu.clamp(window),
            if vsync {
                PresentMode::Fifo
            } else {
                self.unsynced
            },
        );
        if self.outdated
            || (size, mode, latency)
                != (
                    self.size(),
                    self.config.present_mode,
                    self.config.desired_maximum_frame_latency,
                )
        {
            let config = &mut self.config;
            (
                config.width,
                config.height,
                config.present_mode,
                config.desired_maximum_frame_latency,
            ) = (size.x, size.y, mode, latency);
            self.surface.configure(&gpu.device, config);
            self.outdated = false;
            // Asking a surface that failed to configure for a frame would panic.
            if gpu.is_lost() {
                return None;
            }
        }
        let (frame, outdated, failures) = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => (Some(frame), false, 0),
            CurrentSurfaceTexture::Suboptimal(frame) => (Some(frame), true, 0),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => (None, false, 0),
            CurrentSurfaceTexture::Outdated => (None, true, 0),
            CurrentSurfaceTexture::Validation => (None, true, self.failures + 1),
            CurrentSurfaceTexture::Lost => (None, true, u32::MAX),
        };
        (self.outdated, self.failures) = (outdated, failures);
        frame
    }

    pub fn present(&self, frame: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        self.renderer.gpu().queue.present(frame);
    }
}

pub(crate) fn size_of_window(window: &Window) -> UVec2 {
    uvec2(window.inner_size().width, window.inner_size().height)
}
