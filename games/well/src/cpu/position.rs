//! A well between two pieces, as the analyser imagines it, and what a move makes of it.

use crate::score::Streak;
use crate::{Clear, Field, Piece, Pose, Spin, VersusRules};

/// A piece's box is up to four rows tall, so none can appear lower than this.
const LOWEST_SPAWN_ROW: i8 = 3;

/// What to do with the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    /// Whether to hold first.
    pub hold: bool,
    /// Where the piece should lock.
    pub pose: Pose,
    /// The spin that it should lock with.
    pub spin: Spin,
}

/// The garbage that a well has been sent, in rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Garbage {
    /// In the meter.
    pub pending: u8,
    /// The part of that which will have waited long enough to rise at the next lock.
    pub ripe: u8,
    /// Risen in an imagined move. Nobody knows where its holes are, so it lifts the field without
    /// being in it.
    pub unseen: u8,
}

/// The rules of a match, as they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versus {
    /// What attacks, and what rises.
    pub rules: &'static VersusRules,
    /// What this well's attacks are multiplied by, in percent.
    pub pressure: u32,
}

/// What one move did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lock {
    /// What it cleared.
    pub clear: Clear,
    /// The rows of its attack that were spent on pending garbage.
    pub cancelled: u32,
    /// The rows that crossed to a rival.
    pub sent: u32,
}

/// All that an imagined move can change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// The stack.
    pub field: Field,
    /// The piece in the hold box.
    pub held: Option<Piece>,
    /// How many pieces of the queue are used.
    pub used: u8,
    /// The garbage on its way.
    pub garbage: Garbage,
    pub(crate) streak: Streak,
}

impl Position {
    /// A stack with nothing held, pending or built up.
    pub fn new(field: Field) -> Self {
        Self {
            field,
            held: None,
            used: 0,
            garbage: Garbage::default(),
            streak: Streak::default(),
        }
    }

    /// The same position, seen in a mirror.
    #[must_use]
    pub fn mirrored(mut self) -> Self {
        self.field.columns_mut().reverse();
        self.held = self.held.map(Piece::mirrored);
        self
    }

    /// Where a new piece stands, unless it overlaps the stack.
    pub(super) fn enter(&self, piece: Piece) -> Option<Pose> {
        let mut pose = self.field.rules.spawn_pose(piece);
        pose.y = pose.y.checked_sub_unsigned(self.garbage.unseen)?;
        if pose.y < LOWEST_SPAWN_ROW {
            return None;
        }
        self.field.enter(pose)
    }

    /// Makes a move, with this piece in play. It returns `None` if the move loses the game.
    /// Outside a match, garbage stays as it is.
    pub(super) fn play(
        &mut self,
        choice: Choice,
        in_play: Piece,
        versus: Option<Versus>,
    ) -> Option<Lock> {
        self.used += 1;
        if choice.hold && self.held.replace(in_play).is_none() {
            self.used += 1;
        }
        self.field.place(choice.pose);
        let lines = self.field.clear();
        let lifted = choice.pose.moved(0, self.garbage.unseen as i8);
        if self.field.rules.tops_out(lifted, lines) {
            return None;
        }
        let is_empty = lines > 0 && self.garbage.unseen == 0 && self.field.height() == 0;
        let clear = self.streak.extend(lines, choice.spin, is_empty);
        let mut lock = Lock {
            clear,
            ..Lock::default()
        };
        let Some(Versus { rules, pressure }) = versus else {
            return Some(lock);
        };

        let attack = rules.attack(clear) * pressure / 100;
        lock.cancelled = attack.min(self.garbage.pending.into());
        lock.sent = attack - lock.cancelled;
        self.garbage.pending -= lock.cancelled as u8;
        let ripe = u32::from(self.garbage.ripe).saturating_sub(lock.cancelled);
        if ripe > 0 && (lines == 0 || rules.rises_on_clears) {
            let risen = ripe.min(rules.cap);
            if self.field.height() + u32::from(self.garbage.unseen) + risen > rules.ceiling {
                return None;
            }
            self.garbage.pending -= risen as u8;
            self.garbage.unseen += risen as u8;
        }
        // No volley waits for longer than a piece takes.
        self.garbage.ripe = self.garbage.pending;
        Some(lock)
    }

    /// A hash for the transposition table. It is the same on every machine.
    pub(super) fn key(&self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let rest = u64::from_le_bytes([
            self.held.map_or(0, |piece| piece as u8 + 1),
            self.used,
            self.garbage.pending,
            self.garbage.unseen,
            self.streak.clears as u8,
            self.streak.difficult.into(),
            0,
            0,
        ]);
        let mut key = rest.wrapping_mul(ODD);
        for column in self.field.columns() {
            key = (key.rotate_left(29) ^ column).wrapping_mul(ODD);
        }
        key
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MODERN;

    #[test]
    fn positions_that_differ_only_in_a_streak_are_no_twins() {
        let plain = Position::new(Field::new(&MODERN));
        let [in_combo, back_to_back] =
            [(2, false), (0, true)].map(|(clears, difficult)| Position {
                streak: Streak { clears, difficult },
                ..plain
            });
        assert_ne!(plain.key(), in_combo.key());
        assert_ne!(plain.key(), back_to_back.key());
    }
}
