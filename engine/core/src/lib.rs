//! What an Afterglow game is written against.
//!
//! A game is a value that implements [`Game`]. It reads [`Input`], draws on a [`Canvas`] and asks
//! for [`Effects`]. Nothing here touches a window, a GPU, a device or a clock, so a game builds and
//! tests in seconds.

#![forbid(clippy::disallowed_methods, clippy::disallowed_types)]

mod bot;
mod canvas;
mod color;
pub mod conformance;
mod constants;
mod control;
mod demo;
pub mod ease;
mod effects;
#[doc(hidden)]
pub mod file_names;
mod files;
mod fingerprint;
mod game;
#[doc(hidden)]
pub mod host;
mod info;
mod input;
mod online;
mod options;
mod pad_maker;
mod page;
mod palette;
mod particles;
mod random;
mod rect;
#[doc(hidden)]
pub mod review;
mod sampler;
mod scene;
mod setup;
#[doc(hidden)]
pub mod sharing;
mod show;
mod sound;
mod standings;
pub mod testing;
pub mod ui;
mod undo;

pub use bot::{Bot, BotLink, Launcher, Received};
pub use canvas::{Canvas, Image, Shape, Text, Texture};
pub use color::Color;
pub use constants::{MAX_SEATS, TICK_RATE, ticks};
pub use demo::Demo;
pub use effects::Effects;
pub use files::{FileError, Files, MAX_FILE_BYTES, MemoryFiles};
pub use fingerprint::Fingerprint;
pub use game::{Figure, Game, Graph, Outcome, Summary};
pub use glam::{Vec2, vec2};
pub use host::cabinet::Cabinet;
pub use info::{Gestures, Info, Mode, Ranking, Seating, Shelf, ShelfItem};
pub use input::{Action, Input};
pub use online::Online;
pub use options::{Opt, Values};
pub use page::{Message, Page, PageInfo, Request, Shortcut, TextPrompt, Visit};
pub use palette::Palette;
pub use particles::Burst;
pub use random::Random;
pub use rect::Rect;
pub use sampler::Sampler;
pub use scene::{Look, Scene};
pub use serde_json::{Value as Json, json};
pub use setup::{Progress, Seat, Setup, SetupError};
pub use show::{Clock, Ordinal, Thousands};
pub use sound::{Music, Tone, Wave};
pub use standings::{SeatResult, Tally};
#[doc(hidden)]
pub use undo::UndoHistory;
