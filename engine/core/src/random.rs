//! Random numbers that are the same on every platform and in every release.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde::Serialize;

/// A seeded stream of random numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[doc(alias = "rng")]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// One of a seed's independent streams. Give each kind of luck its own.
    pub fn new(seed: u64, stream: u8) -> Self {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..stream {
            generator.jump();
        }
        Self(generator)
    }

    /// A number from 0 up to, but not including, `bound`. It is 0 if the bound is.
    pub fn below(&mut self, bound: u32) -> u32 {
        // The bias is under 2^-32, and every call takes exactly one number from the stream.
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// A float from `low` to `high`, for effects and never for play.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        const STEPS: u32 = 1 << 24;
        low + (high - low) * self.below(STEPS) as f32 / STEPS as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every stored replay depends on these.
    #[test]
    fn streams_never_change() {
        let draw = |stream| {
            let mut random = Random::new(7, stream);
            [(); 4].map(|()| random.below(1000))
        };
        let mut deck = [0, 1, 2, 3, 4, 5, 6];
        Random::new(7, 0).shuffle(&mut deck);
        assert_eq!(
            (draw(0), draw(1), deck),
            (
                [55, 172, 717, 427],
                [957, 414, 936, 887],
                [4, 6, 2, 5, 3, 1, 0]
            )
        );
    }

    #[test]
    fn every_order_is_about_as_likely() {
        let mut random = Random::new(1, 0);
        let mut seen = std::collections::BTreeMap::new();
        for _ in 0..6000 {
            let mut items = [0, 1, 2];
            random.shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 6);
        assert!(
            seen.values().all(|count| (900..1100).contains(count)),
            "{seen:?}"
        );
    }
}
