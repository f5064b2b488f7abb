//! The window itself, and the surface that is drawn to.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use afterglow_shell::{Pointer, Preset, WindowRequest};
use glam::UVec2;
use winit::dpi::Size;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Icon, Window};

use crate::error::Error;
use crate::gpu::{Surface, size_of_window};
use crate::platform;

/// Some virtual displays report a rate near zero.
const LOWEST_REAL_MILLIHERTZ: u32 = 20_000;
const USUAL_MILLIHERTZ: u32 = 60_000;

pub(super) struct OpenWindow {
    // These three are dropped in this order, and each needs the next to outlive it.
    pub frame: Option<wgpu::SurfaceTexture>,
    pub surface: Option<Surface>,
    pub window: Arc<Window>,
    pub size: UVec2,
    /// The time between two of the display's pictures.
    pub refresh: Duration,
    pub is_hidden: bool,
    is_fullscreen: bool,
    pointer: Pointer,
}

impl OpenWindow {
    pub fn new(event_loop: &ActiveEventLoop, size: Size) -> Result<Self, Error> {
        let attributes = Window::default_attributes()
            .with_title("Afterglow")
            .with_inner_size(size)
            .with_window_icon(icon());
        let window = event_loop
            .create_window(platform::with_app_id(attributes))
            .map_err(Error::graphics)?;
        let mut open = Self {
            frame: None,
            surface: None,
            size: size_of_window(&window),
            window: Arc::new(window),
            refresh: Duration::ZERO,
            is_hidden: false,
            is_fullscreen: false,
            pointer: Pointer::Shown,
        };
        open.read_refresh_rate();
        Ok(open)
    }

    pub fn read_refresh_rate(&mut self) {
        let reported = self
            .window
            .current_monitor()
            .and_then(|monitor| monitor.refresh_rate_millihertz());
        let millihertz = reported
            .filter(|rate| *rate >= LOWEST_REAL_MILLIHERTZ)
            .unwrap_or(USUAL_MILLIHERTZ);
        self.refresh = Duration::from_secs(1000) / millihertz;
    }

    pub fn apply(&mut self, request: &WindowRequest) {
        if self.is_fullscreen != request.fullscreen {
            self.is_fullscreen = request.fullscreen;
            self.window
                .set_fullscreen(request.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if self.pointer != request.pointer {
            self.pointer = request.pointer;
            self.window
                .set_cursor_visible(request.pointer == Pointer::Shown);
            let grab = if request.pointer == Pointer::Confined {
                CursorGrabMode::Confined
            } else {
                CursorGrabMode::None
            };
            self.window.set_cursor_grab(grab).ok();
        }
    }

    /// Gets the next frame from the swap chain, unless it has one already.
    pub fn acquire(&mut self, request: &WindowRequest) {
        // A weak GPU needs a second frame in flight to keep busy. A strong one answers sooner without.
        let latency = if request.post.preset == Preset::High {
            1
        } else {
            2
        };
        if self.frame.is_none()
            && let Some(surface) = &mut self.surface
        {
            self.frame = surface.acquire(self.size, request.vsync, latency);
        }
    }

    /// In a debug build, two keys cause the faults that a test cannot cause from outside.
    #[cfg(debug_assertions)]
    pub fn inject_fault(&self, event: afterglow_shell::input::Event) {
        use afterglow_shell::input::Event;
        assert!(
            event != Event::key("F10", true),
            "F10 was pressed in a debug build"
        );
        if event == Event::key("F9", true)
            && let Some(surface) = &self.surface
        {
            surface.renderer.gpu().device.destroy();
        }
    }
}

fn icon() -> Option<Icon> {
    let file = Cursor::new(include_bytes!("../../../assets/icon-64.png"));
    let mut reader = png::Decoder::new(file).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}
