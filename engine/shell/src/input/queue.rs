//! Presses and releases, let through to the game in order and never two of a kind in a tick.

use std::collections::VecDeque;

use afterglow_core::host::prelude::*;
use afterglow_core::{Action, Input};

#[derive(Debug)]
pub(super) struct ActionQueue {
    /// Each is an action, and whether it goes down.
    waiting: VecDeque<(Action, bool)>,
    /// What the game last saw.
    delivered: Input,
    /// What the game will see once nothing is waiting.
    latest: Input,
}

impl Default for ActionQueue {
    fn default() -> Self {
        Self {
            // This is room for the longest drag, so that play allocates nothing.
            waiting: VecDeque::with_capacity(128),
            delivered: Input::default(),
            latest: Input::default(),
        }
    }
}

impl ActionQueue {
    /// Presses an action, even if something else holds it already.
    pub fn press(&mut self, action: Action) {
        self.set(action, false);
        self.set(action, true);
    }

    pub fn tap(&mut self, action: Action) {
        self.press(action);
        self.set(action, false);
    }

    pub fn set(&mut self, action: Action, down: bool) {
        if self.latest.held(action) != down {
            self.latest = self.latest.with(action, down);
            self.waiting.push_back((action, down));
        }
    }

    pub fn forget_waiting(&mut self) {
        self.waiting.clear();
        self.latest = self.delivered;
    }

    /// The input for the next tick.
    pub fn next_input(&mut self) -> Input {
        let before = self.delivered;
        let mut last_pressed = None;
        while let Some(&(action, down)) = self.waiting.front() {
            let has_changed = self.delivered.held(action) != before.held(action);
            // A tick applies its presses in the actions' order, whichever came first.
            let would_overtake = down && last_pressed > Some(action.order());
            if has_changed || would_overtake {
                break;
            }
            self.waiting.pop_front();
            self.delivered = self.delivered.with(action, down);
            if down {
                last_pressed = Some(action.order());
            }
        }
        self.delivered
    }
}
