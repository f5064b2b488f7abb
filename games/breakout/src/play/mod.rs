//! How a run moves on, a tick at a time.

mod balls;
mod bosses;
mod bricks;
mod flow;
mod offers;
mod paddles;
mod pickups;
mod stalls;
mod upgrades;

pub use balls::SHIELD_HEIGHT;
pub use pickups::{BOLT_SPEED, CAPSULE_SPEED};
