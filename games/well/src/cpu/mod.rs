//! The CPU player: [`moves`] lists resting places, an [`Analyser`] ranks them by what a [`Judge`]
//! values, and a [`CpuPlayer`] presses the buttons. An [`OutsideBot`] leaves the ranking to another program.

mod analyser;
mod executor;
pub mod features;
mod forecast;
mod judge;
pub mod moves;
mod network;
mod outside;
mod pace;
mod perfect_clear;
mod player;
mod position;
mod situation;
mod skill;
mod stack;
mod tbp;
mod tree;
mod weights;

pub use analyser::{Analyser, Effort, Line, RankedMove};
pub use executor::MoveExecutor;
pub use forecast::Forecast;
pub use judge::Judge;
pub use network::{HIDDEN, Network, ROW};
pub use outside::OutsideBot;
pub use pace::Pace;
pub use perfect_clear::{ClearSolver, Search};
pub use player::CpuPlayer;
pub use position::{Choice, Garbage, Lock, Position, Versus};
pub use situation::{Rivalry, Situation};
pub use skill::Skill;
pub(crate) use stack::Stack;
pub use weights::Weights;
