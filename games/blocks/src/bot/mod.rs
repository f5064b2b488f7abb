//! The CPU players: one that plays for a score, and one that does what a drill asks.

mod player;
mod pupil;

pub use player::BlocksBot;
pub use pupil::Pupil;
