//! A tick of play, and what a game can do to a well between ticks.

use afterglow_core::Input;

use super::event::{Event, Loss};
use super::falling::Falling;
use super::state::Well;
use crate::actions::{CCW, CW, FLIP, HARD, HOLD, LEFT, RIGHT, SOFT};
use crate::queue::PieceQueue;
use crate::rules::{Locking, Spawn, TICK};
use crate::score::Streak;
use crate::{Board, Clear, Piece, Speed, Spin, finesse};

impl Well {
    /// Plays a tick, and returns what a lock achieved if one was scored.
    pub fn tick(&mut self, input: Input, emit: &mut impl FnMut(Event)) -> Option<Clear> {
        if self.loss.is_some() {
            return None;
        }
        self.stats.presses += crate::actions::ALL
            .iter()
            .filter(|action| input.pressed(**action))
            .count() as u32;
        self.guard = self.guard.saturating_sub(1);
        self.auto_shift.track(input, &self.handling);
        if input.pressed(SOFT) {
            self.is_soft_drop_spent = false;
        }
        let turns = [(CW, 1), (CCW, 3), (FLIP, 2)]
            .into_iter()
            .filter(|(action, _)| input.pressed(*action));

        if self.flash.ticks_left > 0 {
            self.flash.ticks_left -= 1;
            self.flash.hold |= input.pressed(HOLD);
            for (_, quarters) in turns {
                self.flash.quarters = (self.flash.quarters + quarters) % 4;
            }
            if self.flash.ticks_left > 0 {
                return None;
            }
            return Some(self.score(Spin::None, emit));
        }
        if input.pressed(HOLD) {
            self.hold(emit);
        }
        for (_, quarters) in turns {
            self.turn(quarters, emit);
        }
        self.shift(input, emit);
        self.descend(input, emit)
    }

    fn hold(&mut self, emit: &mut impl FnMut(Event)) {
        if !self.can_hold() {
            return;
        }
        let Some(falling) = self.falling else {
            return;
        };
        self.hold_spent = true;
        emit(Event::Held);
        let piece = self
            .held
            .replace(falling.pose.piece)
            .unwrap_or_else(|| self.queue.deal());
        self.enter(piece, emit);
    }

    fn turn(&mut self, quarters: u8, emit: &mut impl FnMut(Event)) {
        let Some(falling) = &mut self.falling else {
            return;
        };
        if falling.turn(self.board.field(), quarters, self.gravity) {
            self.auto_shift.interrupt(&self.handling);
            emit(Event::Turned(falling.spin != Spin::None));
        } else {
            emit(Event::TurnRefused);
        }
    }

    fn shift(&mut self, input: Input, emit: &mut impl FnMut(Event)) {
        let Some(falling) = &mut self.falling else {
            return;
        };
        let mut slide = |falling: &mut Falling, direction, most| {
            let columns = falling.slide(self.board.field(), direction, most);
            if columns != 0 {
                emit(Event::Shifted(columns));
            }
            columns != 0
        };
        for (action, direction) in [(LEFT, -1), (RIGHT, 1)] {
            if input.pressed(action) {
                falling.presses += 1;
                slide(falling, direction, 1);
            }
        }
        if let Some((direction, most)) = self.auto_shift.due(&self.handling)
            && slide(falling, direction, most)
        {
            self.auto_shift.shifted(&self.handling);
        }
    }

    /// Soft drop, hard drop, gravity and the lock timer.
    fn descend(&mut self, input: Input, emit: &mut impl FnMut(Event)) -> Option<Clear> {
        let row_time = self.fall_time();
        let [soft_points, hard_points] = self.rules().scoring.drops;
        let field = self.board.field();
        let falling = self.falling.as_mut()?;
        let soft = input.held(SOFT) && !self.is_soft_drop_spent;
        let tapped = input.pressed(SOFT);
        let hard_drop = input.pressed(HARD) && self.guard == 0;

        let steps = match self.handling.sdf {
            None if soft && !falling.is_grounded(field) => falling.restart_fall(u32::MAX),
            _ if tapped => falling.restart_fall(1),
            _ if hard_drop => 0,
            Some(factor) if soft => falling.steps_due(TICK * factor, row_time),
            _ if self.gravity => falling.steps_due(TICK, row_time),
            _ => 0,
        };
        let rows = falling.fall(field, steps);
        if rows > 0 {
            if soft {
                self.stats.score += u64::from(soft_points * rows as u32);
            }
            emit(Event::Fell(rows, soft));
        }

        if hard_drop {
            let rows = falling.fall(field, u32::MAX);
            self.stats.score += u64::from(hard_points * rows as u32);
            emit(Event::HardDropped(falling.pose, rows));
        } else if !falling.settles(field, steps > 0 && rows == 0, self.gravity) {
            return None;
        } else if !(tapped && rows == 0 && self.rules().locking == Locking::OnStep) {
            // The piece locked by itself, so a hard drop that was meant for it must not take the next.
            self.guard = self.handling.drop_guard;
        }
        self.lock(emit)
    }

