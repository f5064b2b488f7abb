//! The review of a game: a [`Recorder`] notes each move, and a [`WellAnalysis`] puts a cost to it.

mod advice;
mod analysis;
mod cost;
mod notes;
mod reason;
mod recorder;
mod sequel;

pub use advice::Advice;
pub use analysis::WellAnalysis;
pub use recorder::{REACTION, Recorder};
