//! From a canvas to pixels, on whatever texture a platform provides.

mod device;
mod pipelines;
mod post;
mod renderer;
mod scanlines;
mod sprites;

pub(crate) use device::{Gpu, describe, extent};
pub(crate) use renderer::{Renderer, downscale};
