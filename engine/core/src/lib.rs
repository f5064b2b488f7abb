//! What an Afterglow game is written against.
//!
//! A game is a value that implements [`Game`]. It reads [`Input`], draws on a [`Canvas`] and asks
//! for [`Effects`]. Nothing here touches a window, a GPU, a device or a clock, so a game builds and
//! tests in seconds.

mod canvas;
mod color;
pub mod conformance;
pub mod ease;
mod effects;
mod fingerprint;
mod game;
#[doc(hidden)]
pub mod host;
mod info;
mod input;
mod options;
mod particles;
mod random;
mod rect;
mod sampler;
mod scene;
mod setup;
mod show;
mod sound;

pub use canvas::{Canvas, Image, Shape, Text, Texture};
pub use color::Color;
pub use effects::Effects;
pub use fingerprint::Fingerprint;
pub use game::{Bot, Figure, Game, Graph, Outcome, Summary};
pub use glam::{Vec2, vec2};
pub use host::machine::Cabinet;
pub use info::{Gestures, Info, Mode, Palette, Ranking, Seating, Shelf, ShelfItem};
pub use input::{Action, Input};
pub use options::{Opt, Values};
pub use particles::Burst;
pub use random::Random;
pub use rect::Rect;
pub use sampler::Sampler;
pub use scene::{Look, Scene};
pub use serde_json::{Value as Json, json};
pub use setup::{Progress, Seat, Setup, SetupError};
pub use show::{Clock, Thousands};
pub use sound::{Music, Tone, Wave};

/// Ticks in a second of play.
pub const TICK_RATE: u32 = 120;

/// The most players that one screen holds.
pub const MAX_SEATS: usize = 4;

/// The whole number of ticks nearest to a time in milliseconds.
pub const fn ticks(milliseconds: u32) -> u32 {
    (milliseconds * TICK_RATE + 500) / 1000
}
