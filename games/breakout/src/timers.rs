//! Explosives that are about to go off, and bricks that are about to heal.

use afterglow_core::{Fingerprint, TICK_RATE, ticks};
use serde::Serialize;

use crate::wall::MAX_CELLS;

/// The time from one explosion of a chain to the next.
const FUSE_TICKS: u32 = ticks(125);
const HEALING_TICKS: u32 = 4 * TICK_RATE;

/// A cell, and the tick at which something happens to it.
#[derive(Clone, Copy, Debug, Serialize)]
struct Timer {
    cell: u8,
    due: u32,
}

/// Each list is in the order that its timers run out.
#[derive(Clone, Debug, Serialize)]
pub struct BrickTimers {
    fuses: Vec<Timer>,
    healing: Vec<Timer>,
}

impl Default for BrickTimers {
    fn default() -> Self {
        Self {
            fuses: Vec::with_capacity(MAX_CELLS),
            healing: Vec::with_capacity(MAX_CELLS),
        }
    }
}

impl BrickTimers {
    pub fn is_lit(&self, cell: usize) -> bool {
        self.fuses.iter().any(|fuse| usize::from(fuse.cell) == cell)
    }

    pub fn light_fuse(&mut self, cell: usize, tick: u32) {
        if !self.is_lit(cell) {
            self.fuses.push(Timer {
                cell: cell as u8,
                due: tick + FUSE_TICKS,
            });
        }
    }

    /// A brick that is healing already starts again.
    pub fn start_healing(&mut self, cell: usize, tick: u32) {
        self.healing.retain(|timer| usize::from(timer.cell) != cell);
        self.healing.push(Timer {
            cell: cell as u8,
            due: tick + HEALING_TICKS,
        });
    }

    pub fn take_due_fuse(&mut self, tick: u32) -> Option<usize> {
        take_due(&mut self.fuses, tick)
    }

    pub fn take_due_healing(&mut self, tick: u32) -> Option<usize> {
        take_due(&mut self.healing, tick)
    }

    pub fn clear(&mut self) {
        self.fuses.clear();
        self.healing.clear();
    }

    pub fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(&self.fuses);
        fingerprint.add(&self.healing);
    }
}

fn take_due(timers: &mut Vec<Timer>, tick: u32) -> Option<usize> {
    if timers.first()?.due > tick {
        return None;
    }
    Some(timers.remove(0).cell.into())
}
