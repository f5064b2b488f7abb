//! The screens stand in a stack, and only the top one runs.

use super::route::{Route, Transition};
use super::router::{self, Opening};
use super::screen::Screen;
use crate::context::Context;
use crate::error::Error;

#[derive(Default)]
pub(crate) struct ScreenStack {
    screens: Vec<Box<dyn Screen>>,
    pending: Option<Pending>,
}

/// A screen that is waiting for its files. The top screen stays up meanwhile.
struct Pending {
    opening: Opening,
    replaces_top: bool,
}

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

    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }

    /// Opens a screen and waits for its files, which only the start of the program may do.
    pub fn push_now(&mut self, context: &mut Context, route: Route) -> Result<(), Error> {
        let mut opening = router::open(context, route);
        let mut screen = loop {
            context.store.disk.flush();
            if let Some(opened) = opening.poll(context) {
                break opened?;
            }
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
            top.enter(context);
        }
        has_changed
    }

    fn open(&mut self, context: &mut Context, route: Route, replaces_top: bool) -> bool {
        self.pending = Some(Pending {
            opening: router::open(context, route),
            replaces_top,
        });
        self.poll(context)
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        let Some(pending) = &mut self.pending else {
            return false;
        };
        let Some(opened) = pending.opening.poll(context) else {
            return false;
        };
        let replaces_top = pending.replaces_top;
        self.pending = None;
        match opened {
            Ok(screen) => {
                if replaces_top {
                    self.pop();
                }
                self.screens.push(screen);
                true
            }
            Err(error) => {
                context.report(&error);
                false
            }
        }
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
