//! Turns what winit and gilrs report into the shell's events.

mod keyboard;
mod pads;

pub(crate) use keyboard::translate;
pub(crate) use pads::{Pads, pad_names};
