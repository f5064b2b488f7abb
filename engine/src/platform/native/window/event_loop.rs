//! The main loop.

use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use afterglow_core::Canvas;
use afterglow_core::host::prelude::*;
use afterglow_shell::FrameStats;
use afterglow_shell::input::Event;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use super::limiter;
use super::limiter::FrameLimiter;
use super::open_window::OpenWindow;
use super::program::{Inbox, Program};
use crate::error::Error;
use crate::gpu;
use crate::platform::native::graphics::{Drivers, Picture, Surface};
use crate::platform::native::{devices, system};

/// The time between frames while nothing moves.
const STILL_PERIOD: Duration = Duration::from_millis(500);
/// The wait before asking again for a frame that was not to be had.
const RETRY_PERIOD: Duration = Duration::from_millis(30);
/// A frame that has not come for this long is not waited for by a match that is online.
const OVERDUE: Duration = Duration::from_millis(100);
/// Not every system tells of a change of monitor or of full screen, so it is asked this often.
const CHECK_PERIOD: Duration = Duration::from_secs(1);
/// A GPU that fails this often without a good run of frames between is not coming back.
const MAX_REBUILDS: u32 = 4;

/// Shows a program until it quits. `size` is in pixels.
pub(crate) fn run(size: Option<[u32; 2]>, program: &mut dyn Program) -> Result<(), Error> {
    system::keep_freed_memory();
    // With no display, drivers would print complaints of their own before our message.
    let drivers = if system::may_have_display() {
        Some(Drivers::load_in_background())
    } else {
        None
    };
    let Ok(event_loop) = EventLoop::new() else {
        wait_for(drivers);
        program.closing(None);
        return Err(Error::NoDisplay);
    };
    let (events, from_threads) = mpsc::channel();
    let mut main_loop = MainLoop {
        program,
        inbox: Some(Inbox {
            events,
            waker: event_loop.create_proxy(),
        }),
        from_threads,
        drivers,
        fixed_size: size,
        last_check: Instant::now(),
        open: None,
        canvas: Canvas::blank(),
        limiter: FrameLimiter {
            next: Instant::now(),
        },
        last_frame: Instant::now(),
        is_steady: false,
        has_new_press: false,
        modifiers: ModifiersState::default(),
        rebuilds: 0,
        failure: None,
    };
    event_loop
        .run_app(&mut main_loop)
        .map_err(Error::graphics)?;
    wait_for(main_loop.drivers);
    main_loop.failure.map_or(Ok(()), Err)
}

/// It must come before the process ends, which a driver that is still loading may turn into a crash.
fn wait_for(loading: Option<JoinHandle<Drivers>>) -> Option<Drivers> {
    loading?.join().ok()
}

struct MainLoop<'a> {
    program: &'a mut dyn Program,
    /// The program gets it after the first frame.
    inbox: Option<Inbox>,
    from_threads: Receiver<Event>,
    /// They are taken for the first surface.
    drivers: Option<JoinHandle<Drivers>>,
    /// A size in pixels that holds for this start alone.
    fixed_size: Option<[u32; 2]>,
    last_check: Instant,
    open: Option<OpenWindow>,
    canvas: Canvas,
    limiter: FrameLimiter,
    last_frame: Instant,
    /// Whether the time since the last frame says anything about the GPU.
    is_steady: bool,
    /// Whether anything has been pressed since the last frame.
    has_new_press: bool,
    modifiers: ModifiersState,
    rebuilds: u32,
    failure: Option<Error>,
}

