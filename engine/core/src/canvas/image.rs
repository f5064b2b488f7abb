//! Pictures of a game's own, and their places in the atlas.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::{Color, Vec2, vec2};

const LONGEST_SIDE: usize = 1024;

/// A picture of a game's own.
#[derive(Clone, Debug)]
pub struct Image {
    pub(super) id: u32,
    pub(super) size: [usize; 2],
    pub(super) pixels: Vec<Color>,
}

impl Image {
    /// An image whose every pixel is given by its column and row. A side may be up to 1,024.
    ///
    /// The images of one frame share room for about three million pixels. One that does not fit
    /// beside the others is drawn at a lower resolution.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut pixel: impl FnMut(usize, usize) -> Color,
    ) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let width = width.clamp(1, LONGEST_SIDE);
        let height = height.clamp(1, LONGEST_SIDE);
        let pixels = (0..width * height)
            .map(|index| pixel(index % width, index / width))
            .collect();
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            size: [width, height],
            pixels,
        }
    }
}

/// An [`Image`]'s place in the atlas. It holds for one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Texture(pub(super) [u16; 4]);

impl Texture {
    pub(super) fn new([left, top]: [usize; 2], [width, height]: [usize; 2]) -> Self {
        Self([left, top, left + width, top + height].map(|edge| edge as u16))
    }

    pub(super) fn size(self) -> Vec2 {
        let [left, top, right, bottom] = self.0.map(f32::from);
        vec2(right - left, bottom - top)
    }

    pub(super) fn area(self) -> usize {
        self.size().element_product() as usize
    }
}
