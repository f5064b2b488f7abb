//! The dark lines of an old monitor, as the shaders take them.

use glam::UVec2;

/// In a window smaller than this, a line would hide a whole stroke of a letter.
const SMALLEST_SIDE: u32 = 480;
const FULL_DARKNESS: f32 = 0.34;

#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Scanlines {
    darkness: f32,
    lines_per_pixel: f32,
}

impl Scanlines {
    pub fn new(size: UVec2, strength: f32) -> Self {
        // They are a whole number of pixels apart, or they would beat against the pixel grid.
        let period = 3 * (size.min_element() / 720).max(1);
        let darkness = if size.min_element() < SMALLEST_SIDE {
            0.0
        } else {
            FULL_DARKNESS * strength
        };
        Self {
            darkness,
            lines_per_pixel: 1.0 / period as f32,
        }
    }

    /// How many can be seen in a frame of this height.
    pub fn count(self, height: u32) -> u32 {
        if self.darkness == 0.0 {
            return 0;
        }
        (height as f32 * self.lines_per_pixel).ceil() as u32
    }
}