impl MainLoop<'_> {
    /// Builds the surface and the renderer, unless they are there and working.
    fn repair(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let Some(open) = &mut self.open else {
            return Ok(());
        };
        if open
            .surface
            .as_ref()
            .is_some_and(|surface| !surface.is_broken())
        {
            return Ok(());
        }
        // A window can have only one swap chain, so the old one goes first.
        open.surface = None;
        self.is_steady = false;
        self.rebuilds += 1;
        if self.rebuilds > MAX_REBUILDS {
            return Err(Error::graphics("the GPU keeps failing; the log says how"));
        }
        let surface = Surface::open(
            wait_for(self.drivers.take()),
            event_loop.owned_display_handle(),
            open.window.clone(),
            self.program.gpu_choice(),
        )?;
        self.program.gpu_opened(surface.renderer.gpu());
        open.surface = Some(surface);
        Ok(())
    }

    fn take_events_from_threads(&mut self) {
        for event in self.from_threads.try_iter() {
            self.has_new_press |= matches!(event, Event::Press { .. });
            self.program.event(event);
        }
    }

    fn draw(&mut self) {
        self.take_events_from_threads();
        let Some(open) = &mut self.open else {
            return;
        };
        let request = self.program.window_request(open.refresh);
        if !open.acquire(&request) {
            return;
        }
        let Some(surface) = &mut open.surface else {
            return;
        };

        let now = Instant::now();
        let interval = now - self.last_frame;
        self.last_frame = now;
        self.has_new_press = false;
        let has_vsync = request.vsync && surface.has_swap_chain();
        self.limiter
            .frame_began(now, limiter::pace(request.period, has_vsync, open.refresh));
        let fill = |canvas: &mut Canvas| self.program.frame(canvas, interval);
        let Some(cost) = surface.show(&mut self.canvas, request.post, fill) else {
            return;
        };
        if request.screenshot {
            let renderer = &mut surface.renderer;
            let picture = Picture::again(renderer, &mut self.canvas, open.size, request.post);
            self.program.screenshot_taken(picture);
        }

        let was_steady = self.is_steady && !request.is_still;
        self.is_steady = !request.is_still;
        if was_steady && !surface.is_broken() {
            self.rebuilds = 0;
        }
        let budget = if request.vsync {
            request.period.max(open.refresh)
        } else {
            request.period
        };
        self.program.frame_shown(&FrameStats {
            interval: was_steady.then_some(interval),
            budget,
            recording: cost.recording,
            draws: cost.draws,
        });
        if let Some(inbox) = self.inbox.take() {
            log::info!("the first frame is shown");
            self.program.first_frame_shown(inbox);
        }
    }

    fn fail(&mut self, error: Error, event_loop: &ActiveEventLoop) {
        log::error!("{error}");
        self.failure = Some(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for MainLoop<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match OpenWindow::new(event_loop, self.fixed_size, self.program.window_shape()) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.fail(error, event_loop),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else {
            return;
        };
        let preset = self.program.window_request(open.refresh).post.preset;
        let to_canvas = 1.0 / gpu::downscale(preset, open.size) as f32;
        devices::translate(&event, self.modifiers, |event| {
            #[cfg(debug_assertions)]
            open.inject_fault(event);
            self.has_new_press |= matches!(event, Event::Press { .. });
            self.program.event(event.scaled(to_canvas));
        });
        match event {
            WindowEvent::RedrawRequested => {
                if let Some(surface) = &mut open.surface {
                    surface.exposed();
                }
                return self.draw();
            }
            WindowEvent::CloseRequested if self.program.may_close() => return event_loop.exit(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Resized(size) => open.resized(size),
            WindowEvent::Occluded(is_hidden) => open.is_hidden = is_hidden,
            WindowEvent::Focused(has_focus) => {
                open.is_hidden = !has_focus && open.window.is_minimized() == Some(true)
            }
            WindowEvent::DroppedFile(path) => self.program.drop_path(&path),
            WindowEvent::Moved(_) => {}
            _ => return,
        }
        // The window may be on another monitor now, and the time that this took is not the GPU's.
        open.read_refresh_rate();
        self.is_steady = false;
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.take_events_from_threads();
    }

    /// The wait for the swap chain is here, so that presses made during it reach the very next frame.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if event_loop.exiting() {
            return;
        }
        if let Err(error) = self.repair(event_loop) {
            return self.fail(error, event_loop);
        }
        let Some(open) = &mut self.open else {
            return;
        };
        if self.last_check.elapsed() >= CHECK_PERIOD {
            self.last_check = Instant::now();
            open.read_refresh_rate();
            if let Some(is_fullscreen) = open.fullscreen.check(open.window.fullscreen().is_some()) {
                self.program.fullscreen_changed(is_fullscreen);
            }
        }
        let request = self.program.window_request(open.refresh);
        if request.quit {
            return event_loop.exit();
        }
        open.apply(&request);

        // Under vsync an early frame would only wait in the queue, and hold up those after it.
        if self.has_new_press && !(request.vsync && open.has_swap_chain()) {
            self.limiter.hurry(self.last_frame);
        }
        let now = Instant::now();
        let due = if request.is_still {
            self.last_frame + STILL_PERIOD
        } else {
            self.limiter.next
        };
        if now < due {
            return event_loop.set_control_flow(ControlFlow::WaitUntil(due));
        }
        open.is_hidden = request.is_still && open.window.is_minimized().unwrap_or(open.is_hidden);
        let is_ready = !open.is_hidden && open.acquire(&request);
        if is_ready && !open.has_swap_chain() {
            // There was no wait. And a redraw that we asked for would hide one that the system needs.
            self.draw();
            return event_loop.set_control_flow(ControlFlow::WaitUntil(self.limiter.next));
        }
        if is_ready {
            open.window.request_redraw();
        } else {
            self.is_steady = false;
        }
        // Some systems never send a hidden window the redraw that it has asked for.
        if !is_ready || now - self.last_frame > OVERDUE {
            self.program.frame_skipped();
        }
        let wait = if request.is_still {
            STILL_PERIOD
        } else {
            RETRY_PERIOD
        };
        event_loop.set_control_flow(ControlFlow::WaitUntil(now + wait));
    }

    /// After Cmd+Q on macOS the process ends with this call, so all is saved here.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let shape = self.open.as_ref().and_then(OpenWindow::new_shape);
        // The surface must go while the display is still connected.
        self.open = None;
        self.program.closing(shape);
    }
}
