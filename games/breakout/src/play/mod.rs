//! How a run moves on, a tick at a time.

mod balls;
mod bricks;
mod flow;
mod paddles;
mod pickups;
mod stalls;

pub use balls::SHIELD_HEIGHT;
pub use pickups::{BOLT_SPEED, CAPSULE_SPEED};
