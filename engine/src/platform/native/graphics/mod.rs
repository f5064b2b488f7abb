//! The renderer in a window or offscreen, and the frames that are read back from it.

mod adapter_order;
mod adapters;
mod damage;
mod offscreen;
mod partial;
mod picture;
mod readback;
mod shared_memory;
mod surface;
mod swap_chain;
// They need Vulkan and GL side by side.
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod timer;

pub(crate) use adapters::Drivers;
pub(crate) use offscreen::default_post;
pub use offscreen::{OffscreenRenderer, PartialRenderer};
pub use picture::{GifEncoder, Picture};
pub(crate) use surface::{Surface, size_of_window};
pub(crate) use timer::GpuTimer;
