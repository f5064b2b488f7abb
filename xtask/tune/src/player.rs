//! One player of a practice game, and the positions that they might have been in instead.
//!
//! All of these get the same pieces, volleys and holes. Luck then mostly cancels out of the
//! differences between their values, and those are what a search goes by.

use std::collections::VecDeque;

use afterglow_core::Random;
use afterglow_well::cpu::features::{self, Features, Outlook};
use afterglow_well::cpu::{Forecast, Line, Lock, Position, Situation};
use afterglow_well::{Field, MODERN, Piece};

const IN_VIEW: usize = 6;

pub struct Player {
    /// Whole bags, less what has been played.
    queue: VecDeque<Piece>,
    /// The first is the real one.
    variants: Vec<Variant>,
}

#[derive(Clone)]
struct Variant {
    position: Position,
    /// The sizes of the volleys that are pending or unseen, oldest first.
    volleys: VecDeque<u32>,
    /// The position as the last search saw it. A new game has none.
    features: Option<Features>,
}

impl Player {
    pub fn new() -> Self {
        Self {
            queue: VecDeque::new(),
            variants: vec![Variant {
                position: Position::new(Field::new(&MODERN)),
                volleys: VecDeque::new(),
                features: None,
            }],
        }
    }

    pub fn position(&self) -> Position {
        self.variants[0].position
    }

    /// Each position as it is now, with the features that it was judged by.
    pub fn positions(&self) -> Vec<(Position, Option<Features>)> {
        let variants = self.variants.iter();
        variants
            .map(|variant| (variant.position, variant.features))
            .collect()
    }

    pub fn forecast(&mut self, random: &mut Random) -> Forecast {
        if self.queue.len() < IN_VIEW {
            let mut bag = Piece::ALL;
            random.shuffle(&mut bag);
            self.queue.extend(bag);
        }
        let pieces = self.queue.iter().copied();
        Forecast::new(pieces.clone().take(IN_VIEW), pieces.skip(IN_VIEW))
    }

    /// Plays the first line, and imagines the others. It returns what the first did.
    pub fn play(
        &mut self,
        situation: &Situation,
        lines: &[Line],
        random: &mut Random,
    ) -> Vec<Lock> {
        let start = self.variants[0].clone();
        let mut played = Vec::new();
        for line in lines {
            let mut variant = start.clone();
            let locks = variant.play(situation, line);
            played.push((variant, locks));
        }
        let used = played[0].0.position.used;
        let locks = played[0].1.clone();
        self.queue.drain(..usize::from(used));

        // Half of the samples are seen in a mirror, so that both sides learn from every game.
        let is_mirrored = random.below(2) == 0;
        let seed = random.below(u32::MAX).into();
        self.variants.clear();
        for (mut variant, _) in played {
            if variant.position.used != used {
                continue;
            }
            let mut seen = variant.position;
            if is_mirrored {
                seen = seen.mirrored();
            }
            variant.features = Some(features::list(&seen, Outlook::of(&seen, situation)));
            variant.position.used = 0;
            variant.reveal_garbage(&mut Random::new(seed, 0));
            self.variants.push(variant);
        }
        locks
    }

    pub fn receive(&mut self, rows: u32, random: &mut Random) {
        if rows == 0 {
            return;
        }
        // About half of all volleys come too late to rise at the next lock.
        let is_ripe = random.below(2) == 0;
        for variant in &mut self.variants {
            variant.volleys.push_back(rows);
            let garbage = &mut variant.position.garbage;
            garbage.pending = garbage.pending.saturating_add(rows as u8);
            if is_ripe {
                garbage.ripe = garbage.pending;
            }
        }
    }
}

impl Variant {
    fn play(&mut self, situation: &Situation, line: &Line) -> Vec<Lock> {
        let mut locks = Vec::new();
        for choice in line {
            let lock = situation
                .play(&mut self.position, *choice)
                .unwrap_or_default();
            let mut cancelled = lock.cancelled;
            while cancelled > 0 {
                cancelled -= self.take_oldest(cancelled);
            }
            locks.push(lock);
        }
        locks
    }

    /// Gives each volley that has risen its hole.
    fn reveal_garbage(&mut self, random: &mut Random) {
        let mut unseen = u32::from(std::mem::take(&mut self.position.garbage.unseen));
        while unseen > 0 {
            let rows = self.take_oldest(unseen);
            let hole = random.below(MODERN.width.into()) as u8;
            for _ in 0..rows {
                self.position.field.raise(hole);
            }
            unseen -= rows;
        }
    }

    /// Takes up to `most` rows from the oldest volley.
    fn take_oldest(&mut self, most: u32) -> u32 {
        let volley = self.volleys.pop_front().unwrap_or(most);
        if volley > most {
            self.volleys.push_front(volley - most);
        }
        volley.min(most)
    }
}
