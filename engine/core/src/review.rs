//! How a game looks back over a replay, and says what could have been played better.
//!
//! It is hidden from the API docs, and may change in any release.

use crate::{Canvas, Json, Look, Rect, Setup};

/// How far a seat has come, in the steps that the viewer moves by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Headway {
    /// It changes with each piece that is placed.
    pub pieces: u32,
    /// The lines cleared, in a game that is timed by them.
    pub lines: Option<u32>,
}

/// What a seat has done in a game of pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The ticks for which it was in play.
    pub ticks: u32,
    /// Pieces placed.
    pub pieces: u32,
    /// Those of them that took more presses than they needed.
    pub faults: u32,
    /// Rows cleared.
    pub lines: u32,
}

/// Watches a replay of the game `G`, whose events are `E`.
pub trait Reviewer<G, E> {
    /// Sees the game before its first tick, and then after each.
    fn observe(&mut self, tick: u32, game: &G, events: &[E]);

    /// The replay has ended.
    fn into_analysis(self: Box<Self>) -> Box<dyn Analysis>;
}

/// The judging of a replay that has been watched.
pub trait Analysis {
    /// Evaluates about this many positions, and returns the percent of its work that is done.
    fn think(&mut self, budget: u32) -> u32;

    /// What it has found for each seat, once all is done.
    fn seats(&self) -> &[SeatReview];

    /// Draws one of a note's two moves.
    fn draw(&self, note: &Note, side: Side, canvas: &mut Canvas, area: Rect, look: Look);

    /// The id of a game, and a set-up in which to try a note's position again.
    fn retry(&self, note: &Note) -> (&'static str, Setup);
}

/// How well one seat played.
#[derive(Clone, Debug, Default)]
pub struct SeatReview {
    /// In tenths of a percent. With no piece placed there is nothing to fault.
    pub accuracy: u32,
    /// The pieces that were judged.
    pub pieces: u32,
    /// The kind of every fault. Only the worst get a note.
    pub faults: Vec<NoteKind>,
    /// In the order of play.
    pub notes: Vec<Note>,
}

/// A move that is worth a second look.
#[derive(Clone, Debug)]
pub struct Note {
    /// Who made it.
    pub seat: usize,
    /// How many pieces the seat had placed before it.
    pub piece: u32,
    /// When its piece appeared.
    pub tick: u32,
    /// What went wrong.
    pub kind: NoteKind,
    /// The same in a few words.
    pub reason: String,
    /// In hundredths of a row of attack, where that is what was lost.
    pub cost: Option<u32>,
    /// A few words for each [`Side`].
    pub captions: [String; 2],
    /// The game's own keys of its JSON.
    pub details: Json,
}

/// What a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum NoteKind {
    Mistake,
    Blunder,
    MissedTSpin,
    MissedPerfectClear,
    Finesse,
}

/// One of a note's two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one that was made.
    Played,
    /// The one that is advised.
    Better,
}

impl NoteKind {
    /// The worst comes first.
    pub const ALL: [Self; 5] = [
        Self::Blunder,
        Self::Mistake,
        Self::MissedPerfectClear,
        Self::MissedTSpin,
        Self::Finesse,
    ];

    /// Its word in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedTSpin => "missed-t-spin",
            Self::MissedPerfectClear => "missed-perfect-clear",
            Self::Finesse => "finesse",
        }
    }

    /// Its name on screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
            Self::MissedTSpin => "Missed T-spin",
            Self::MissedPerfectClear => "Missed perfect clear",
            Self::Finesse => "Finesse fault",
        }
    }
}
