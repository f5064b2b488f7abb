//! From a canvas to pixels, in a window or offscreen.

mod adapter_order;
mod device;
mod offscreen;
mod picture;
mod pipelines;
mod post;
mod renderer;
mod scanlines;
mod sprites;
mod surface;
// They need Vulkan and GL side by side.
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod timer;

pub(crate) use device::Gpu;
pub use offscreen::OffscreenRenderer;
pub use picture::{GifEncoder, Picture};
pub(crate) use renderer::{default_post, downscale};
pub(crate) use surface::{Surface, size_of_window};
pub(crate) use timer::GpuTimer;
