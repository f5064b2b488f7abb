//! Undo and redo, for editors and for practice.

use std::collections::VecDeque;
use std::sync::Arc;

/// The steps that can be taken back.
const DEPTH: usize = 500;

/// The states that something has been in. Its clones share them until one changes, so a game that
/// holds one stays cheap to clone.
#[derive(Clone, Debug)]
pub struct UndoHistory<T> {
    states: Arc<VecDeque<T>>,
    present: usize,
}

impl<T: Clone> UndoHistory<T> {
    /// A history with nothing to undo.
    pub fn new(start: T) -> Self {
        let mut states = VecDeque::with_capacity(DEPTH + 1);
        states.push_back(start);
        Self {
            states: Arc::new(states),
            present: 0,
        }
    }

    /// Forgets everything, and starts from this state.
    pub fn reset(&mut self, start: T) {
        let states = Arc::make_mut(&mut self.states);
        states.clear();
        states.push_back(start);
        self.present = 0;
    }

    /// The state that was last recorded or gone back to.
    pub fn present(&self) -> &T {
        &self.states[self.present]
    }

    /// Adds a state, in place of any that could have been redone.
    pub fn record(&mut self, state: T) {
        let states = Arc::make_mut(&mut self.states);
        states.truncate(self.present + 1);
        if states.len() > DEPTH {
            states.pop_front();
        }
        self.present = states.len();
        states.push_back(state);
    }

    /// Moves back or forward, if there is a state there.
    pub fn go(&mut self, steps: isize) -> Option<&T> {
        let index = self.present.checked_add_signed(steps)?;
        self.states.get(index).inspect(|_| self.present = index)
    }
}
