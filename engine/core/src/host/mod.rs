//! The engine's side of a game: running, recording and replaying it.
//!
//! Games never need this module, and it may change in any release.

pub(crate) mod cabinet;
pub(crate) mod command;
mod drivers;
pub(crate) mod dyn_game;
mod journal;
mod landmarks;
mod online;
mod playback;
mod presenter;
pub(crate) mod replay;
mod review;
pub(crate) mod run;
pub(crate) mod scenario;
mod setup;
pub(crate) mod simulation;
pub(crate) mod timeline;
mod timestep;
mod transcription;

pub use cabinet::find_game;
pub use command::Command;
pub use dyn_game::DynGame;
pub use journal::{Entry, Header};
pub use landmarks::{Landmarks, SPLIT_LINES};
pub use playback::Playback;
pub use replay::{Replay, ReplayError};
pub use review::{ReviewError, ReviewJob, report_review};
pub use run::{Run, load_setup};
pub use scenario::{Scenario, ScenarioError};
pub use setup::{NamedOption, tell_cpus_apart};
pub use simulation::Simulation;
pub use timeline::{TickSource, Timeline};
pub use transcription::Transcription;

pub use crate::canvas::atlas::Atlas;
pub use crate::canvas::frame::DrawList;
pub use crate::canvas::sprite::Sprite;
pub use crate::canvas::{
    InputRegions, Layer, PointerRange, SMALLEST_TEXT, Space, TextFieldRegion, TextRun,
};
pub use crate::color::PARTY_COLORS;
pub use crate::constants::{CPU_LEVELS, MAX_TICKS};
pub use crate::control::{Button, Control, key_names};
pub use crate::effects::Rumble;
pub use crate::input::{DefaultControls, Inputs};
pub use crate::options::Value;
pub use crate::options::check::find_option;
pub use crate::pad_maker::PadMaker;
pub use crate::scene::{DrawParams, Prompts};
pub use crate::show::one_of;
pub use crate::ui::frame::{MenuInput, PadLabels, UiFrame};
pub use crate::ui::widgets::LONGEST_HOLD_STEP;

/// What the engine may do with the public types, and a game may not.
pub mod prelude {
    pub use super::cabinet::CabinetExt;
    pub use super::setup::SetupExt;
    pub use crate::canvas::frame::CanvasExt;
    pub use crate::info::{InfoExt, ModeExt};
    pub use crate::input::{ActionExt, InputExt};
    pub use crate::options::check::{OptExt, ValuesExt};
    pub use crate::page::{PageInfoExt, VisitExt};
    pub use crate::setup::SeatExt;
    pub use crate::ui::frame::UiExt;
}
