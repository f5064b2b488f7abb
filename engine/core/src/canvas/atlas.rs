//! One texture for all glyphs and images, filled by shelf packing as they are first drawn.

use std::collections::HashMap;
use std::ops::Range;

use super::font::{Fonts, GlyphKey};
use super::image::{Image, Texture};
use crate::Vec2;

/// Each entry has its edge repeated once all round, so that filtering never reads a neighbour.
const PADDING: usize = 1;
/// Images leave this many rows free, so that no picture crowds out the text.
const ROWS_KEPT_FOR_GLYPHS: usize = 512;
/// The sizes that an image is tried at until one fits, in 64ths of its own.
const IMAGE_SCALES: [usize; 7] = [64, 56, 32, 16, 8, 4, 1];
/// Starting again is worth its cost once this many pixels belong to entries that are out of use.
const WORTH_RECLAIMING: usize = Atlas::SIDE * Atlas::SIDE / 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Glyph {
    pub texture: Texture,
    /// From the pen, on a line through the middle of the capitals, to the top left corner.
    pub offset: Vec2,
}

struct Entry<T> {
    value: T,
    last_frame: u64,
}

/// A band of rows that is filled from left to right.
#[derive(Clone, Copy)]
struct Shelf {
    top: usize,
    height: usize,
    filled: usize,
}

/// The pixels, and a note of which rows the GPU has not seen.
pub struct Atlas {
    pixels: Vec<[u8; 4]>,
    changed: Range<usize>,
    shelves: Vec<Shelf>,
    /// Whether anything has failed to fit since the atlas was last emptied.
    overflowed: bool,
    frame: u64,
    pub(super) fonts: Fonts,
    glyphs: HashMap<GlyphKey, Entry<Glyph>>,
    images: HashMap<u32, Entry<Texture>>,
}

impl Atlas {
    /// The width, and the most height: every GPU takes a texture of this size.
    pub const SIDE: usize = 2048;
    /// Enough for a run at 1280 by 720. Growing holds the old pixels and the new at once.
    const FIRST_HEIGHT: usize = 256;

    pub(super) fn new() -> Self {
        Self {
            pixels: vec![[0; 4]; Self::SIDE * Self::FIRST_HEIGHT],
            changed: 0..0,
            shelves: Vec::with_capacity(128),
            overflowed: false,
            frame: 0,
            fonts: Fonts::new(),
            glyphs: HashMap::with_capacity(1024),
            images: HashMap::new(),
        }
    }

    /// All the rows, as RGBA with premultiplied alpha.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The number of rows, which only grows.
    pub fn height(&self) -> usize {
        self.pixels.len() / Self::SIDE
    }

    /// Whether any row has been written since the changes were last taken.
    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The rows written since the last call.
    pub fn take_changes(&mut self) -> Range<usize> {
        std::mem::take(&mut self.changed)
    }

    /// Forgets everything if space is short and that would free some. What is in use comes back.
    pub(super) fn begin_frame(&mut self) {
        let is_short = self.overflowed || self.rows_used() > Self::SIDE * 7 / 8;
        if is_short && self.unused_pixels() >= WORTH_RECLAIMING {
            self.glyphs.clear();
            self.images.clear();
            self.shelves.clear();
            self.overflowed = false;
        }
        self.frame += 1;
    }

    /// The rows below these hold nothing that is drawn.
    pub fn rows_used(&self) -> usize {
        let last = self.shelves.last();
        last.map_or(0, |shelf| shelf.top + shelf.height)
    }

    /// The area of the entries that the last frame did not draw.
    fn unused_pixels(&self) -> usize {
        let mut pixels = 0;
        for glyph in self.glyphs.values() {
            if glyph.last_frame != self.frame {
                pixels += glyph.value.texture.area();
            }
        }
        for image in self.images.values() {
            if image.last_frame != self.frame {
                pixels += image.value.area();
            }
        }
        pixels
    }

    /// Finds room above the row `limit`, and returns its top left corner.
    fn allocate(&mut self, [width, height]: [usize; 2], limit: usize) -> Option<[usize; 2]> {
        // A shelf more than twice as high as an entry would be wasted on it.
        let suits = |shelf: &&mut Shelf| {
            (height..=2 * height).contains(&shelf.height) && shelf.filled + width <= Self::SIDE
        };
        if let Some(shelf) = self.shelves.iter_mut().find(suits) {
            let left = shelf.filled;
            shelf.filled += width;
            return Some([left, shelf.top]);
        }
        // Rounded up, so that the letters of one size share a shelf.
        let height = height.next_multiple_of(8);
        // Nothing lies under the last shelf, so it can grow. That keeps a small atlas small.
        if let Some(last) = self.shelves.last_mut()
            && last.filled + width <= Self::SIDE
            && last.top + height <= limit
        {
            let left = last.filled;
            last.filled += width;
            last.height = last.height.max(height);
            return Some([left, last.top]);
        }
        let top = self.rows_used();
        if top + height > limit {
            self.overflowed = true;
            return None;
        }
        self.shelves.push(Shelf {
            top,
            height,
            filled: width,
        });
        Some([0, top])
    }

