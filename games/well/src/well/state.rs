//! What a well consists of.

use afterglow_core::{Fingerprint, Random, Setup, SetupError};
use serde::Serialize;

use super::event::Loss;
use super::falling::Falling;
use crate::handling::AutoShift;
use crate::queue::PieceQueue;
use crate::score::Streak;
use crate::{Board, Field, Handling, Piece, Pose, Rules, Speed, fumen, options};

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
pub(super) struct Flash {
    pub(super) ticks_left: u32,
    pub(super) hold: bool,
    pub(super) quarters: u8,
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
    /// How fast they fall, in percent of the level's speed.
    pub fall_speed: u32,
    /// Whether the player may hold.
    pub hold_allowed: bool,
    /// The level, from 1.
    pub level: u32,
    /// The counts so far.
    pub stats: Stats,
    pub(super) speed: Speed,
    pub(super) board: Board,
    pub(super) queue: PieceQueue,
    /// For the rules that scatter new pieces.
    pub(super) rng: Random,
    pub(super) falling: Option<Falling>,
    pub(super) held: Option<Piece>,
    pub(super) hold_spent: bool,
    pub(super) auto_shift: AutoShift,
    pub(super) flash: Flash,
    /// Ticks for which hard drop is still ignored.
    pub(super) guard: u32,
    /// Whether soft drop is still held from the last piece, and so does nothing.
    pub(super) is_soft_drop_spent: bool,
    pub(super) streak: Streak,
    pub(super) loss: Option<Loss>,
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
        let given = Piece::parse_all(setup.options.text(options::QUEUE))
            .map_err(|cause| SetupError::in_option(options::QUEUE, None, cause))?;
        Ok(Self {
            handling: Handling::of(&setup.seats[seat]),
            gravity: setup.options.switch(options::GRAVITY),
            fall_speed: 100,
            hold_allowed: rules.hold,
            level: setup.options.number(options::LEVEL),
            stats: Stats::default(),
            speed,
            board: starting_board(rules, setup, seat)?,
            queue: PieceQueue::new(&given, rules.bags, Random::new(setup.seed, 0)),
            rng: Random::new(setup.seed, 1),
            falling: None,
            held: held_piece(setup, seat)?,
            hold_spent: false,
            auto_shift: AutoShift::default(),
            flash: Flash::default(),
            guard: 0,
            is_soft_drop_spent: false,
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
        let has_other_piece = self.held.is_some() || !self.queue.upcoming().is_empty();
        self.hold_allowed && !self.hold_spent && has_other_piece
    }

    /// The pieces that the player can see coming.
    pub fn previews(&self) -> &[Piece] {
        let upcoming = self.queue.upcoming();
        &upcoming[..self.rules().previews.min(upcoming.len())]
    }

    /// The pieces that have yet to appear, of those that [`set_up`](Self::set_up) gave it.
    pub fn pieces_to_come(&self) -> &[Piece] {
        self.queue.rest().unwrap_or_default()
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
        let usual = u64::from(self.rules().fall_time(self.speed, self.level));
        (usual * 100 / u64::from(self.fall_speed)) as u32
    }

    /// Hashes the well.
    ///
    /// Stored replays hold these values in this order. Hash a new one only while it is in use.
    pub fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(&self.handling);
        fingerprint.add(&self.gravity);
        fingerprint.add(&self.hold_allowed);
        fingerprint.add(&self.level);
        fingerprint.add(&self.stats);
        fingerprint.add(&self.speed);
        fingerprint.add(&self.board);
        fingerprint.add(&self.queue);
        fingerprint.add(&self.rng);
        fingerprint.add(&self.falling);
        fingerprint.add(&self.held);
        fingerprint.add(&self.hold_spent);
        fingerprint.add(&self.auto_shift);
        fingerprint.add(&self.flash);
        fingerprint.add(&self.guard);
        fingerprint.add(&self.streak);
        fingerprint.add(&self.loss);
        if self.handling.needs_fresh_soft_drop {
            fingerprint.add(&self.is_soft_drop_spent);
        }
        if self.fall_speed != 100 {
            fingerprint.add(&self.fall_speed);
        }
    }
}

fn starting_board(rules: &'static Rules, setup: &Setup, seat: usize) -> Result<Board, SetupError> {
    let rows = setup.seats[seat].options.rows(options::BOARD);
    let code = setup.seats[seat].options.text(options::FUMEN).trim();
    if code.is_empty() {
        return Board::parse(rules, rows)
            .map_err(|cause| SetupError::in_option(options::BOARD, Some(seat), cause));
    }
    let refuse = |cause: String| SetupError::in_option(options::FUMEN, Some(seat), cause);
    if !rows.is_empty() {
        return Err(refuse("a seat has `board` or `fumen`, not both".into()));
    }
    let pages = fumen::read(code).map_err(|cause| refuse(cause.to_string()))?;
    let board = &pages[0].board;
    if rules.width != board.rules().width {
        return Err(refuse(format!(
            "a fumen is 10 cells wide, and the well of {} is {}",
            setup.mode, rules.width
        )));
    }
    Board::parse(rules, &board.lines()).map_err(refuse)
}

fn held_piece(setup: &Setup, seat: usize) -> Result<Option<Piece>, SetupError> {
    let text = setup.seats[seat].options.text(options::HELD).trim();
    if text.is_empty() {
        return Ok(None);
    }
    let piece = text
        .parse()
        .ok()
        .and_then(Piece::from_letter)
        .ok_or_else(|| {
            let cause = format!("`{text}` is no piece: expected I J L O S T or Z");
            SetupError::in_option(options::HELD, Some(seat), cause)
        })?;
    Ok(Some(piece))
}
