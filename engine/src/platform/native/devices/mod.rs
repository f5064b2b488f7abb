//! Turns what winit and gilrs report into the shell's events.

mod keyboard;
mod pads;

pub(crate) use keyboard::{read_legends, translate};
pub(crate) use pads::{Pads, pad_names};
