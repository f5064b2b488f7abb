//! The two typefaces, and their letters as bitmaps.

use ab_glyph::{Font, FontRef, PxScale};

use super::button_glyph::ButtonGlyph;
use crate::{Vec2, vec2};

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
    /// Whether it is blurred, to stand behind the letter as its glow.
    pub halo: bool,
}

pub(super) struct Bitmap {
    pub size: [usize; 2],
    /// The share of each pixel that the letter covers, row by row.
    pub coverage: Vec<f32>,
    /// From the pen, on a line through the middle of the capitals, to the top left corner.
    pub offset: Vec2,
}

pub(super) struct Fonts([FontRef<'static>; 2]);

impl Fonts {
    pub fn new() -> Self {
        let files: [&[u8]; 2] = [
            include_bytes!("../../../../assets/fonts/PressStart2P_400Regular.ttf"),
            include_bytes!("../../../../assets/fonts/VT323_400Regular.ttf"),
        ];
        Self(files.map(|file| FontRef::try_from_slice(file).expect("the embedded fonts are valid")))
    }

    pub fn has(&self, face: Face, letter: char) -> bool {
        letter.is_ascii_graphic()
            || ButtonGlyph::of(letter).is_some()
            || self.0[face as usize].glyph_id(letter).0 != 0
    }

    pub fn rasterise(&self, key: GlyphKey) -> Option<Bitmap> {
        let blur_radius = if key.halo {
            usize::from(key.pixels) / 6
        } else {
            0
        };
        let margin = blur_radius * 2 + 1;
        let mut bitmap = match ButtonGlyph::of(key.letter) {
            Some(button) => draw_button(button, key.pixels.into(), margin),
            None => self.draw_letter(key, margin)?,
        };
        if key.halo {
            // Two box blurs on each axis are soft enough, and keep the sprite small.
            let [width, _] = bitmap.size;
            for stride in [1, width, 1, width] {
                bitmap.coverage = box_blur(&bitmap.coverage, stride, blur_radius);
            }
        }
        Some(bitmap)
    }

    fn draw_letter(&self, key: GlyphKey, margin: usize) -> Option<Bitmap> {
        let font = &self.0[key.face as usize];
        let height = f32::from(key.pixels) * font.height_unscaled() / font.units_per_em()?;
        let outline_of =
            |letter| font.outline_glyph(font.glyph_id(letter).with_scale(PxScale::from(height)));
        let capital = outline_of('H')?.px_bounds();
        let outline = outline_of(key.letter)?;
        let bounds = outline.px_bounds();
        let width = bounds.width() as usize + 2 * margin;
        let height = bounds.height() as usize + 2 * margin;
        let mut coverage = vec![0.0; width * height];
        outline.draw(|x, y, share| {
            coverage[(y as usize + margin) * width + x as usize + margin] = share;
        });
        let middle = capital.min.y.midpoint(capital.max.y).round();
        Some(Bitmap {
            size: [width, height],
            coverage,
            offset: vec2(bounds.min.x, bounds.min.y - middle) - margin as f32,
        })
    }
}

fn draw_button(button: ButtonGlyph, diameter: usize, margin: usize) -> Bitmap {
    let side = diameter + 2 * margin;
    let mut coverage = vec![0.0; side * side];
    for y in 0..diameter {
        for x in 0..diameter {
            coverage[(y + margin) * side + x + margin] = button.coverage([x, y], diameter);
        }
    }
    Bitmap {
        size: [side; 2],
        coverage,
        offset: vec2(0.0, -((diameter / 2) as f32)) - margin as f32,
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
