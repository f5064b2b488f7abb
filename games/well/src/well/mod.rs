//! One player's well: the stack, the falling piece, and a tick of play.

mod falling;
mod report;

use afterglow_core::{Input, Random, Setup, SetupError};
use serde::Serialize;

use crate::actions::{CCW, CW, FLIP, HARD, HOLD, LEFT, RIGHT, SOFT};
use crate::board::Row;
use crate::handling::AutoShift;
use crate::queue::PieceQueue;
use crate::rules::{Locking, Spawn, TICK};
use crate::score::Streak;
use crate::{
    Board, Clear, Field, Handling, Piece, Pose, Route, Rules, Speed, Spin, finesse, options,
};
pub(crate) use falling::Falling;

/// Something that happened in a well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A new piece appeared.
    Spawned,
    /// The piece moved this many columns.
    Shifted(i8),
    /// The piece fell this many rows, and whether by soft drop.
    Fell(i8, bool),
    /// The piece turned, and whether into a T-spin.
    Turned(bool),
    /// A turn had no room.
    TurnRefused,
    /// The piece was swapped with the held one.
    Held,
    /// A hard drop took the piece this many rows, to this pose.
    HardDropped(Pose, i8),
    /// The piece joined the stack.
    Locked(Pose),
    /// The piece took more presses than this route does.
    Fault(Route),
    /// A full row, at this height, burst.
    Burst(u8, Row),
    /// A lock was scored, with these points.
    Scored(Clear, u64),
    /// The level rose.
    LevelUp,
    /// This many rows of garbage came up.
    Raised(u32),
    /// The game ended.
    Lost,
}

/// Why a well's game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Loss {
    /// A new piece overlapped the stack.
    BlockedOut,
    /// A piece locked too high.
    LockedOut,
    /// Garbage pushed the stack too high.
    Buried,
    /// The player gave up.
    Forfeit,
}

/// What a player has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stats {
    /// Points.
    pub score: u64,
    /// Rows cleared.
    pub lines: u32,
    /// Pieces locked.
    pub pieces: u32,
    /// Buttons pressed.
    pub presses: u32,
    /// Pieces placed with more presses than they needed.
    pub faults: u32,
}

/// The wait between a lock that fills rows and their burst, and what was pressed for the next piece.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Flash {
    ticks_left: u32,
    hold: bool,
    quarters: u8,
}

/// One player's game of falling blocks.
///
/// When [`tick`](Self::tick) returns a [`Clear`] there is no piece. The game may then raise garbage,
/// and calls [`spawn`](Self::spawn).
#[derive(Clone, Debug, Serialize)]
pub struct Well {
    /// The player's feel.
    pub handling: Handling,
    /// Whether pieces fall and lock by themselves.
    pub gravity: bool,
    /// Whether the player may hold.
    pub hold_allowed: bool,
    /// The level, from 1.
    pub level: u32,
    /// The counts so far.
    pub stats: Stats,
    speed: Speed,
    board: Board,
    queue: PieceQueue,
    /// For the rules that scatter new pieces.
    rng: Random,
    falling: Option<Falling>,
    held: Option<Piece>,
    hold_spent: bool,
    auto_shift: AutoShift,
    flash: Flash,
    /// Ticks for which hard drop is still ignored.
    guard: u32,
    streak: Streak,
    loss: Option<Loss>,
}

impl Well {
    /// The streams of the seed that a well uses.
    pub(crate) const STREAMS: u8 = 2;

    /// A seat's well, before its first piece. Every seat is dealt the same pieces.
    pub fn new(
        rules: &'static Rules,
        speed: Speed,
        setup: &Setup,
        seat: usize,
    ) -> Result<Self, SetupError> {
        let board = Board::parse(rules, setup.seats[seat].options.rows(options::BOARD));
        let queue = PieceQueue::new(
            setup.options.text(options::QUEUE),
            rules.bags,
            Random::new(setup.seed, 0),
        );
        Ok(Self {
            handling: Handling::of(&setup.seats[seat]),
            gravity: setup.options.switch(options::GRAVITY),
            hold_allowed: rules.hold,
            level: setup.options.number(options::LEVEL),
            stats: Stats::default(),
            speed,
            board: board
                .map_err(|cause| SetupError::in_option(options::BOARD, Some(seat), cause))?,
            queue: queue.map_err(|cause| SetupError::in_option(options::QUEUE, None, cause))?,
            rng: Random::new(setup.seed, 1),
            falling: None,
            held: None,
            hold_spent: false,
            auto_shift: AutoShift::default(),
            flash: Flash::default(),
            guard: 0,
            streak: Streak::default(),
            loss: None,
        })
    }

