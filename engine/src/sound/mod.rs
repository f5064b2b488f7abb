//! One synthesiser and mixer. A platform takes its samples to the speakers.

mod instruments;
mod mixer;
mod offline;
mod sequencer;
mod voice;

pub(crate) use mixer::{BLOCK, Message, Mixer};
pub use offline::OfflineMixer;
