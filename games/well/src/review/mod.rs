//! The review of a game: a [`Recorder`] notes each move, and a [`WellAnalysis`] puts a cost to it.

mod analysis;
mod cost;
mod notes;
mod reason;
mod recorder;

pub use analysis::WellAnalysis;
pub use recorder::{REACTION, Recorder};
