//! One texture for all glyphs and images, filled as they are first drawn.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use ab_glyph::{Font, FontRef, PxScale};

use crate::{Color, Vec2, vec2};

/// A picture of a game's own.
#[derive(Clone, Debug)]
pub struct Image {
    id: u32,
    size: [usize; 2],
    pixels: Vec<Color>,
}

impl Image {
    /// An image whose every pixel is given by its column and row. A side may be up to 1,024.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut pixel: impl FnMut(usize, usize) -> Color,
    ) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let size @ [width, height] = [width, height].map(|side| side.clamp(1, 1024));
        let pixels = (0..width * height)
            .map(|index| pixel(index % width, index / width))
            .collect();
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            size,
            pixels,
        }
    }
}

/// An [`Image`]'s place in the atlas. It holds for one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Texture(pub(super) [u16; 4]);

impl Texture {
    pub(super) fn size(self) -> Vec2 {
        let [left, top, right, bottom] = self.0.map(f32::from);
        vec2(right - left, bottom - top)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Face {
    /// Press Start 2P.
    Large,
    /// VT323.
    Small,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    pub face: Face,
    pub letter: char,
    pub pixels: u16,
    /// Blurred, to stand behind the letter as its glow.
    pub halo: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Glyph {
    pub texture: Texture,
    /// From the pen, on a line through the middle of the capitals, to the top left corner.
    pub offset: Vec2,
}

/// The pixels, and a note of which rows the GPU has not seen.
pub struct Atlas {
    pixels: Vec<[u8; 4]>,
    changed: Range<usize>,
    /// Where the next entry goes, and the bottom of the shelf that it is on.
    cursor: [usize; 2],
    shelf_bottom: usize,
    overflowed: bool,
    fonts: [FontRef<'static>; 2],
    glyphs: HashMap<GlyphKey, Glyph>,
    images: HashMap<u32, Texture>,
}

impl Atlas {
    /// The width, and the most height: every GPU takes a texture of this size.
    pub const SIDE: usize = 2048;
    const FIRST_HEIGHT: usize = 128;

    pub(super) fn new() -> Self {
        let files: [&[u8]; 2] = [
            include_bytes!("../../../../assets/fonts/PressStart2P_400Regular.ttf"),
            include_bytes!("../../../../assets/fonts/VT323_400Regular.ttf"),
        ];
        Self {
            pixels: vec![[0; 4]; Self::SIDE * Self::FIRST_HEIGHT],
            changed: 0..0,
            cursor: [0, 0],
            shelf_bottom: 0,
            overflowed: false,
            fonts: files
                .map(|file| FontRef::try_from_slice(file).expect("the embedded fonts are valid")),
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

    /// The rows written since the last call.
    pub fn take_changes(&mut self) -> Range<usize> {
        std::mem::take(&mut self.changed)
    }

    /// Between frames, forgets everything if space is short. What is still in use comes back.
    pub(super) fn make_room(&mut self) {
        if std::mem::take(&mut self.overflowed) || self.shelf_bottom > Self::SIDE * 7 / 8 {
            self.glyphs.clear();
            self.images.clear();
            (self.cursor, self.shelf_bottom) = ([0, 0], 0);
        }
    }

    /// Copies an entry in, with its edge repeated once so that filtering never reads a neighbour.
    fn store(&mut self, [width, height]: [usize; 2], pixel: impl Fn(usize) -> [u8; 4]) -> Texture {
        if self.cursor[0] + width + 2 > Self::SIDE {
            self.cursor = [0, self.shelf_bottom];
        }
        let [left, top] = self.cursor;
        let bottom = top + height + 2;
        if bottom > Self::SIDE || width + 2 > Self::SIDE {
            self.overflowed = true;
            return Texture::default();
        }
        if bottom > self.height() {
            self.pixels
                .resize(Self::SIDE * bottom.next_power_of_two(), [0; 4]);
        }
        for y in 0..height + 2 {
            for x in 0..width + 2 {
                let source = (y.clamp(1, height) - 1) * width + x.clamp(1, width) - 1;
                let [red, green, blue, alpha] = pixel(source);
                let [red, green, blue] = [red, green, blue]
                    .map(|channel| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8);
                self.pixels[(top + y) * Self::SIDE + left + x] = [red, green, blue, alpha];
            }
        }
        let first_changed = if self.changed.is_empty() {
            top
        } else {
            self.changed.start.min(top)
        };
        self.changed = first_changed..self.changed.end.max(bottom);
        self.cursor[0] += width + 2;
        self.shelf_bottom = self.shelf_bottom.max(bottom);
        Texture([left + 1, top + 1, left + 1 + width, top + 1 + height].map(|edge| edge as u16))
    }

    pub(super) fn image(&mut self, image: &Image) -> Texture {
        if let Some(&texture) = self.images.get(&image.id) {
            return texture;
        }
        let texture = self.store(image.size, |index| image.pixels[index].0);
        self.images.insert(image.id, texture);
        texture
    }

    pub(super) fn has(&self, face: Face, letter: char) -> bool {
        letter.is_ascii_graphic() || self.fonts[face as usize].glyph_id(letter).0 != 0
    }

    pub(super) fn glyph(&mut self, key: GlyphKey) -> Glyph {
        if let Some(&glyph) = self.glyphs.get(&key) {
            return glyph;
        }
        let glyph = self.rasterise(key).unwrap_or_default();
        self.glyphs.insert(key, glyph);
        glyph
    }

    fn rasterise(&mut self, key: GlyphKey) -> Option<Glyph> {
        let font = &self.fonts[key.face as usize];
        let scale =
            PxScale::from(f32::from(key.pixels) * font.height_unscaled() / font.units_per_em()?);
        let outline = |letter| font.outline_glyph(font.glyph_id(letter).with_scale(scale));
        let capital = outline('H')?.px_bounds();
        let outline = outline(key.letter)?;
        let bounds = outline.px_bounds();

        let blur_radius = if key.halo {
            usize::from(key.pixels) / 6
        } else {
            0
        };
        let margin = blur_radius * 2 + 1;
        let size = [bounds.width(), bounds.height()].map(|side| side as usize + 2 * margin);
        let mut coverage = vec![0.0; size[0] * size[1]];
        outline.draw(|x, y, share| {
            coverage[(y as usize + margin) * size[0] + x as usize + margin] = share
        });
        if key.halo {
            // Two box blurs are soft enough, and keep the sprite small.
            for stride in [1, size[0]].repeat(2) {
                coverage = box_blur(&coverage, stride, blur_radius);
            }
        }
        let texture = self.store(size, |index| {
            [255, 255, 255, (coverage[index] * 255.0 + 0.5) as u8]
        });
        let middle = ((capital.min.y + capital.max.y) / 2.0).round();
        Some(Glyph {
            texture,
            offset: vec2(bounds.min.x, bounds.min.y - middle) - margin as f32,
        })
    }
}

/// Averages along one axis. The glyph's empty margin keeps rows from bleeding into each other.
fn box_blur(values: &[f32], stride: usize, radius: usize) -> Vec<f32> {
    let taps = 2 * radius + 1;
    let tap = |index: usize, step: usize| {
        values.get((index + step * stride).checked_sub(radius * stride)?)
    };
    (0..values.len())
        .map(|index| (0..taps).filter_map(|step| tap(index, step)).sum::<f32>() / taps as f32)
        .collect()
}
