//! The gauntlet between its levels: the offer of upgrades, and what a new level starts with.

use afterglow_core::Input;

use crate::actions::FIRE;
use crate::capsule::Power;
use crate::event::Event;
use crate::game::Breakout;
use crate::gauntlet::boss::{Boss, BossKind};
use crate::gauntlet::{Gauntlet, Offer, TIME_LIMIT, Upgrade};
use crate::sector::LEVELS_IN_A_SECTOR;

impl Breakout {
    pub(crate) fn start_gauntlet(&mut self, gauntlet: Gauntlet) {
        let upgrades = gauntlet.upgrades;
        self.gauntlet = Some(gauntlet);
        for (upgrade, rank) in upgrades.taken() {
            for _ in 0..rank {
                self.settle_lives(upgrade);
            }
        }
        self.enter_gauntlet_level();
    }

    pub(crate) fn is_out_of_time(&self) -> bool {
        self.gauntlet.is_some() && self.tick >= TIME_LIMIT
    }

    pub(crate) fn offer(&self) -> Option<Offer> {
        self.gauntlet.as_ref()?.offer
    }

    /// The seat that takes the offer. If its player has left, it passes to the other.
    pub(crate) fn chooser(&self) -> usize {
        self.offer()
            .map_or(0, |offer| offer.chooser % self.paddles.len())
    }

    pub(super) fn make_offer(&mut self) {
        let scoring = self.scoring;
        // Two players take turns.
        let chooser = (self.levels.current as usize - 1) % self.paddles.len();
        if let Some(gauntlet) = &mut self.gauntlet
            && gauntlet.has_offers
        {
            gauntlet.make_offer(chooser, |upgrade| match upgrade {
                Upgrade::Spare => scoring.lives < scoring.most_lives,
                Upgrade::Pact => scoring.lives > 1,
                _ => true,
            });
        }
    }

    /// A tick of an offer.
    pub(super) fn choose_upgrade(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        let seat = self.chooser();
        let field = self.field();
        let Some(gauntlet) = &mut self.gauntlet else {
            return;
        };
        let Some(offer) = &mut gauntlet.offer else {
            return;
        };
        offer.age += 1;
        if offer.is_open() && inputs[seat].pressed(FIRE) {
            let upgrade = offer.upgrades[offer.card_over(self.paddles[seat].at.x, field)];
            gauntlet.upgrades.add(upgrade);
            gauntlet.offer = None;
            self.settle_lives(upgrade);
            events.push(Event::Upgraded(seat));
        }
    }

    fn settle_lives(&mut self, taken: Upgrade) {
        if taken == Upgrade::Spare {
            self.scoring.add_life();
        } else if taken == Upgrade::Pact {
            self.scoring.lives -= 1;
        }
    }

    pub(super) fn enter_gauntlet_level(&mut self) {
        let place_in_sector = self.levels.current % LEVELS_IN_A_SECTOR;
        let sector = self.levels.sector().unwrap_or_default();
        let Some(gauntlet) = &mut self.gauntlet else {
            return;
        };
        gauntlet.boss = None;
        if place_in_sector == 0 {
            gauntlet.boss = Some(Boss::new(BossKind::of(sector)));
        } else if place_in_sector == 1 {
            gauntlet.is_net_used = false;
        }
        if self.has(Upgrade::Pact) {
            for power in [Power::Pierce, Power::Laser, Power::Shield] {
                self.grant(power);
            }
        }
    }
}
