//! A position as players pass it round.

use afterglow_core::{Seat, Setup};

use crate::{Board, MODERN, Piece, Well, options};

/// A stack, a held piece and a queue.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// The stack.
    pub board: Board,
    /// The piece in the hold box.
    pub held: Option<Piece>,
    /// The piece in play, and those that follow it.
    pub queue: Vec<Piece>,
}

impl Snapshot {
    /// A stack with no pieces named.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            held: None,
            queue: Vec::new(),
        }
    }

    /// A well as it stands. The queue goes on to the end of a bag, so that whole bags can follow it.
    pub fn of(well: &Well) -> Self {
        let in_play = well.piece().map(|pose| pose.piece);
        Self {
            board: well.board().clone(),
            held: well.held(),
            queue: Vec::from_iter(in_play.into_iter().chain(well.queue().next_bags())),
        }
    }

    /// The same in a mirror.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self {
            board: self.board.mirrored(),
            held: self.held.map(Piece::mirrored),
            queue: self.queue.iter().map(|piece| piece.mirrored()).collect(),
        }
    }

    /// Practice in Blocks has undo and the hint, so every position goes there that fits its well.
    fn mode(&self) -> &'static str {
        if self.board.rules().width == MODERN.width {
            "practice"
        } else {
            "wide"
        }
    }

    /// A run of Blocks that starts here, with gravity off.
    pub fn to_setup(&self) -> Setup {
        let mut seat = Seat::default();
        seat.options.set_rows(options::BOARD, self.board.lines());
        seat.options
            .set_text(options::HELD, Piece::spell(self.held));
        let mut setup = Setup {
            mode: self.mode().into(),
            seats: vec![seat],
            ..Setup::default()
        };
        setup
            .options
            .set_text(options::QUEUE, Piece::spell(self.queue.clone()));
        setup.options.set_switch(options::GRAVITY, false);
        setup
    }

    /// The same run as the text of a scenario.
    pub fn to_scenario(&self) -> String {
        let mode = self.mode();
        let queue = Piece::spell(self.queue.clone());
        let held = Piece::spell(self.held);
        let rows = String::from_iter(self.board.lines().into_iter().map(|row| row + "\n"));
        format!(
            "game = \"blocks\"\nmode = \"{mode}\"\n\n\
             [options]\ngravity = false\nqueue = \"{queue}\"\n\n\
             [[players]]\nheld = \"{held}\"\nboard = \"\"\"\n{rows}\"\"\"\n"
        )
    }
}
