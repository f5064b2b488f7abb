//! The mixer on a sound device, handed to rodio as a single source.

mod output;
mod speaker;

pub(crate) use output::{DEFAULT_BUFFER_FRAMES, device_name};
pub(crate) use speaker::Speaker;
