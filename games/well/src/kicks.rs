//! The places that a turning piece tries, as columns to the right and rows up.

use crate::Piece;

type Tests = &'static [(i8, i8)];

/// The tests for each starting state, and for one, two and three quarter turns clockwise.
type Table = [[Tests; 3]; 4];

#[derive(Debug)]
pub(crate) struct Kicks {
    common: Table,
    long: Table,
}

impl Kicks {
    const fn always(tests: Tests) -> Self {
        Self {
            common: [[tests; 3]; 4],
            long: [[tests; 3]; 4],
        }
    }

    pub fn tests(&self, piece: Piece, from: u8, quarters: u8) -> Tests {
        let table = if piece == Piece::I {
            &self.long
        } else {
            &self.common
        };
        table[usize::from(from)][usize::from(quarters) - 1]
    }
}

pub(crate) const NONE: Kicks = Kicks::always(&[(0, 0)]);

pub(crate) const SIDEWAYS: Kicks = Kicks::always(&[(0, 0), (-1, 0), (1, 0), (-2, 0), (2, 0)]);

/// The Super Rotation System, with half turns. O always fits at its first test.
#[rustfmt::skip]
pub(crate) const SRS: Kicks = Kicks {
    common: [
        [
            &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],          // 0 to R
            &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],     // 0 to 2
            &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],             // 0 to L
        ],
        [
            &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],              // R to 2
            &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],       // R to L
            &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],              // R to 0
        ],
        [
            &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],             // 2 to L
            &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],  // 2 to 0
            &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],          // 2 to R
        ],
        [
            &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],           // L to 0
            &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],    // L to R
            &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],           // L to 2
        ],
    ],
    long: [
        [
            &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],            // 0 to R
            &[(0, 0), (0, 1)],                                       // 0 to 2
            &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],            // 0 to L
        ],
        [
            &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],            // R to 2
            &[(0, 0), (1, 0)],                                       // R to L
            &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],            // R to 0
        ],
        [
            &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],            // 2 to L
            &[(0, 0), (0, -1)],                                      // 2 to 0
            &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],            // 2 to R
        ],
        [
            &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],            // L to 0
            &[(0, 0), (-1, 0)],                                      // L to R
            &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],            // L to 2
        ],
    ],
};
