//! The upgrades, and what their cards say. The files in `play` give them their effects.

use serde::Serialize;

/// Replays depend on this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Upgrade {
    Wingspan,
    Drag,
    Brakes,
    Hammer,
    Twin,
    Fission,
    Spare,
    Salvage,
    Net,
    Magnet,
    Prospector,
    Battery,
    Purifier,
    Turret,
    Shrapnel,
    Arc,
    Drill,
    Homing,
    Slayer,
    Deflector,
    Anvil,
    Swarm,
    Greed,
    Pact,
}

pub struct Card {
    pub upgrade: Upgrade,
    pub name: &'static str,
    /// How many times it can be taken.
    pub most: u8,
    pub gain: &'static str,
    /// Most have none, and this is empty.
    pub price: &'static str,
}

const fn card(upgrade: Upgrade, name: &'static str, most: u8, gain: &'static str) -> Card {
    Card {
        upgrade,
        name,
        most,
        gain,
        price: "",
    }
}

impl Card {
    const fn costing(self, price: &'static str) -> Self {
        Self { price, ..self }
    }
}

#[rustfmt::skip]
const CARDS: [Card; 24] = [
    card(Upgrade::Wingspan, "wingspan", 3, "A paddle 15% wider."),
    card(Upgrade::Drag, "drag", 3, "Balls fly 6% slower."),
    card(Upgrade::Brakes, "brakes", 1, "Balls slow down as they fall to the paddle."),
    card(Upgrade::Hammer, "hammer", 2, "Balls do +1 damage."),
    card(Upgrade::Twin, "twin", 2, "Each serve has one more ball."),
    card(Upgrade::Fission, "fission", 1, "A lone ball splits on the paddle's middle."),
    card(Upgrade::Spare, "spare", 2, "One more life, now."),
    card(Upgrade::Salvage, "salvage", 1, "One more life after each boss."),
    card(Upgrade::Net, "net", 1, "Saves your last ball once in each sector."),
    card(Upgrade::Magnet, "magnet", 1, "Gifts drift to the paddle, and traps away."),
    card(Upgrade::Prospector, "prospector", 2, "Bricks drop far more capsules."),
    card(Upgrade::Battery, "battery", 2, "Good capsules last 60% longer."),
    card(Upgrade::Purifier, "purifier", 1, "Traps become force fields."),
    card(Upgrade::Turret, "turret", 3, "The paddle fires a bolt every few seconds."),
    card(Upgrade::Shrapnel, "shrapnel", 2, "Every few bricks, one explodes."),
    card(Upgrade::Arc, "arc", 2, "A broken brick may strike another with lightning."),
    card(Upgrade::Drill, "drill", 2, "Off the paddle, a ball goes through two more bricks."),
    card(Upgrade::Homing, "homing", 1, "Rising balls curve to the boss, or to a brick."),
    card(Upgrade::Slayer, "slayer", 2, "Each hit on a boss does +1 damage."),
    card(Upgrade::Deflector, "deflector", 1, "A boss's shots stun half as long, and bounce back."),
    card(Upgrade::Anvil, "anvil", 1, "Balls do +2 damage.")
        .costing("The paddle is 15% narrower."),
    card(Upgrade::Swarm, "swarm", 1, "Multiball at every 20th brick.")
        .costing("Balls fly 5% faster."),
    card(Upgrade::Greed, "greed", 2, "Bricks and bosses pay double.")
        .costing("Balls fly 5% faster."),
    card(Upgrade::Pact, "pact", 1, "Each level starts with pierce, lasers and a force field.")
        .costing("It costs a life."),
];

impl Upgrade {
    pub fn all() -> impl Iterator<Item = Self> {
        CARDS.iter().map(|card| card.upgrade)
    }

    pub fn card(self) -> &'static Card {
        &CARDS[self as usize]
    }
}

/// How many times each has been taken.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Upgrades([u8; CARDS.len()]);

impl Upgrades {
    /// Reads names with spaces or commas between. A name stands once for each time it is taken.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut upgrades = Self::default();
        for name in text.replace(',', " ").split_whitespace() {
            let Some(card) = CARDS
                .iter()
                .find(|card| card.name.eq_ignore_ascii_case(name))
            else {
                let known = CARDS.map(|card| card.name).join(", ");
                return Err(format!("`{name:.30}` is no upgrade: expected {known}"));
            };
            if !upgrades.has_room_for(card.upgrade) {
                return Err(format!("the limit for `{}` is {}", card.name, card.most));
            }
            upgrades.add(card.upgrade);
        }
        Ok(upgrades)
    }

    pub fn rank(&self, upgrade: Upgrade) -> u8 {
        self.0[upgrade as usize]
    }

    pub fn has_room_for(&self, upgrade: Upgrade) -> bool {
        self.rank(upgrade) < upgrade.card().most
    }

    pub fn add(&mut self, upgrade: Upgrade) {
        self.0[upgrade as usize] += 1;
    }

    /// Those that have been taken, each with its rank.
    pub fn taken(&self) -> impl Iterator<Item = (Upgrade, u8)> {
        Upgrade::all().zip(self.0).filter(|(_, rank)| *rank > 0)
    }
}
