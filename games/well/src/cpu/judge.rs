//! What the analyser values.

use super::features::Outlook;
use super::moves::Descent;
use super::network::{Network, ROW};
use super::position::{Lock, Position};
use super::situation::Situation;
use super::weights::Weights;
use crate::Piece;

/// The scale of [`Judge::discount`].
pub(super) const UNDISCOUNTED: i32 = 1024;

/// The evaluation function of a search.
#[derive(Clone, Debug)]
pub enum Judge {
    /// A few weights, set by hand. They suit any well.
    Weights(Weights),
    /// What self-play has learnt about a modern well.
    Network(Network),
}

impl Judge {
    /// What a lock is worth by itself.
    pub(super) fn reward(&self, piece: Piece, lock: &Lock, situation: &Situation) -> i32 {
        match self {
            Self::Weights(weights) => weights.reward(piece, lock.clear),
            Self::Network(network) => {
                let attack = ROW * network.rules.attack(lock.clear) as i32;
                match situation.versus {
                    // A cancelled row hurts no rival, and its relief is in the position's worth.
                    Some(versus) if lock.cancelled > 0 => {
                        attack - ROW / 2 * lock.cancelled as i32 * 100 / versus.pressure as i32
                    }
                    _ => attack,
                }
            }
        }
    }

    /// What a position is worth.
    pub(super) fn evaluate(&self, position: &Position, situation: &Situation) -> i32 {
        match self {
            Self::Weights(weights) => weights.evaluate(
                &position.field,
                position.streak,
                position.garbage.pending.into(),
                situation.descent == Descent::Instant,
            ),
            Self::Network(network) => network.evaluate(position, Outlook::of(position, situation)),
        }
    }

    /// What is left of a value for coming a piece later. Without it, an attack could always wait.
    pub(super) fn discount(&self) -> i32 {
        match self {
            Self::Weights(_) => UNDISCOUNTED,
            Self::Network(_) => UNDISCOUNTED * 97 / 100,
        }
    }
}
