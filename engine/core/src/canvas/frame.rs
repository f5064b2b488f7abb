//! The engine's side of a canvas: starting a frame, and handing it to the renderer.

use super::atlas::Atlas;
use super::sprite::Sprite;
use super::{Canvas, InputRegions, Layer, Space, TextFieldRegion, TextRun};
use crate::{Color, Rect, Vec2};

/// A finished frame.
pub struct DrawList<'a> {
    /// The size that it was laid out for.
    pub pixels: Vec2,
    /// The clear colour.
    pub background: Color,
    /// Whether the background is pale, so that bloom would wash it out.
    pub light: bool,
    /// Instances for the shape pipeline.
    pub shapes: &'a [Sprite],
    /// Instances for the textured pipeline.
    pub images: &'a [Sprite],
    /// The order to draw them in.
    pub layers: &'a [Layer],
    /// What the images sample.
    pub atlas: &'a mut Atlas,
}

/// What the engine may do with a canvas, beyond what games do.
pub trait CanvasExt {
    /// A canvas with nothing on it.
    fn blank() -> Self;

    /// Empties the canvas for a frame of this size, keeping its memory.
    fn begin_frame(&mut self, pixels: Vec2, bloom: bool);

    /// All that was drawn, for the renderer.
    fn end_frame(&mut self) -> DrawList<'_>;

    /// Where this frame put the things that a pointer can press.
    fn regions(&self) -> &InputRegions;

    /// Notes where the menus' focus is in this frame, so that a test can steer it.
    fn mark_focus(&mut self, area: Rect);

    /// Notes where text is being entered. The region's area is in the present units.
    fn mark_text_field(&mut self, region: TextFieldRegion);

    /// Notes that an area answers a click, so that a test can measure it.
    fn note_target(&mut self, area: Rect);

    /// Those areas, in pixels. They are kept only with a transcript.
    fn targets(&self) -> &[Rect];

    /// How the present units map to pixels.
    fn space(&self) -> Space;

    /// Notes every line of text from the next frame on, for tests to read.
    fn keep_transcript(&mut self);

    /// The lines of this frame that a player can read: not too faint, and not covered since.
    fn visible_text(&self) -> Vec<&TextRun>;
    /// How well one of those lines stands out, as a ratio from 1 to 21.
    fn contrast(&self, line: &TextRun) -> f32;
}

/// Text fainter than this is a hint of what lies under a menu, and is not meant to be read.
const READABLE_ALPHA: u8 = 40;
/// A shape at least this opaque hides the text of earlier layers.
const HIDING_ALPHA: u8 = 200;

impl CanvasExt for Canvas {
    fn blank() -> Self {
        Self::new()
    }

    fn begin_frame(&mut self, pixels: Vec2, bloom: bool) {
        self.pixels = pixels.max(Vec2::ONE);
        self.bloom = bloom;
        self.background = Color::BLACK;
        self.shapes.clear();
        self.images.clear();
        self.layers.clear();
        self.regions.clear();
        self.targets.clear();
        if let Some(transcript) = &mut self.transcript {
            transcript.clear();
        }
        self.atlas.begin_frame();
        self.space = Space::PIXELS;
        self.viewport = Rect::new(0.0, 0.0, self.pixels.x, self.pixels.y);
        self.clip = self.viewport;
    }

    fn end_frame(&mut self) -> DrawList<'_> {
        self.layer();
        DrawList {
            pixels: self.pixels,
            background: self.background,
            light: self.is_light(),
            shapes: &self.shapes,
            images: &self.images,
            layers: &self.layers,
            atlas: &mut self.atlas,
        }
    }

    fn regions(&self) -> &InputRegions {
        &self.regions
    }

    fn mark_focus(&mut self, area: Rect) {
        self.regions.focus = Some(self.space.cover(area));
    }

    fn mark_text_field(&mut self, region: TextFieldRegion) {
        let area = self.space.cover(region.area);
        self.regions.text_field = Some(TextFieldRegion { area, ..region });
    }

    fn note_target(&mut self, area: Rect) {
        if self.transcript.is_some() {
            self.targets.push(self.space.cover(area));
        }
    }

    fn targets(&self) -> &[Rect] {
        &self.targets
    }

    fn space(&self) -> Space {
        self.space
    }

    fn keep_transcript(&mut self) {
        self.transcript.get_or_insert_default();
    }

    fn contrast(&self, line: &TextRun) -> f32 {
        super::contrast::ratio(self, line)
    }

    fn visible_text(&self) -> Vec<&TextRun> {
        let lines = self.transcript.iter().flatten();
        lines
            .filter(|line| line.color.0[3] >= READABLE_ALPHA && !is_covered(self, line))
            .collect()
    }
}

/// Whether a solid shape of a later layer lies over any part of a line.
fn is_covered(canvas: &Canvas, line: &TextRun) -> bool {
    let Some(own_layer) = canvas.layers.get(line.layer) else {
        return false;
    };
    let later_shapes = &canvas.shapes[own_layer.shapes.end as usize..];
    later_shapes.iter().any(|shape| {
        let area = Rect::around(shape.centre, shape.half * 2.0);
        shape.is_filled() && shape.color[3] >= HIDING_ALPHA && area.overlaps(line.area)
    })
}
