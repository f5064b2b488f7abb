//! The window itself, and the surface that is drawn to.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use afterglow_shell::{Pointer, WindowRequest, WindowShape};
use glam::UVec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Icon, Window};

use super::fullscreen::FullscreenWatch;
use super::size;
use crate::error::Error;
use crate::platform::native::graphics::{Surface, size_of_window};
use crate::platform::native::system;

/// Some virtual displays report a rate near zero.
const LOWEST_REAL_MILLIHERTZ: u32 = 20_000;
const USUAL_MILLIHERTZ: u32 = 60_000;

pub(super) struct OpenWindow {
    // The surface is dropped first, because it needs the window to outlive it.
    pub surface: Option<Surface>,
    pub window: Arc<Window>,
    pub size: UVec2,
    /// The time between two of the display's pictures.
    pub refresh: Duration,
    pub is_hidden: bool,
    pub fullscreen: FullscreenWatch,
    pointer: Pointer,
    /// The shape that it opened with, unless that is not to be remembered.
    first_shape: Option<WindowShape>,
    shape: WindowShape,
}

impl OpenWindow {
    /// `fixed_size` is in pixels. Without it, the window is as it was left, as far as that fits.
    pub fn new(
        event_loop: &ActiveEventLoop,
        fixed_size: Option<[u32; 2]>,
        left_as: Option<WindowShape>,
    ) -> Result<Self, Error> {
        // Wayland names no monitor as the first.
        let monitor = event_loop
            .primary_monitor()
            .or_else(|| event_loop.available_monitors().next());
        let screen = monitor.map(|monitor| {
            monitor
                .size()
                .to_logical::<u32>(monitor.scale_factor())
                .into()
        });
        let shape = size::fit(left_as, screen);
        let size: Size = match fixed_size {
            Some(pixels) => PhysicalSize::<u32>::from(pixels).into(),
            None => LogicalSize::<u32>::from(shape.size).into(),
        };
        let attributes = Window::default_attributes()
            .with_title("Afterglow")
            .with_inner_size(size)
            .with_maximized(shape.maximised && fixed_size.is_none())
            .with_window_icon(icon());
        let window = event_loop
            .create_window(system::with_app_id(attributes))
            .map_err(Error::graphics)?;
        let mut open = Self {
            surface: None,
            size: size_of_window(&window),
            window: Arc::new(window),
            refresh: Duration::ZERO,
            is_hidden: false,
            fullscreen: FullscreenWatch::default(),
            first_shape: fixed_size.is_none().then_some(shape),
            shape,
            pointer: Pointer::Shown,
        };
        open.read_refresh_rate();
        Ok(open)
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        self.size = UVec2::new(size.width, size.height);
        // A minimised window has no size on Windows.
        if self.size.min_element() == 0 || self.window.fullscreen().is_some() {
            return;
        }
        self.shape.maximised = self.window.is_maximized();
        if !self.shape.maximised {
            self.shape.size = size.to_logical::<u32>(self.window.scale_factor()).into();
        }
    }

    /// Its shape, if the player has changed it.
    pub fn new_shape(&self) -> Option<WindowShape> {
        (self.shape != self.first_shape?).then_some(self.shape)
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
        if self.fullscreen.ask_for(request.fullscreen) {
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

    /// Waits until a frame can be drawn. That may not be possible for now.
    pub fn acquire(&mut self, request: &WindowRequest) -> bool {
        let surface = self.surface.as_mut();
        surface.is_some_and(|surface| surface.acquire(self.size, request))
    }

    pub fn has_swap_chain(&self) -> bool {
        self.surface.as_ref().is_some_and(Surface::has_swap_chain)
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
    let file = Cursor::new(include_bytes!("../../../../../assets/icon-64.png"));
    let mut reader = png::Decoder::new(file).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}