    /// The rules that it plays by.
    pub fn rules(&self) -> &'static Rules {
        self.field().rules
    }

    /// The stack.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The stack's filled cells.
    pub fn field(&self) -> &Field {
        self.board.field()
    }

    /// The falling piece.
    pub fn piece(&self) -> Option<Pose> {
        self.falling.map(|falling| falling.pose)
    }

    /// The piece in the hold box.
    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    /// Whether hold would work now.
    pub fn can_hold(&self) -> bool {
        self.hold_allowed && !self.hold_spent
    }

    /// The pieces that the player can see coming.
    pub fn previews(&self) -> &[Piece] {
        &self.queue.upcoming()[..self.rules().previews]
    }

    /// Why the game ended, once it has.
    pub fn loss(&self) -> Option<Loss> {
        self.loss
    }

    pub(crate) fn falling(&self) -> Option<&Falling> {
        self.falling.as_ref()
    }

    pub(crate) fn queue(&self) -> &PieceQueue {
        &self.queue
    }

    pub(crate) fn streak(&self) -> Streak {
        self.streak
    }

    pub(crate) fn flash_ticks_left(&self) -> u32 {
        self.flash.ticks_left
    }

    pub(crate) fn fall_time(&self) -> u32 {
        self.rules().fall_time(self.speed, self.level)
    }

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
        let turns = [(CW, 1), (CCW, 3), (FLIP, 2)]
            .into_iter()
            .filter(|(action, _)| input.pressed(*action));

        if self.flash.ticks_left > 0 {
            self.flash.ticks_left -= 1;
            self.flash.hold |= input.pressed(HOLD);
            self.flash.quarters = turns.fold(self.flash.quarters, |sum, (_, quarters)| {
                (sum + quarters) % 4
            });
            return (self.flash.ticks_left == 0).then(|| self.score(Spin::None, emit));
        }
        if input.pressed(HOLD) {
            self.hold(emit);
        }
        turns.for_each(|(_, quarters)| self.turn(quarters, emit));
        self.shift(input, emit);
        self.descend(input, emit)
    }

    fn hold(&mut self, emit: &mut impl FnMut(Event)) {
        let Some(falling) = self.falling.filter(|_| self.can_hold()) else {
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
        for (_, direction) in [(LEFT, -1), (RIGHT, 1)]
            .into_iter()
            .filter(|(action, _)| input.pressed(*action))
        {
            falling.presses += 1;
            slide(falling, direction, 1);
        }
        if self
            .auto_shift
            .due(&self.handling)
            .is_some_and(|(direction, most)| slide(falling, direction, most))
        {
            self.auto_shift.shifted(&self.handling);
        }
    }

    /// Soft drop, hard drop, gravity and the lock timer.
    fn descend(&mut self, input: Input, emit: &mut impl FnMut(Event)) -> Option<Clear> {
        let (row_time, [soft_points, hard_points]) = (self.fall_time(), self.rules().scoring.drops);
        let (field, falling) = (self.board.field(), self.falling.as_mut()?);
        let (soft, tapped) = (input.held(SOFT), input.pressed(SOFT));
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
            self.stats.score += u64::from(if soft { soft_points * rows as u32 } else { 0 });
            emit(Event::Fell(rows, soft));
        }

        if hard_drop {
            let rows = falling.fall(field, u32::MAX);
            self.stats.score += u64::from(hard_points * rows as u32);
            emit(Event::HardDropped(falling.pose, rows));
        } else if !falling.settles(field, steps > 0 && rows == 0, self.gravity) {
            return None;
        } else if !(tapped && rows == 0 && self.rules().locking == Locking::OnStep) {
            self.guard = self.handling.drop_guard;
        }
        self.lock(emit)
    }

    fn lock(&mut self, emit: &mut impl FnMut(Event)) -> Option<Clear> {
        let (falling, rules) = (self.falling.take()?, self.rules());
        // A piece that starts at a random column has no one best route.
        if rules.spawn != Spawn::Scattered && falling.presses > 0 {
            let shortest = finesse(self.field(), falling.pose, falling.flipped);
            if let Some(route) =
                shortest.filter(|route| (route.steps().len() as u32) < falling.presses)
            {
                self.stats.faults += 1;
                emit(Event::Fault(route));
            }
        }
        self.board.place(falling.pose);
        self.stats.pieces += 1;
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
        let overflows = (0..rows.min(u32::from(self.rules().height) + 1))
            .filter(|_| !self.board.raise(hole))
            .count();
        emit(Event::Raised(rows));
        if overflows > 0 {
            self.lose(Loss::Buried, emit);
        }
    }

    /// Brings in the next piece, with whatever was pressed for it during a flash.
    pub fn spawn(&mut self, emit: &mut impl FnMut(Event)) {
        if self.loss.is_some() {
            return;
        }
        let (piece, buffered) = (self.queue.deal(), std::mem::take(&mut self.flash));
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
        let (mut pose, mut color) = (rules.spawn_pose(piece), piece);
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
        (self.board, self.loss, self.streak) =
            (Board::empty(self.rules()), None, Streak::default());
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
            (self.loss, self.falling) = (Some(loss), None);
            emit(Event::Lost);
        }
    }
}
