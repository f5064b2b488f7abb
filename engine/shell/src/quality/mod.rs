//! How much the picture may cost, and how that is found out by itself.

mod automatic;
mod governor;
mod learned;
mod preset;

pub(crate) use automatic::AutoQuality;
pub(crate) use learned::LearnedQuality;
pub use preset::{Preset, PresetExt, Quality};
