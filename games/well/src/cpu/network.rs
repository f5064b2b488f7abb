//! A small neural network that values a position: sparse inputs, one hidden layer, and integers.
//!
//! `cargo xtask tune` makes its weights by self-play.

use std::borrow::Cow;

use super::features::{self, Outlook};
use super::position::Position;
use crate::VersusRules;

/// The value of one row of attack. It is also what 1 is in a weight.
pub const ROW: i32 = 256;

/// The units of the hidden layer.
pub const HIDDEN: usize = 32;

/// A weight for each hidden unit, as little-endian 16-bit numbers.
type Layer = [u8; 2 * HIDDEN];

/// It says how many rows of attack lie ahead of a position, less the risk of losing.
#[derive(Clone, Debug)]
pub struct Network {
    /// The rules that it has learnt.
    pub rules: &'static VersusRules,
    /// A layer for each feature, and then the output's.
    bytes: Cow<'static, [u8]>,
}

impl Network {
    /// The number of weights.
    pub const SIZE: usize = (features::COUNT + 1) * HIDDEN;

    /// The one that ships for these rules.
    pub fn for_rules(rules: &'static VersusRules) -> Self {
        static YARD: &[u8; 2 * Network::SIZE] = include_bytes!("../../networks/yard.bin");
        static TOURNAMENT: &[u8; 2 * Network::SIZE] =
            include_bytes!("../../networks/tournament.bin");
        let bytes = if *rules == VersusRules::YARD {
            YARD
        } else {
            TOURNAMENT
        };
        Self {
            rules,
            bytes: Cow::Borrowed(bytes),
        }
    }

    /// A network with other weights, in the order of its file.
    pub fn new(rules: &'static VersusRules, weights: &[i16; Self::SIZE]) -> Self {
        let bytes = weights.iter().flat_map(|weight| weight.to_le_bytes());
        Self {
            rules,
            bytes: bytes.collect(),
        }
    }

    /// Its file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What a position is worth, in the units of [`ROW`].
    pub fn evaluate(&self, position: &Position, outlook: Outlook) -> i32 {
        let (layers, _) = self.bytes.as_chunks();
        let mut hidden = [0_i16; HIDDEN];
        for feature in features::list(position, outlook) {
            let weights = unpack(&layers[usize::from(feature)]);
            for (unit, weight) in hidden.iter_mut().zip(weights) {
                *unit = unit.wrapping_add(weight);
            }
        }
        let mut sum = 0_i32;
        for (unit, weight) in hidden.into_iter().zip(unpack(&layers[features::COUNT])) {
            sum = sum.wrapping_add(i32::from(unit.max(0)) * i32::from(weight));
        }
        sum / ROW
    }
}

fn unpack(layer: &Layer) -> [i16; HIDDEN] {
    std::array::from_fn(|unit| i16::from_le_bytes([layer[2 * unit], layer[2 * unit + 1]]))
}
