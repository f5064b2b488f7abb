//! One synthesiser and mixer, handed to rodio as a single source.

mod instruments;
mod mixer;
mod offline;
mod output;
mod sequencer;
mod speaker;
mod voice;

pub use offline::OfflineMixer;
pub(crate) use output::{DEFAULT_BUFFER_FRAMES, device_name};
pub(crate) use speaker::Speaker;
