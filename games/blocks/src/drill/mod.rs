//! Drills: what a file asks the player to build, and in which orders that can be done.

mod file;
mod library;
mod plan;
mod sketch;
mod step;

pub use file::text_for_fumen;
pub use library::{BUILT_IN, built_in};
pub use plan::{Drill, Kind, Stage, can_build};
pub use step::Step;
