//! What a window shows.

use std::path::Path;
use std::sync::mpsc::Sender;
use std::time::Duration;

use afterglow_core::Canvas;
use afterglow_shell::input::Event;
use afterglow_shell::{FrameStats, GpuChoice, WindowRequest, WindowShape};
use winit::event_loop::EventLoopProxy;

use crate::error::Error;
use crate::gpu::Gpu;
use crate::platform::native::graphics::Picture;

pub(crate) trait Program {
    fn gpu_choice(&self) -> GpuChoice {
        GpuChoice::System
    }

    /// The window as it was last left.
    fn window_shape(&self) -> Option<WindowShape> {
        None
    }

    /// The system has taken the window into full screen, or out of it.
    fn fullscreen_changed(&mut self, _is_fullscreen: bool) {}

    /// The player has asked to close the window. It returns whether that may be done now.
    fn may_close(&mut self) -> bool {
        true
    }

    /// A file has been dropped on the window.
    fn drop_path(&mut self, _path: &Path) {}

    /// A frame is due, and the window cannot take one.
    fn frame_skipped(&mut self) {}

    /// The last chance to save, with the window's shape if the player has changed it.
    fn closing(&mut self, _shape: Option<WindowShape>) {}

    /// The GPU has been opened: for the first time, or again after a loss.
    fn gpu_opened(&mut self, gpu: &Gpu);

    /// The time to start whatever would have delayed the first frame.
    fn first_frame_shown(&mut self, _inbox: Inbox) {}

    fn event(&mut self, event: Event);

    /// `refresh` is the time between two of the display's pictures.
    fn window_request(&self, refresh: Duration) -> WindowRequest;

    fn frame(&mut self, canvas: &mut Canvas, interval: Duration);

    fn frame_shown(&mut self, frame: &FrameStats);

    fn screenshot_taken(&mut self, _picture: Result<Picture, Error>) {}
}

/// Lets another thread hand in events.
#[derive(Clone)]
pub(crate) struct Inbox {
    pub(super) events: Sender<Event>,
    pub(super) waker: EventLoopProxy<()>,
}

impl Inbox {
    pub fn send(&self, event: Event) {
        self.events.send(event).ok();
        self.waker.send_event(()).ok();
    }
}
