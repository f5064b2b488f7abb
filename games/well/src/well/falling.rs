//! The piece in play, with its fall timer and its lock timer.

use serde::Serialize;

use crate::rules::Locking;
use crate::{Field, Piece, Pose, Spin};

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Falling {
    pub pose: Pose,
    /// The piece whose colour it wears.
    pub color: Piece,
    /// What locking here and now would be.
    pub spin: Spin,
    /// Shifts and turns pressed, for finesse.
    pub presses: u32,
    pub flipped: bool,
    /// Time toward the next row, in the units of the rules' fall times.
    fall: u32,
    /// Whether a turn lifted it in this tick.
    lifted: bool,
    lowest_row: i8,
    /// Whether it has met the ground since its lowest row. Until then moves are free.
    touched: bool,
    restarts_used: u8,
    /// Ticks on the ground since the lock timer last started.
    pub resting: u32,
}

impl Falling {
    pub fn new(field: &Field, pose: Pose, color: Piece) -> Self {
        Self {
            pose,
            color,
            spin: Spin::None,
            presses: 0,
            flipped: false,
            fall: 0,
            lifted: false,
            lowest_row: field.rules.lowest_row(pose),
            touched: field.drop_distance(pose) == 0,
            restarts_used: 0,
            resting: 0,
        }
    }

    pub fn is_grounded(&self, field: &Field) -> bool {
        field.drop_distance(self.pose) == 0
    }

    fn is_spent(&self, field: &Field) -> bool {
        matches!(field.rules.locking, Locking::Delayed { restarts, .. } if self.restarts_used >= restarts)
    }

    /// Returns whether there was room.
    pub fn turn(&mut self, field: &Field, quarters: u8, limited: bool) -> bool {
        self.presses += 1;
        self.flipped |= quarters == 2;
        // A spent piece that could still kick upward might never land again.
        let may_rise = !(limited && self.is_spent(field));
        let Some((pose, spin)) = field.turn(self.pose, quarters, may_rise) else {
            return false;
        };
        if pose.y > self.pose.y {
            // Time that had built up toward the next row would undo the kick at once.
            self.fall = 0;
            self.lifted = true;
            self.touched = true;
        }
        self.steer(field, pose, spin);
        true
    }

    /// Returns the columns moved.
    pub fn slide(&mut self, field: &Field, direction: i8, most: u8) -> i8 {
        let pose = field.slide(self.pose, direction, most);
        let columns = pose.x - self.pose.x;
        if columns != 0 {
            self.steer(field, pose, Spin::None);
        }
        columns
    }

    fn steer(&mut self, field: &Field, pose: Pose, spin: Spin) {
        if self.touched {
            self.restarts_used = self.restarts_used.saturating_add(1);
            self.resting = 0;
        }
        self.arrive(field, pose, spin);
    }

    fn arrive(&mut self, field: &Field, pose: Pose, spin: Spin) {
        self.pose = pose;
        self.spin = spin;
        let lowest_row = field.rules.lowest_row(pose);
        if lowest_row < self.lowest_row {
            self.lowest_row = lowest_row;
            self.touched = false;
            self.restarts_used = 0;
            self.resting = 0;
        }
    }

    /// Starts the fall timer again, for a drop of this many steps.
    pub fn restart_fall(&mut self, steps: u32) -> u32 {
        self.fall = 0;
        steps
    }

    /// Runs the fall timer, and returns the steps down that it has come to.
    pub fn steps_due(&mut self, time: u32, row_time: u32) -> u32 {
        let total = if self.lifted { 0 } else { self.fall + time };
        self.fall = total % row_time;
        total / row_time
    }

    /// Returns the rows fallen.
    pub fn fall(&mut self, field: &Field, steps: u32) -> i8 {
        let rows = if steps == 0 {
            0
        } else {
            steps.min(field.drop_distance(self.pose) as u32) as i8
        };
        if rows > 0 {
            self.arrive(field, self.pose.moved(0, -rows), Spin::None);
        }
        rows
    }

    /// Ends the tick, and returns whether the piece locks. `blocked` is a step down that found no room.
    pub fn settles(&mut self, field: &Field, blocked: bool, gravity: bool) -> bool {
        self.lifted = false;
        let Locking::Delayed { ticks, .. } = field.rules.locking else {
            return blocked;
        };
        if !gravity {
            self.restarts_used = 0;
            self.resting = 0;
        } else if self.is_grounded(field) {
            self.touched = true;
            self.fall = 0;
            self.resting += 1;
            return self.resting > ticks || self.is_spent(field);
        }
        false
    }
}
