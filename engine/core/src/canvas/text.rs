//! Lines and paragraphs. Glyphs are rasterised at the size that they are shown, so they stay sharp.

use std::fmt::{Display, Write};

use super::button_glyph::ButtonGlyph;
use super::font::{Face, GlyphKey};
use super::sprite::Sprite;
use super::{SMALLEST_TEXT, TextRun};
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
    may_narrow: bool,
    least: f32,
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
            may_narrow: false,
            least: 0.0,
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

    /// Cut short, where narrow type would otherwise have to be made smaller than this.
    pub const fn at_least(self, size: f32) -> Self {
        Self {
            least: size,
            ..self
        }
    }

    /// Set in the narrow type where the chunky one would have to be made smaller, as for a long name.
    pub const fn or_narrow(self) -> Self {
        Self {
            may_narrow: true,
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

    fn fitted_to(self, line: &str) -> Self {
        if self.may_narrow
            && self.face == Face::Large
            && line.chars().count() as f32 * self.size > self.room
        {
            return Self {
                face: Face::Small,
                size: self.size * NARROW_SIZE,
                ..self
            };
        }
        self
    }
}

/// Larger letters are stretched from this size, to spare the atlas.
const LARGEST_GLYPH: f32 = 160.0;
/// A halo is soft, so one small copy serves every size.
const HALO_PIXELS: u16 = 18;
/// The size of a letter borrowed from the large face, against the small letters round it.
const BORROWED_SIZE: f32 = 0.6;

/// Without bloom the frame must be cheap, and a halo covers three times what its letter does.
/// So only a glow stronger than this gets one.
const LEAN_GLOW: f32 = 0.85;
/// A letter of the small face is this wide, and its capitals this high, as shares of its size.
const SMALL_ADVANCE: f32 = 0.4;
const SMALL_CAPITAL: f32 = 0.56;
/// The large face's capitals fill seven rows of their eight.
const LARGE_CAPITAL: f32 = 0.875;

/// The narrow type looks as large as the chunky one at this many times its size.
const NARROW_SIZE: f32 = 1.5;
/// A pad's button is this many times as high as the capitals round it.
const BUTTON_SIZE: f32 = 1.55;

fn capital_height(face: Face, pixels: f32) -> f32 {
    match face {
        Face::Large => pixels * LARGE_CAPITAL,
        Face::Small => pixels * SMALL_CAPITAL,
    }
}

/// How one letter of a line is set.
struct Letter {
    face: Face,
    pixels: f32,
    /// How far it moves the pen.
    advance: f32,
}

/// The size that a line is drawn at, and its width, both in pixels.
struct Measure {
    pixels: f32,
    width: f32,
}

/// The large face is drawn on an 8 by 8 grid, so it gives up a little size to land on one.
fn sharp_size(face: Face, pixels: f32) -> f32 {
    let pixels = pixels + 0.01;
    if face == Face::Large {
        for grid in [8.0, 4.0] {
            let snapped = (pixels / grid).floor() * grid;
            if snapped >= pixels * 0.86 {
                return snapped.max(1.0);
            }
        }
    }
    pixels.floor().max(1.0)
}

impl Canvas {
    /// Draws one line and returns its width. Pass `format_args!` to format without allocating.
    pub fn text(&mut self, anchor: Vec2, style: Text, text: impl Display) -> f32 {
        self.formatted(text, |canvas, line| {
            let letters_that_fit = (style.room / (style.least * SMALL_ADVANCE)) as usize;
            if style.least == 0.0 || line.chars().count() <= letters_that_fit {
                return canvas.write(anchor, style, line);
            }
            let kept = String::from_iter(line.chars().take(letters_that_fit.saturating_sub(2)));
            canvas.write(anchor, style, &format!("{kept}.."))
        })
    }

    /// The width that [`text`](Self::text) would return.
    pub fn text_width(&mut self, style: Text, text: impl Display) -> f32 {
        self.formatted(text, |canvas, line| {
            canvas.measure(style.fitted_to(line), line).width * canvas.pixel()
        })
    }

    /// Draws text broken at spaces to a width, and returns its height. The anchor is the first line's.
    pub fn paragraph(&mut self, anchor: Vec2, width: f32, style: Text, text: &str) -> f32 {
        let leading = style.size * if style.face == Face::Large { 1.5 } else { 1.0 };
        let mut rest = text.trim();
        let mut height = 0.0;
        while !rest.is_empty() {
            let (line, tail) = rest.split_at(self.line_break(style, rest, width));
            self.write(anchor + vec2(0.0, height), style.within(width), line);
            rest = tail.trim_start();
            height += leading;
        }
        height
    }

    /// The length of the longest run of words that fits a width. The first word always counts.
    fn line_break(&self, style: Text, text: &str, width: f32) -> usize {
        let spaces = text.match_indices(' ').map(|(index, _)| index);
        let mut word_ends = spaces.chain([text.len()]);
        let first_word = word_ends.next().unwrap_or(text.len());
        let fits = |end: &usize| self.measure(style, &text[..*end]).width * self.pixel() <= width;
        word_ends.take_while(fits).last().unwrap_or(first_word)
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

    /// The small face lacks many symbols, and borrows them from the large one.
    fn set_letter(&self, face: Face, letter: char, pixels: f32) -> Letter {
        if ButtonGlyph::of(letter).is_some() {
            let diameter = (capital_height(face, pixels) * BUTTON_SIZE)
                .floor()
                .max(1.0);
            return Letter {
                face,
                pixels: diameter,
                advance: diameter,
            };
        }
        if face == Face::Large {
            return Letter {
                face,
                pixels,
                advance: pixels,
            };
        }
        if letter.is_whitespace() || self.atlas.fonts.has(face, letter) {
            return Letter {
                face,
                pixels,
                advance: pixels * SMALL_ADVANCE,
            };
        }
        let borrowed_pixels = sharp_size(Face::Large, pixels * BORROWED_SIZE);
        self.set_letter(Face::Large, letter, borrowed_pixels)
    }

    fn measure(&self, style: Text, line: &str) -> Measure {
        let at_size = |pixels| {
            let pixels = sharp_size(style.face, pixels);
            let advance = |letter| self.set_letter(style.face, letter, pixels).advance;
            Measure {
                pixels,
                width: line.chars().map(advance).sum(),
            }
        };
        let full = at_size(style.size * self.space.scale);
        let room = style.room * self.space.scale;
        if full.width > room {
            at_size(full.pixels * room / full.width)
        } else {
            full
        }
    }

    fn write(&mut self, anchor: Vec2, style: Text, line: &str) -> f32 {
        let style = style.fitted_to(line);
        let Measure { pixels, width } = self.measure(style, line);
        if self.is_miniature && pixels < SMALLEST_TEXT * self.pixels.min_element() {
            // A bar stands for it, so that the panel round it does not look empty.
            let size = vec2(width, 0.3 * pixels) * self.pixel();
            let centre = anchor + vec2(size.x * (0.5 - style.align), 0.0);
            if !line.trim().is_empty() {
                self.rect(Rect::around(centre, size), style.color.alpha(0.5))
                    .crisp();
            }
            return size.x;
        }
        let start = self.space.to_pixels(anchor) - vec2(width * style.align * style.zoom, 0.0);
        let least_glow = if self.bloom { 0.0 } else { LEAN_GLOW };
        if style.glow > least_glow && !self.is_light() {
            self.letters(start, pixels, style, line, true);
        }
        self.letters(start, pixels, style, line, false);
        if let Some(transcript) = &mut self.transcript
            && !line.trim().is_empty()
        {
            let size = vec2(width, capital_height(style.face, pixels)) * style.zoom;
            transcript.push(TextRun {
                text: line.into(),
                area: Rect::new(start.x, start.y - size.y / 2.0, size.x, size.y),
                clip: self.clip,
                size: pixels,
                is_faded: self.opacity < 1.0,
                color: style.color.alpha(self.opacity),
                layer: self.layers.len(),
            });
        }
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
            let set = self.set_letter(style.face, letter, pixels);
            if !letter.is_whitespace() && !letter.is_control() {
                let is_known = self.atlas.fonts.has(set.face, letter);
                let key = GlyphKey {
                    face: set.face,
                    letter: if is_known { letter } else { '?' },
                    pixels: if halo {
                        HALO_PIXELS
                    } else {
                        set.pixels.min(LARGEST_GLYPH) as u16
                    },
                    halo,
                };
                let glyph = self.atlas.glyph(key);
                let stretch = set.pixels / f32::from(key.pixels) * style.zoom;
                let corner = pen.round() + glyph.offset * stretch;
                let size = glyph.texture.size() * stretch;
                let area = Rect::new(corner.x, corner.y, size.x, size.y);
                let mut sprite = Sprite::image(area, glyph.texture, color);
                if halo {
                    sprite.cover = 0;
                } else if !self.is_light() {
                    sprite.brighten(1.0 + style.glow * 0.08);
                }
                self.images.push(sprite);
            }
            pen.x += set.advance * style.zoom;
        }
    }
}
