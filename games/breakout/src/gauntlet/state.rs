//! The state that a gauntlet adds to a run.

use afterglow_core::{Random, TICK_RATE, ticks};
use serde::Serialize;

use super::boss::{Boss, Shot};
use super::upgrade::{Upgrade, Upgrades};
use crate::ball::MAX_BALLS;
use crate::fixed::Point;

pub const TIME_LIMIT: u32 = 55 * 60 * TICK_RATE;
/// A press that was meant for the last ball must not take an upgrade.
const OFFER_DELAY: u32 = ticks(600);

/// Three cards side by side. The one over the chooser's paddle is taken.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Offer {
    pub upgrades: [Upgrade; 3],
    /// The seat whose turn it is.
    pub chooser: usize,
    pub age: u32,
}

impl Offer {
    pub fn is_open(&self) -> bool {
        self.age >= OFFER_DELAY
    }

    pub fn card_over(&self, x: i64, field: Point) -> usize {
        (x * self.upgrades.len() as i64 / field.x) as usize
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Gauntlet {
    pub upgrades: Upgrades,
    pub has_offers: bool,
    pub offer: Option<Offer>,
    pub boss: Option<Boss>,
    pub shots: Vec<Shot>,
    /// The ticks for which each paddle cannot move.
    pub stunned: [u32; 2],
    /// Whether the net has made its save in this sector.
    pub is_net_used: bool,
    /// The bricks that each ball may still drill through, by its id.
    pub drills: Vec<u8>,
    /// Only offers draw on it, so that how a level went does not change the next one.
    random: Random,
}

impl Gauntlet {
    pub fn new(seed: u64, upgrades: Upgrades, has_offers: bool) -> Self {
        Self {
            upgrades,
            has_offers,
            offer: None,
            boss: None,
            shots: Vec::with_capacity(64),
            stunned: [0; 2],
            is_net_used: false,
            drills: vec![0; MAX_BALLS],
            random: Random::new(seed, 1),
        }
    }

    pub fn has_net(&self) -> bool {
        self.upgrades.rank(Upgrade::Net) > 0 && !self.is_net_used
    }

    /// Deals three of the upgrades that have room and are of use, if there are three.
    pub fn make_offer(&mut self, chooser: usize, is_of_use: impl Fn(Upgrade) -> bool) {
        let mut deck = Vec::from_iter(Upgrade::all());
        self.random.shuffle(&mut deck);
        deck.retain(|upgrade| self.upgrades.has_room_for(*upgrade) && is_of_use(*upgrade));
        self.offer = deck.first_chunk().map(|&upgrades| Offer {
            upgrades,
            chooser,
            age: 0,
        });
    }
}
