//! What only a gauntlet has: upgrades, offers of them, and bosses.

pub mod boss;
mod state;
mod upgrade;

pub use state::{Gauntlet, Offer, TIME_LIMIT};
pub use upgrade::{Upgrade, Upgrades};