    /// Copies in an entry whose pixels are given by column and row, if there is room.
    fn store(
        &mut self,
        [width, height]: [usize; 2],
        limit: usize,
        pixel: impl Fn(usize, usize) -> [u8; 4],
    ) -> Option<Texture> {
        let padded = [width + 2 * PADDING, height + 2 * PADDING];
        let [left, top] = self.allocate(padded, limit)?;
        let bottom = top + padded[1];
        if bottom > self.height() {
            let length = Self::SIDE * bottom.next_power_of_two();
            self.pixels.resize(length, [0; 4]);
        }
        for y in 0..padded[1] {
            let row = y.saturating_sub(PADDING).min(height - 1);
            for x in 0..padded[0] {
                let column = x.saturating_sub(PADDING).min(width - 1);
                self.pixels[(top + y) * Self::SIDE + left + x] = premultiply(pixel(column, row));
            }
        }
        self.changed = if self.changed.is_empty() {
            top..bottom
        } else {
            self.changed.start.min(top)..self.changed.end.max(bottom)
        };
        Some(Texture::new(
            [left + PADDING, top + PADDING],
            [width, height],
        ))
    }

    pub(super) fn image(&mut self, image: &Image) -> Texture {
        if let Some(entry) = self.images.get_mut(&image.id) {
            entry.last_frame = self.frame;
            return entry.value;
        }
        let stored = IMAGE_SCALES
            .into_iter()
            .find_map(|scale| self.store_scaled(image, scale));
        let entry = Entry {
            value: stored.unwrap_or_default(),
            last_frame: self.frame,
        };
        self.images.entry(image.id).or_insert(entry).value
    }

    fn store_scaled(&mut self, image: &Image, sixty_fourths: usize) -> Option<Texture> {
        let [width, height] = image.size;
        let size = image.size.map(|side| (side * sixty_fourths).div_ceil(64));
        self.store(size, Self::SIDE - ROWS_KEPT_FOR_GLYPHS, |x, y| {
            let column = x * width / size[0];
            let row = y * height / size[1];
            image.pixels[row * width + column].0
        })
    }

    pub(super) fn glyph(&mut self, key: GlyphKey) -> Glyph {
        if let Some(entry) = self.glyphs.get_mut(&key) {
            entry.last_frame = self.frame;
            return entry.value;
        }
        let entry = Entry {
            value: self.store_glyph(key).unwrap_or_default(),
            last_frame: self.frame,
        };
        self.glyphs.entry(key).or_insert(entry).value
    }

    fn store_glyph(&mut self, key: GlyphKey) -> Option<Glyph> {
        let bitmap = self.fonts.rasterise(key)?;
        let texture = self.store(bitmap.size, Self::SIDE, |x, y| {
            let coverage = bitmap.coverage[y * bitmap.size[0] + x];
            [255, 255, 255, (coverage * 255.0 + 0.5) as u8]
        })?;
        Some(Glyph {
            texture,
            offset: bitmap.offset,
        })
    }
}

fn premultiply([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scale = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}

#[cfg(test)]
mod tests {
    use super::super::font::Face;
    use super::*;
    use crate::Color;

    fn largest_image(red: u8) -> Image {
        Image::from_fn(1024, 1024, |_, _| Color([red, 0, 0, 255]))
    }

    fn red_at_middle(atlas: &Atlas, texture: Texture) -> u8 {
        let [left, top, right, bottom] = texture.0.map(usize::from);
        atlas.pixels[top.midpoint(bottom) * Atlas::SIDE + left.midpoint(right)][0]
    }

    #[test]
    fn a_few_entries_of_many_heights_share_their_rows() {
        let mut atlas = Atlas::new();
        for height in [6, 14, 30, 62, 110, 10, 40] {
            atlas.allocate([40, height], Atlas::SIDE).unwrap();
        }
        assert_eq!(atlas.rows_used(), 112);
    }

    #[test]
    fn many_of_the_largest_images_all_draw_and_are_copied_once() {
        let images: Vec<_> = (1..=6).map(largest_image).collect();
        let letter = GlyphKey {
            face: Face::Large,
            letter: 'A',
            pixels: 160,
            halo: false,
        };
        let mut atlas = Atlas::new();
        for frame in 0..4 {
            atlas.begin_frame();
            for (image, red) in images.iter().zip(1..) {
                let texture = atlas.image(image);
                assert!(texture.size().x >= 256.0, "image {red} is {texture:?}");
                assert_eq!(red_at_middle(&atlas, texture), red);
            }
            assert!(atlas.glyph(letter).texture.area() > 0);
            assert_eq!(atlas.take_changes().is_empty(), frame > 0);
        }
    }

    #[test]
    fn an_image_regains_its_full_size_once_the_one_in_its_way_is_out_of_use() {
        let [first, second] = [1, 2].map(largest_image);
        let mut atlas = Atlas::new();
        atlas.image(&first);
        assert_eq!(atlas.image(&second).size().x, 896.0);
        atlas.begin_frame();
        atlas.image(&second);
        atlas.begin_frame();
        assert_eq!(atlas.image(&second).size().x, 1024.0);
    }
}
