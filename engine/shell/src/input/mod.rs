//! Keys, mice, fingers and pads, as one small set of events. Nothing here knows winit or gilrs.

mod bindings;
mod devices;
mod event;
mod navigator;
mod queue;
mod seat;
mod source;
mod touch;

pub(crate) use bindings::Bindings;
pub(crate) use devices::Devices;
pub use event::{Event, Phase};
pub(crate) use navigator::Navigator;
pub(crate) use seat::SeatInput;
pub use source::{PadId, Source};
