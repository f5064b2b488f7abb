//! Lines and paragraphs. Glyphs are rasterised at the size that they are shown, so they stay sharp.

use std::fmt::{Display, Write};

use super::atlas::{Face, GlyphKey};
use super::sprite::Sprite;
use crate::{Canvas, Color, Rect, Vec2, vec2};

/// How a line of text looks. It is drawn level with its anchor, and starts there unless told otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    face: Face,
    size: f32,
    color: Color,
    align: f32,
    room: f32,
    glow: f32,
    zoom: f32,
}

impl Text {
    /// Chunky arcade type. Each letter is `size` wide; multiples of 8 look best.
    pub const fn large(size: f32, color: Color) -> Self {
        Self {
            face: Face::Large,
            size,
            color,
            align: 0.0,
            room: f32::INFINITY,
            glow: 0.0,
            zoom: 1.0,
        }
    }

    /// Narrow terminal type. Each letter is 0.4 of `size` wide; keep to 22 or more.
    pub const fn small(size: f32, color: Color) -> Self {
        Self {
            face: Face::Small,
            ..Self::large(size, color)
        }
    }

    /// Centred on the anchor.
    pub const fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    /// Ending at the anchor.
    pub const fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// Made smaller if it would be wider than this.
    pub const fn within(self, width: f32) -> Self {
        Self {
            room: width,
            ..self
        }
    }

    /// Lit like a neon sign, with a strength from 0 to 1.
    pub const fn glow(self, strength: f32) -> Self {
        Self {
            glow: strength,
            ..self
        }
    }

    /// Stretched without being rasterised again, for animation.
    pub const fn zoom(self, times: f32) -> Self {
        Self {
            zoom: times,
            ..self
        }
    }
}

/// Larger letters are stretched from this size, to spare the atlas.
const LARGEST_GLYPH: f32 = 160.0;
/// A halo is soft, so one small copy serves every size.
const HALO_PIXELS: u16 = 18;
/// The size of a letter borrowed from the large face, against the small letters round it.
const BORROWED_SIZE: f32 = 0.6;

/// The large face is drawn on an 8 by 8 grid, so it gives up a little size to land on one.
fn sharp_size(face: Face, pixels: f32) -> f32 {
    let pixels = pixels + 0.01;
    let grids: &[f32] = if face == Face::Large {
        &[8.0, 4.0]
    } else {
        &[]
    };
    let mut snapped = grids.iter().map(|grid| (pixels / grid).floor() * grid);
    snapped
        .find(|size| *size >= pixels * 0.86)
        .unwrap_or(pixels.floor())
        .max(1.0)
}

impl Canvas {
    /// Draws one line and returns its width. Pass `format_args!` to format without allocating.
    pub fn text(&mut self, anchor: Vec2, style: Text, text: impl Display) -> f32 {
        self.formatted(text, |canvas, line| canvas.write(anchor, style, line))
    }

    /// The width that [`text`](Self::text) would return.
    pub fn text_width(&mut self, style: Text, text: impl Display) -> f32 {
        self.formatted(text, |canvas, line| {
            canvas.measure(style, line).1 * canvas.pixel()
        })
    }

    /// Draws text broken at spaces to a width, and returns its height. The anchor is the first line's.
    pub fn paragraph(&mut self, anchor: Vec2, width: f32, style: Text, text: &str) -> f32 {
        let leading = style.size * if style.face == Face::Large { 1.5 } else { 1.0 };
        let (mut rest, mut height) = (text.trim(), 0.0);
        while !rest.is_empty() {
            let mut ends = rest
                .match_indices(' ')
                .map(|(end, _)| end)
                .chain([rest.len()]);
            let first_word = ends.next().unwrap_or(rest.len());
            let fits = |end: &usize| self.measure(style, &rest[..*end]).1 * self.pixel() <= width;
            let (line, tail) = rest.split_at(ends.take_while(fits).last().unwrap_or(first_word));
            self.write(anchor + vec2(0.0, height), style.within(width), line);
            (rest, height) = (tail.trim_start(), height + leading);
        }
        height
    }

    fn formatted<T>(&mut self, text: impl Display, using: impl FnOnce(&mut Self, &str) -> T) -> T {
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        // Only a faulty `Display` can fail, and what it wrote is still worth showing.
        write!(line, "{text}").ok();
        let result = using(self, &line);
        self.line = line;
        result
    }

    /// The face and size that a letter is drawn in, and how far it moves the pen.
    fn choose(&self, face: Face, letter: char, pixels: f32) -> (Face, f32, f32) {
        let borrow = !letter.is_whitespace() && !self.atlas.has(face, letter);
        match face {
            Face::Small if borrow => {
                let pixels = sharp_size(Face::Large, pixels * BORROWED_SIZE);
                (Face::Large, pixels, pixels)
            }
            Face::Small => (face, pixels, pixels * 0.4),
            Face::Large => (face, pixels, pixels),
        }
    }

    /// The size that the line is drawn at, and its width, in pixels.
    fn measure(&self, style: Text, line: &str) -> (f32, f32) {
        let at_size = |pixels| {
            let pixels = sharp_size(style.face, pixels);
            (
                pixels,
                line.chars()
                    .map(|letter| self.choose(style.face, letter, pixels).2)
                    .sum::<f32>(),
            )
        };
        let (pixels, width) = at_size(style.size * self.space.scale);
        let room = style.room * self.space.scale;
        if width > room {
            at_size(pixels * room / width)
        } else {
            (pixels, width)
        }
    }

    fn write(&mut self, anchor: Vec2, style: Text, line: &str) -> f32 {
        let (pixels, width) = self.measure(style, line);
        let start = self.space.to_pixels(anchor) - vec2(width * style.align * style.zoom, 0.0);
        // With no bloom the frame must be cheap, and a halo covers three times what its letter does.
        if style.glow > if self.bloom { 0.0 } else { 0.85 } && !self.is_light() {
            self.letters(start, pixels, style, line, true);
        }
        self.letters(start, pixels, style, line, false);
        width * self.pixel()
    }

    fn letters(&mut self, mut pen: Vec2, pixels: f32, style: Text, line: &str, halo: bool) {
        let strength = if halo {
            style.glow * self.glow_share()
        } else {
            1.0
        };
        let color = style.color.alpha(self.opacity * strength.min(1.0));
        for letter in line.chars() {
            let (face, pixels, advance) = self.choose(style.face, letter, pixels);
            if !letter.is_whitespace() && !letter.is_control() {
                let letter = if self.atlas.has(face, letter) {
                    letter
                } else {
                    '?'
                };
                let stored = if halo {
                    HALO_PIXELS
                } else {
                    pixels.min(LARGEST_GLYPH) as u16
                };
                let glyph = self.atlas.glyph(GlyphKey {
                    face,
                    letter,
                    pixels: stored,
                    halo,
                });
                let stretch = pixels / f32::from(stored) * style.zoom;
                let (corner, size) = (
                    pen.round() + glyph.offset * stretch,
                    glyph.texture.size() * stretch,
                );
                let mut sprite = Sprite::image(
                    Rect::new(corner.x, corner.y, size.x, size.y),
                    glyph.texture,
                    color,
                );
                if halo {
                    sprite.cover = 0;
                } else if !self.is_light() {
                    sprite.brighten(1.0 + style.glow * 0.08);
                }
                self.images.push(sprite);
            }
            pen.x += advance * style.zoom;
        }
    }
}
