//! What the engine may see of types that games only write to.

use super::{Atlas, InputRegions, Layer, Sprite};
use crate::{Action, Canvas, Color, Info, Mode, Seating, Vec2};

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

#[doc(hidden)]
impl Canvas {
    pub fn blank() -> Self {
        Self::new()
    }

    /// Empties the canvas for a frame of this size, keeping its memory.
    pub fn begin_frame(&mut self, pixels: Vec2, bloom: bool) {
        self.begin(pixels, bloom);
    }

    pub fn end_frame(&mut self) -> DrawList<'_> {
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

    pub fn marks(&self) -> &InputRegions {
        &self.marks
    }

    pub fn to_units(&self, pixel: Vec2) -> Vec2 {
        self.space().to_units(pixel)
    }
}

#[doc(hidden)]
impl Action {
    pub fn order(&self) -> u8 {
        self.order
    }

    /// The default controls for a whole keyboard, its two halves, and a pad.
    pub fn defaults(&self) -> [&'static str; 4] {
        [self.keys, self.halves[0], self.halves[1], self.pad]
    }

    pub fn is_guarded(&self) -> bool {
        self.guarded
    }

    pub fn is_sustained(&self) -> bool {
        self.sustained
    }
}

#[doc(hidden)]
impl Mode {
    pub fn has_check_in(&self) -> bool {
        self.seats > 1 && self.seating == Seating::CheckIn
    }
}

#[doc(hidden)]
impl Info {
    /// Every action that a script may name in a mode.
    pub fn actions_in(&self, mode: &Mode) -> impl Iterator<Item = Action> + Clone + use<> {
        self.actions.iter().chain(mode.extra_actions).copied()
    }
}
