//! The screens stand in a stack, and only the top one runs.

use super::opening::{Opening, Progress};
use super::route::{Route, Transition};
use super::router;
use super::screen::Screen;
use crate::context::Context;
use crate::error::Error;
use crate::input::MenuOwner;
use crate::store::ReplayName;

#[derive(Default)]
pub(crate) struct ScreenStack {
    screens: Vec<Box<dyn Screen>>,
    pending: Option<Pending>,
}

/// A screen that is waiting for its files. The top screen stays up meanwhile.
struct Pending {
    opening: Opening,
    replaces_top: bool,
    /// The replay of the run that is being continued, if one is.
    continued: Option<ReplayName>,
    /// The share of the work that is done, where that is known.
    share: Option<f32>,
    /// The word over the bar.
    title: &'static str,
    since: f32,
}

/// A wait of this many seconds is long enough to be noticed.
const NOTICEABLE_SECONDS: f32 = 0.3;

impl ScreenStack {
    pub fn top(&self) -> Option<&dyn Screen> {
        self.screens.last().map(Box::as_ref)
    }

    pub fn top_mut(&mut self) -> Option<&mut Box<dyn Screen>> {
        self.screens.last_mut()
    }

    pub fn top_down(&self) -> impl Iterator<Item = &dyn Screen> {
        self.screens.iter().rev().map(Box::as_ref)
    }

    /// From the top down, so the first is the one that counts.
    pub fn menu_owners(&mut self) -> impl Iterator<Item = &mut MenuOwner> {
        self.screens
            .iter_mut()
            .rev()
            .filter_map(|screen| screen.menu_owner())
    }

    pub fn keep_up(&mut self, context: &mut Context) {
        for screen in &mut self.screens {
            screen.keep_up(context);
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }

    /// Whether a screen has been opening for a while, and if so what share of the work is done.
    pub fn long_wait(&self, time: f32) -> Option<(&'static str, Option<f32>)> {
        let pending = self.pending.as_ref()?;
        (time - pending.since > NOTICEABLE_SECONDS).then_some((pending.title, pending.share))
    }

    pub fn stop_waiting(&mut self) {
        self.pending = None;
    }

    /// Opens a screen and waits for its files, which only the start of the program may do.
    pub fn push_now(&mut self, context: &mut Context, route: Route) -> Result<(), Error> {
        let mut opening = router::open(context, route)?;
        let mut screen = loop {
            if let Progress::Open(screen) = opening.advance(context)? {
                break screen;
            }
            context.store.disk.flush();
        };
        screen.enter(context);
        self.screens.push(screen);
        Ok(())
    }

    /// Follows a transition as far as it can in this frame. It returns whether the top has changed.
    pub fn follow(&mut self, context: &mut Context, transition: Transition) -> bool {
        let has_changed = match transition {
            Transition::Stay => self.poll(context),
            Transition::Push(route) => self.open(context, route, false),
            Transition::Replace(route) => self.open(context, route, true),
            Transition::Forward(route) => {
                self.pop();
                self.open(context, route, false);
                true
            }
            Transition::Pop => {
                self.pop();
                true
            }
            Transition::Quit => {
                self.close_all();
                true
            }
        };
        if has_changed && let Some(top) = self.screens.last_mut() {
            log::info!("{} is up", top.name());
            context.store.check_replays();
            top.enter(context);
        }
        has_changed
    }

    fn open(&mut self, context: &mut Context, route: Route, replaces_top: bool) -> bool {
        let continued = match &route {
            Route::Continue(run) | Route::ComeBack(run) => Some(run.replay.clone()),
            _ => None,
        };
        let title = match route {
            Route::Review(..) | Route::ReviewOf(..) => "REVIEWING",
            _ => "LOADING",
        };
        match router::open(context, route) {
            Ok(opening) => {
                self.pending = Some(Pending {
                    opening,
                    replaces_top,
                    continued,
                    share: None,
                    title,
                    since: context.time,
                })
            }
            Err(error) => context.report(&error),
        }
        self.poll(context)
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        let Some(mut pending) = self.pending.take() else {
            return false;
        };
        match pending.opening.advance(context) {
            Ok(Progress::Open(screen)) => {
                if pending.replaces_top
                    && let Some(mut old) = self.screens.pop()
                {
                    old.replaced(context);
                    old.close();
                }
                self.screens.push(screen);
                return true;
            }
            Ok(Progress::Working(share)) => self.pending = Some(Pending { share, ..pending }),
            Err(error) => {
                context.report(&error);
                if let (Error::File { .. }, Some(replay)) = (error, pending.continued) {
                    context
                        .store
                        .change_state(move |state| state.withdraw(&replay));
                }
                context.store.check_replays();
            }
        }
        false
    }

    fn pop(&mut self) {
        self.pending = None;
        if let Some(mut screen) = self.screens.pop() {
            screen.close();
        }
    }

    pub fn close_all(&mut self) {
        while !self.screens.is_empty() {
            self.pop();
        }
    }
}
