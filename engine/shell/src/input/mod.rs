//! Keys, mice, fingers and pads, as one small set of events. Nothing here knows winit or gilrs.

mod bindings;
mod devices;
mod event;
pub(crate) mod menu_bindings;
mod menu_owner;
mod navigator;
mod pad_model;
mod queue;
mod seat;
mod source;
mod steering;
mod touch;

pub(crate) use bindings::Bindings;
pub(crate) use devices::{Devices, finger_label, key_label};
pub use event::{BACKSPACE, Command, DONE, Event, Phase, Slip};
pub(crate) use menu_owner::MenuOwner;
pub(crate) use navigator::{MenuHold, Navigator, has_fixed_use};
pub(crate) use pad_model::PadLayout;
pub use pad_model::PadModel;
pub(crate) use seat::SeatInput;
pub use source::{PadId, Source};
