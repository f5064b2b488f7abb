//! Presses and releases, let through to the game in order and never two of a kind in a tick.

use afterglow_core::host::prelude::*;
use std::collections::VecDeque;

use afterglow_core::{Action, Input};

#[derive(Debug)]
pub(super) struct Queue {
    waiting: VecDeque<(Action, bool)>,
    /// What the game last saw.
    delivered: Input,
    /// What it will see once nothing is waiting.
    latest: Input,
}

impl Queue {
    pub fn new() -> Self {
        Self {
            waiting: VecDeque::with_capacity(128),
            delivered: Input::default(),
            latest: Input::default(),
        }
    }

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

    pub fn next(&mut self) -> Input {
        let (before, mut last_pressed) = (self.delivered, None);
        while let Some(&(action, down)) = self.waiting.front() {
            let repeats = self.delivered.held(action) != before.held(action);
            // A tick applies its presses in the actions' order, whichever came first.
            let overtakes = down && last_pressed > Some(action.order());
            if repeats || overtakes {
                break;
            }
            self.waiting.pop_front();
            self.delivered = self.delivered.with(action, down);
            last_pressed = if down {
                Some(action.order())
            } else {
                last_pressed
            };
        }
        self.delivered
    }
}
