//! The falling-block well that Blocks and Cellblock share: its rules, its CPU player and its picture.
//!
//! Columns count from 0 at the left, and rows from 0 at the floor.

#![forbid(clippy::disallowed_methods, clippy::disallowed_types)]
#![deny(clippy::float_arithmetic)]

pub mod actions;
mod board;
pub mod cpu;
mod field;
pub mod fumen;
mod handling;
mod holes;
mod kicks;
pub mod options;
mod piece;
mod queue;
pub mod review;
mod route;
mod rules;
mod score;
mod snapshot;
mod versus;
#[expect(clippy::float_arithmetic, reason = "drawing is no part of play")]
pub mod view;
mod well;

pub use board::{Board, Cell};
pub use field::Field;
pub use handling::Handling;
pub use holes::Holes;
pub use piece::{Piece, Pose};
pub use route::{Route, Step, finesse, shortest_route};
pub use rules::{MODERN, RETRO, Rules, Speed, WIDE};
pub use score::{Clear, Spin};
pub use snapshot::Snapshot;
pub use versus::VersusRules;
pub use well::{Event, Loss, Stats, Well};
