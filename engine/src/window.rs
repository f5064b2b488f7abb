//! The window and its loop: wait for a frame, read the devices, let the program draw, present.

use afterglow_core::host::prelude::*;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use afterglow_core::Canvas;
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{CursorGrabMode, Fullscreen, Icon, Window, WindowId};

use crate::clock::Limiter;
use crate::devices::{self, Event};
use crate::gpu::{Gpu, Picture, PostSettings, Surface, size_of_window};
use crate::{Error, Preset};

/// What a window shows.
pub(crate) trait Program {
    /// The GPU has been opened: for the first time, or again after a loss.
    fn opened(&mut self, gpu: &Gpu);
    fn event(&mut self, event: Event);
    /// `refresh` is the time between two of the display's pictures.
    fn wants(&self, refresh: Duration) -> WindowRequest;
    fn frame(&mut self, canvas: &mut Canvas, interval: Duration);
    fn shown(&mut self, frame: FrameStats);
}

/// How the program would have the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WindowRequest {
    pub finish: PostSettings,
    pub vsync: bool,
    /// The least time between frames.
    pub period: Duration,
    /// Nothing moves, so until the next event a frame now and then will do.
    pub still: bool,
    pub fullscreen: bool,
    pub pointer: Pointer,
    pub screenshot: bool,
    pub quit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pointer {
    Shown,
    Hidden,
    /// Hidden, and kept inside the window where the platform allows.
    Confined,
}

/// A frame that has been handed to the display.
pub(crate) struct FrameStats {
    /// Since the frame before. `None` after a resize, a rest or anything else that is not the GPU's doing.
    pub interval: Option<Duration>,
    /// The time that this frame was allowed.
    pub budget: Duration,
    /// To fill the canvas and upload it.
    pub recording: Duration,
    pub draws: u32,
    pub screenshot: Option<Result<Picture, Error>>,
}

/// Lets another thread hand in events.
pub(crate) struct Inbox(mpsc::Sender<Event>, EventLoopProxy<()>);

impl Inbox {
    pub fn send(&self, event: Event) {
        self.0.send(event).ok();
        self.1.send_event(()).ok();
    }
}

const STILL_PERIOD: Duration = Duration::from_millis(500);
/// The wait before asking again for a frame that was not to be had.
const RETRY: Duration = Duration::from_millis(30);
/// A GPU that fails this often without a good run of frames between is not coming back.
const MOST_REBUILDS: u32 = 4;

/// Shows a program until it quits. `started` is called after the first frame, so as not to delay it.
pub(crate) fn run<P: Program>(
    size: Option<[u32; 2]>,
    program: &mut P,
    started: impl FnOnce(&mut P, Inbox),
) -> Result<(), Error> {
    let event_loop = EventLoop::new().map_err(|_| Error::NoDisplay)?;
    let (sender, mail) = mpsc::channel();
    let inbox = Inbox(sender, event_loop.create_proxy());
    let mut shell = Shell {
        program,
        started: Some(Box::new(|program| started(program, inbox))),
        first_size: size.map_or(LogicalSize::new(1280, 720).into(), |size| {
            PhysicalSize::<u32>::from(size).into()
        }),
        mail,
        open: None,
        canvas: Canvas::blank(),
        limiter: Limiter {
            next: Instant::now(),
        },
        last_frame: Instant::now(),
        steady: false,
        rebuilds: 0,
        failure: None,
    };
    event_loop.run_app(&mut shell).map_err(Error::graphics)?;
    shell.failure.map_or(Ok(()), Err)
}

fn icon() -> Option<Icon> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(include_bytes!(
        "../../assets/icon-64.png"
    )))
    .read_info()
    .ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}

type Callback<'a, P> = Box<dyn FnOnce(&mut P) + 'a>;

struct Shell<'a, P> {
    program: &'a mut P,
    started: Option<Callback<'a, P>>,
    first_size: Size,
    mail: mpsc::Receiver<Event>,
    open: Option<Open>,
    canvas: Canvas,
    limiter: Limiter,
    last_frame: Instant,
    /// Whether the time since the last frame says anything about the GPU.
    steady: bool,
    rebuilds: u32,
    failure: Option<Error>,
}

struct Open {
    frame: Option<wgpu::SurfaceTexture>,
    surface: Option<Surface>,
    window: Arc<Window>,
    size: UVec2,
    refresh: Duration,
    hidden: bool,
    fullscreen: bool,
    pointer: Pointer,
}

impl Open {
    fn note_monitor(&mut self) {
        let millihertz = self
            .window
            .current_monitor()
            .and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh =
            Duration::from_secs(1000) / millihertz.filter(|rate| *rate >= 20_000).unwrap_or(60_000);
    }

    /// In a debug build, two keys cause the faults that a test cannot cause from outside.
    #[cfg(debug_assertions)]
    fn sabotage(&self, event: Event) {
        assert!(
            event != Event::key("F10", true),
            "F10 was pressed in a debug build"
        );
        if let Some(surface) = self
            .surface
            .as_ref()
            .filter(|_| event == Event::key("F9", true))
        {
            surface.renderer.gpu().device.destroy();
        }
    }

