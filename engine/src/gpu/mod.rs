//! From a canvas to pixels, on whatever texture a platform provides.

pub(crate) mod device;
mod pipelines;
mod post;
pub(crate) mod renderer;
mod scanlines;
mod sprites;

pub(crate) use device::Gpu;
pub(crate) use renderer::{FrameCost, Renderer, downscale};
