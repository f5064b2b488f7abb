//! Mutation fuzzing of the files that the arcade reads.

use crate::Random;

/// Pieces of text that parsers trip over.
#[rustfmt::skip]
const TOKENS: [&str; 14] = [
    "\n", "\"", "[", "]]", "=", "-1", "0", "4294967296", "99999999999999999999", "\u{feff}", "é", "*", ":", "\0",
];

/// One of the samples, with a few seeded changes.
pub fn mutation(samples: &[Vec<u8>], seed: u64) -> Vec<u8> {
    let mut random = Random::new(seed, 0);
    let mut below = |bound: usize| random.below(bound as u32) as usize;
    let mut bytes = samples[below(samples.len())].clone();
    for _ in 0..1 + below(3) {
        let start = below(bytes.len() + 1);
        let cut_length = below(2) * below(12);
        let other = &samples[below(samples.len())];
        let inserted = match below(5) {
            0 => Vec::new(),
            1 => vec![below(256) as u8],
            2 => vec![b'0' + below(10) as u8],
            3 => TOKENS[below(TOKENS.len())].into(),
            _ => {
                let piece = other.iter().skip(below(other.len())).take(below(80));
                piece.copied().collect()
            }
        };
        let overwrites = below(2) == 1;
        let removed = if overwrites {
            inserted.len()
        } else {
            cut_length
        };
        let end = (start + removed).min(bytes.len());
        bytes.splice(start..end, inserted);
    }
    bytes
}
