//! Undo and redo.

use std::collections::VecDeque;
use std::sync::Arc;

use afterglow_well::Well;

/// Pieces that can be taken back.
const DEPTH: usize = 500;

/// The well as each piece appeared. It is shared until written to, so a game stays cheap to clone.
#[derive(Clone, Debug)]
pub struct UndoHistory {
    positions: Arc<VecDeque<Well>>,
    present: usize,
}

impl UndoHistory {
    pub fn new(start: &Well) -> Self {
        let mut positions = VecDeque::with_capacity(DEPTH + 1);
        positions.push_back(start.clone());
        Self {
            positions: Arc::new(positions),
            present: 0,
        }
    }

    /// Adds a position, in place of any that could have been redone.
    pub fn record(&mut self, well: &Well) {
        let positions = Arc::make_mut(&mut self.positions);
        positions.truncate(self.present + 1);
        if positions.len() > DEPTH {
            positions.pop_front();
        }
        self.present = positions.len();
        positions.push_back(well.clone());
    }

    /// Moves back or forward, if there is a position there.
    pub fn go(&mut self, steps: isize) -> Option<&Well> {
        let index = self.present.checked_add_signed(steps)?;
        self.positions.get(index).inspect(|_| self.present = index)
    }
}
