//! All that differs from one system to another: its window, devices, speakers, files and network.

mod native;

pub use native::*;