    fn lock(&mut self, emit: &mut impl FnMut(Event)) -> Option<Clear> {
        let falling = self.falling.take()?;
        let rules = self.rules();
        // A piece that starts at a random column has no one best route.
        if rules.spawn != Spawn::Scattered && falling.presses > 0 {
            let fewer = falling.presses as usize - 1;
            if let Some(route) = finesse(self.field(), falling.pose, falling.flipped, fewer) {
                self.stats.faults += 1;
                emit(Event::Fault(route));
            }
        }
        self.board.place(falling.pose);
        self.stats.pieces += 1;
        self.is_soft_drop_spent = self.handling.needs_fresh_soft_drop;
        self.hold_spent = false;
        emit(Event::Locked(falling.pose));

        let lines = self.field().full_rows().count_ones();
        if lines > 0 && rules.flash > 0 {
            self.flash.ticks_left = rules.flash;
            return None;
        }
        let clear = self.score(falling.spin, emit);
        if rules.tops_out(falling.pose, lines) {
            self.lose(Loss::LockedOut, emit);
        }
        Some(clear)
    }

    fn score(&mut self, spin: Spin, emit: &mut impl FnMut(Event)) -> Clear {
        let lines = self.field().full_rows().count_ones();
        self.board.clear(|y, row| emit(Event::Burst(y, row)));
        let clear = self.streak.extend(lines, spin, self.field().height() == 0);
        let points = self.rules().scoring.points(clear, self.level);
        let levels = (self.stats.lines + lines) / 10 - self.stats.lines / 10;
        self.stats.score = self.stats.score.saturating_add(points);
        self.stats.lines += lines;
        emit(Event::Scored(clear, points));
        if levels > 0 && self.speed != Speed::Level {
            self.level += levels;
            emit(Event::LevelUp);
        }
        clear
    }

    /// Pushes rows of garbage in from below, all with their hole in one column.
    pub fn raise(&mut self, rows: u32, hole: u8, emit: &mut impl FnMut(Event)) {
        // Past a wellful, more rows change nothing.
        let mut overflows = false;
        for _ in 0..rows.min(u32::from(self.rules().height) + 1) {
            overflows |= !self.board.raise(hole);
        }
        emit(Event::Raised(rows));
        if overflows {
            self.lose(Loss::Buried, emit);
        }
    }

    /// Brings in the next piece, with whatever was pressed for it during a flash.
    pub fn spawn(&mut self, emit: &mut impl FnMut(Event)) {
        if self.loss.is_some() {
            return;
        }
        // The held piece is the last of a queue that runs out.
        let piece = if self.queue.upcoming().is_empty() {
            self.held.take()
        } else {
            Some(self.queue.deal())
        };
        let Some(piece) = piece else {
            return;
        };
        let buffered = std::mem::take(&mut self.flash);
        self.enter(piece, emit);
        if buffered.hold {
            self.hold(emit);
        }
        if buffered.quarters > 0 {
            self.turn(buffered.quarters, emit);
        }
    }

    fn enter(&mut self, piece: Piece, emit: &mut impl FnMut(Event)) {
        let rules = self.rules();
        let mut pose = rules.spawn_pose(piece);
        let mut color = piece;
        if rules.spawn == Spawn::Scattered {
            pose.x =
                self.rng
                    .below((rules.width as i8 - piece.box_size() + 1) as u32) as i8;
            color = Piece::ALL[self.rng.below(7) as usize];
        }
        match self.field().enter(pose) {
            Some(pose) => {
                self.falling = Some(Falling::new(self.field(), pose, color));
                self.auto_shift.interrupt(&self.handling);
                emit(Event::Spawned);
            }
            None => self.lose(Loss::BlockedOut, emit),
        }
    }

    /// Empties the well after a loss, so that play can go on.
    pub fn start_afresh(&mut self, emit: &mut impl FnMut(Event)) {
        self.board = Board::empty(self.rules());
        self.loss = None;
        self.streak = Streak::default();
        self.spawn(emit);
    }

    /// Starts on a board with these pieces and no more. The counts so far stay.
    pub fn set_up(&mut self, board: &Board, pieces: &[Piece], emit: &mut impl FnMut(Event)) {
        self.board = board.clone();
        self.queue = PieceQueue::finite(pieces);
        self.falling = None;
        self.held = None;
        self.hold_spent = false;
        self.loss = None;
        self.streak = Streak::default();
        self.spawn(emit);
    }

    /// Goes back, or forward, to another position. The player's settings and held buttons stay.
    pub fn jump_to(&mut self, other: &Self) {
        *self = Self {
            handling: self.handling,
            gravity: self.gravity,
            auto_shift: self.auto_shift,
            ..other.clone()
        };
    }

    /// Ends this well's game, unless it has ended already.
    pub fn lose(&mut self, loss: Loss, emit: &mut impl FnMut(Event)) {
        if self.loss.is_none() {
            self.loss = Some(loss);
            self.falling = None;
            emit(Event::Lost);
        }
    }
}
