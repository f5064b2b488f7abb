//! A window's swap chain, through resizes and losses.

use std::sync::Arc;

use afterglow_shell::GpuChoice;
use glam::{UVec2, uvec2};
use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceConfiguration};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::error::Error;
use crate::gpu::{Gpu, Renderer};

/// The modes that do not wait for the display, the quickest first.
const UNSYNCED_MODES: [PresentMode; 2] = [PresentMode::Immediate, PresentMode::Mailbox];
const MAX_FAILURES: u32 = 5;

pub(crate) struct Surface {
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    window: Arc<Window>,
    config: SurfaceConfiguration,
    unsynced_mode: PresentMode,
    is_outdated: bool,
    /// Frames in a row that could not be had for no good reason.
    failures: u32,
}

impl Surface {
    pub fn open(
        display: OwnedDisplayHandle,
        window: Arc<Window>,
        choice: GpuChoice,
    ) -> Result<Self, Error> {
        // Without the display handle GL finds no adapter.
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        let surface = instance
            .create_surface(window.clone())
            .map_err(|_| Error::NoAdapter("none can draw to a window".into()))?;
        let (gpu, config) = Gpu::open(&instance, choice, |gpu| {
            let config = gpu
                .surface_config(&surface, size_of_window(&window))
                .ok_or("it cannot draw to this window")?;
            surface.configure(&gpu.device, &config);
            if gpu.is_lost() {
                return Err("it refused the window".into());
            }
            Ok((gpu, config))
        })?;
        let offered = surface.get_capabilities(&gpu.adapter).present_modes;
        let unsynced_mode = UNSYNCED_MODES
            .into_iter()
            .find(|mode| offered.contains(mode));
        Ok(Self {
            renderer: Renderer::new(gpu, config.format),
            surface,
            window,
            config,
            unsynced_mode: unsynced_mode.unwrap_or(PresentMode::Fifo),
            is_outdated: false,
            failures: 0,
        })
    }

    /// Whether only a new surface and device will draw again.
    pub fn is_broken(&self) -> bool {
        self.renderer.gpu().is_lost() || self.failures > MAX_FAILURES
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
        if window.min_element() == 0 || self.is_broken() {
            return None;
        }
        let gpu = self.renderer.gpu();
        let size = gpu.clamp(window);
        let wanted = SurfaceConfiguration {
            width: size.x,
            height: size.y,
            present_mode: if vsync {
                PresentMode::Fifo
            } else {
                self.unsynced_mode
            },
            desired_maximum_frame_latency: latency,
            ..self.config.clone()
        };
        if self.is_outdated || wanted != self.config {
            self.config = wanted;
            self.is_outdated = false;
            self.surface.configure(&gpu.device, &self.config);
            // Asking a surface that failed to configure for a frame would panic.
            if gpu.is_lost() {
                return None;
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
        self.is_outdated = is_outdated;
        self.failures = failures;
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
