//! Drills and perfect-clear practice: a deal, a try at it, a verdict, and a streak.

mod adviser;
mod attempt;
mod dealer;
mod trainer;

pub use adviser::{Advice, Adviser};
pub use attempt::{Miss, Verdict};
pub use dealer::Course;
pub use trainer::Trainer;
