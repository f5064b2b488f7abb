//! What every platform does with a pad's raw readings.

mod dead_zone;
mod pad_filter;

pub(crate) use pad_filter::{PadFilter, Reading};
