//! The question that is put to the analyser. It holds only what a player can see.

use super::forecast::Forecast;
use super::moves::Descent;
use super::position::{Choice, Garbage, Lock, Position, Versus};
use crate::rules::TICK;
use crate::{Piece, Pose, Well};

/// What a well's rivals mean for its next move. The default is to have none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rivalry {
    /// Without rules, pending garbage is only a reason to keep low.
    pub versus: Option<Versus>,
    /// Rows in the meter.
    pub pending: u32,
    /// The part of them that can rise at the next lock.
    pub ripe: u32,
    /// The height of the target's stack, with the rows in its meter.
    pub rival_rows: u32,
}

/// A position with a piece to place.
#[derive(Clone, Debug)]
pub struct Situation {
    /// The position.
    pub position: Position,
    /// The pieces to come.
    pub forecast: Forecast,
    /// The rules of the match, if it is one.
    pub versus: Option<Versus>,
    pub(super) rival_rows: u32,
    /// Where the piece in play is, if it may have left its spawn.
    pub(super) start: Option<Pose>,
    pub(super) can_hold_now: bool,
    pub(super) can_hold_later: bool,
    pub(super) descent: Descent,
}

/// Whether a well's pieces fall too fast to be steered on the way down.
pub(super) fn has_instant_gravity(well: &Well) -> bool {
    well.gravity && well.fall_time() < 8 * TICK
}

impl Rivalry {
    pub(super) fn garbage(&self) -> Garbage {
        // A meter this full is no worse for being fuller.
        const MOST_ROWS: u32 = 60;
        Garbage {
            pending: self.pending.min(MOST_ROWS) as u8,
            ripe: self.ripe.min(MOST_ROWS) as u8,
            unseen: 0,
        }
    }
}

impl Situation {
    /// A piece that has just appeared, in a well with hold and slow gravity.
    pub fn new(position: Position, forecast: Forecast, versus: Option<Versus>) -> Self {
        Self {
            position,
            forecast,
            versus,
            rival_rows: 0,
            start: None,
            can_hold_now: true,
            can_hold_later: true,
            descent: Descent::Sinking,
        }
    }

    /// A well as it stands, if it has a piece in play.
    pub fn of(well: &Well, rivalry: Rivalry) -> Option<Self> {
        let start = well.piece()?;
        let in_view = well.previews().iter().copied();
        // Under the other rules, the queue is dealt further ahead than the player sees.
        let knows_bag = well.rules().is_modern();
        let is_possible =
            |piece: &Piece| !knows_bag || well.queue().left_in_bag().any(|left| left == *piece);
        Some(Self {
            position: Position {
                field: *well.field(),
                held: well.held(),
                used: 0,
                garbage: rivalry.garbage(),
                streak: well.streak(),
            },
            forecast: Forecast::new(
                [start.piece].into_iter().chain(in_view),
                Piece::ALL.into_iter().filter(is_possible),
            ),
            versus: rivalry.versus,
            rival_rows: rivalry.rival_rows,
            start: Some(start),
            can_hold_now: well.can_hold(),
            can_hold_later: well.hold_allowed,
            descent: if has_instant_gravity(well) {
                Descent::Instant
            } else {
                Descent::Sinking
            },
        })
    }

    /// Makes a move in a position that follows from this one. It returns `None` if the move loses.
    pub fn play(&self, position: &mut Position, choice: Choice) -> Option<Lock> {
        let in_play = *self.forecast.known().get(usize::from(position.used))?;
        position.play(choice, in_play, self.versus)
    }

    /// How many pieces can be placed with every choice known.
    pub(super) fn horizon(&self) -> usize {
        // The first hold takes a second piece from the queue.
        let spare = usize::from(self.can_hold_later && self.position.held.is_none());
        self.forecast.known().len().saturating_sub(spare)
    }
}