    fn grant(&mut self, wants: &WindowRequest) {
        if std::mem::replace(&mut self.fullscreen, wants.fullscreen) != wants.fullscreen {
            self.window
                .set_fullscreen(wants.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if std::mem::replace(&mut self.pointer, wants.pointer) != wants.pointer {
            self.window
                .set_cursor_visible(wants.pointer == Pointer::Shown);
            let grab = if wants.pointer == Pointer::Confined {
                CursorGrabMode::Confined
            } else {
                CursorGrabMode::None
            };
            self.window.set_cursor_grab(grab).ok();
        }
    }

    fn acquire(&mut self, wants: &WindowRequest) {
        // A weak GPU needs a second frame in flight to keep busy. A strong one answers sooner without.
        let latency = if wants.finish.preset == Preset::High {
            1
        } else {
            2
        };
        if let (None, Some(surface)) = (&self.frame, &mut self.surface) {
            self.frame = surface.acquire(self.size, wants.vsync, latency);
        }
    }
}

impl<P: Program> Shell<'_, P> {
    /// Builds the surface and the renderer, unless they are there and sound.
    fn repair(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let Some(open) = self
            .open
            .as_mut()
            .filter(|open| open.surface.as_ref().is_none_or(Surface::is_broken))
        else {
            return Ok(());
        };
        // A window can have only one swap chain, so the old one goes first.
        (open.frame, open.surface, self.steady) = (None, None, false);
        self.rebuilds += 1;
        if self.rebuilds > MOST_REBUILDS {
            return Err(Error::graphics("the GPU keeps failing; the log says how"));
        }
        let surface = open.surface.insert(Surface::open(
            event_loop.owned_display_handle(),
            open.window.clone(),
        )?);
        self.program.opened(surface.renderer.gpu());
        Ok(())
    }

    fn read_mail(&mut self) {
        self.mail
            .try_iter()
            .for_each(|event| self.program.event(event));
    }

    fn draw(&mut self) {
        self.read_mail();
        let Some(open) = &mut self.open else { return };
        let wants = self.program.wants(open.refresh);
        open.acquire(&wants);
        let (Some(frame), Some(surface)) = (open.frame.take(), &mut open.surface) else {
            return;
        };

        let (now, size, finish) = (Instant::now(), surface.size(), wants.finish);
        let interval = now - std::mem::replace(&mut self.last_frame, now);
        self.limiter.frame_began(now, wants.period);
        let (recording, draws) =
            surface
                .renderer
                .show(&mut self.canvas, &frame.texture, finish, |canvas| {
                    self.program.frame(canvas, interval)
                });
        surface.present(frame);

        let screenshot = wants
            .screenshot
            .then(|| Picture::again(&mut surface.renderer, &mut self.canvas, size, finish));
        let interval =
            (std::mem::replace(&mut self.steady, !wants.still) && !wants.still).then_some(interval);
        self.rebuilds = if interval.is_some() && !surface.is_broken() {
            0
        } else {
            self.rebuilds
        };
        let budget = if wants.vsync {
            wants.period.max(open.refresh)
        } else {
            wants.period
        };
        self.program.shown(FrameStats {
            interval,
            budget,
            recording,
            draws,
            screenshot,
        });
        if let Some(started) = self.started.take() {
            log::info!("the first frame is shown");
            started(self.program);
        }
    }

    fn stop_on(&mut self, result: Result<(), Error>, event_loop: &ActiveEventLoop) {
        if let Err(error) = result {
            log::error!("{error}");
            self.failure = Some(error);
            event_loop.exit();
        }
    }
}

impl<P: Program> ApplicationHandler for Shell<'_, P> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_some() {
            return;
        }
        let attributes = Window::default_attributes()
            .with_title("Afterglow")
            .with_inner_size(self.first_size)
            .with_window_icon(icon());
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes,
            "afterglow",
            "afterglow",
        );
        let opened = event_loop
            .create_window(attributes)
            .map_err(Error::graphics)
            .map(|window| {
                let (size, window) = (size_of_window(&window), Arc::new(window));
                let open = Open {
                    frame: None,
                    surface: None,
                    window,
                    size,
                    refresh: Duration::ZERO,
                    hidden: false,
                    fullscreen: false,
                    pointer: Pointer::Shown,
                };
                self.open.insert(open).note_monitor();
            });
        self.stop_on(opened, event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        let downscale = self.program.wants(open.refresh).finish.downscale(open.size) as f32;
        devices::translate(&event, |event| {
            #[cfg(debug_assertions)]
            open.sabotage(event);
            self.program.event(event.scaled(1.0 / downscale));
        });
        match event {
            WindowEvent::RedrawRequested => return self.draw(),
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(size) => open.size = UVec2::new(size.width, size.height),
            WindowEvent::Occluded(hidden) => open.hidden = hidden,
            WindowEvent::Moved(_) => {}
            WindowEvent::Focused(focused) => {
                open.hidden = !focused && open.window.is_minimized() == Some(true)
            }
            _ => return,
        }
        open.note_monitor();
        self.steady = false;
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.read_mail();
    }

    /// The wait for the swap chain comes here, so that presses made during it reach the very next frame.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if event_loop.exiting() {
            return;
        }
        let repaired = self.repair(event_loop);
        self.stop_on(repaired, event_loop);
        let Some(open) = &mut self.open else { return };
        let (wants, now) = (self.program.wants(open.refresh), Instant::now());
        if wants.quit {
            return event_loop.exit();
        }
        open.grant(&wants);

        let mut next = if wants.still {
            self.last_frame + STILL_PERIOD
        } else {
            self.limiter.next
        };
        if now >= next {
            open.hidden = wants.still && open.window.is_minimized().unwrap_or(open.hidden);
            if !open.hidden {
                open.acquire(&wants);
            }
            match open.frame {
                Some(_) => open.window.request_redraw(),
                None => self.steady = false,
            }
            next = now + if wants.still { STILL_PERIOD } else { RETRY };
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(next));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still connected.
        self.open = None;
    }
}
