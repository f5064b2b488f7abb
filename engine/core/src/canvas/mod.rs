//! A frame as plain lists of sprites, which the renderer uploads as they are.

pub(crate) mod atlas;
mod button_glyph;
mod contrast;
mod countdown;
mod font;
pub(crate) mod frame;
mod image;
mod neon;
mod scenery;
pub(crate) mod sprite;
mod text;

use std::ops::Range;

pub use image::{Image, Texture};
pub use sprite::Shape;
pub use text::Text;

use crate::{Action, Color, MAX_SEATS, Rect, Vec2, vec2};
use atlas::Atlas;
use sprite::Sprite;

/// Text is too small to read from a sofa below this share of the window's shorter side.
pub const SMALLEST_TEXT: f32 = 0.03;

/// Where a game draws.
///
/// Begin with [`fit`](Self::fit) and draw in units of your own. Shapes cover earlier shapes. Text and
/// textures lie over all shapes of their layer: start a new [`layer`](Self::layer) to cover them.
pub struct Canvas {
    pixels: Vec2,
    background: Color,
    shapes: Vec<Sprite>,
    images: Vec<Sprite>,
    layers: Vec<Layer>,
    atlas: Atlas,
    regions: InputRegions,
    /// Whether a bloom pass will follow, so that sprites need stand in for less of it.
    bloom: bool,
    space: Space,
    /// The part of the frame that `fit` fills, in pixels.
    viewport: Rect,
    clip: Rect,
    opacity: f32,
    /// Whether text that is too small to read is left out.
    is_miniature: bool,
    /// Text is formatted into this, so that a frame allocates nothing.
    line: String,
    /// The lines of text in this frame. Only tests keep one.
    transcript: Option<Vec<TextRun>>,
    /// With a transcript, all that a click or a tap could press in this frame, in pixels.
    targets: Vec<Rect>,
}

/// A line of text as it was drawn.
#[derive(Clone, Debug)]
pub struct TextRun {
    /// What it says.
    pub text: String,
    /// The box round its capitals, in pixels.
    pub area: Rect,
    /// What lies outside this area is cut off.
    pub clip: Rect,
    /// The size of its type, in pixels.
    pub size: f32,
    /// Whether it is coming, going or out of use, and so is faint on purpose.
    pub is_faded: bool,
    /// Its colour.
    pub color: Color,
    layer: usize,
}

/// Sprites that share a clip. It costs two draws at most.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// In pixels.
    pub clip: Rect,
    /// Drawn first.
    pub shapes: Range<u32>,
    /// Drawn second.
    pub images: Range<u32>,
}

/// How a game's units map to pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    /// The pixel at (0, 0).
    pub origin: Vec2,
    /// Pixels a unit.
    pub scale: f32,
}

impl Space {
    const PIXELS: Self = Self {
        origin: Vec2::ZERO,
        scale: 1.0,
    };

    /// Where a point lies in the frame.
    #[inline]
    pub fn to_pixels(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    /// What a pixel of the frame shows.
    pub fn to_units(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.scale
    }

    /// The pixels that a rectangle covers.
    #[inline]
    pub fn cover(self, rect: Rect) -> Rect {
        Rect::around(self.to_pixels(rect.centre()), rect.size() * self.scale)
    }
}

/// What a frame tells the input side about where things are.
#[derive(Clone, Debug, Default)]
pub struct InputRegions {
    /// The units of the pointer and of gestures.
    pub field: Option<Space>,
    /// Where the pointer is of any use.
    pub pointer_range: Option<PointerRange>,
    /// On-screen buttons, in pixels.
    pub buttons: Vec<(Rect, Action)>,
    /// What a menu's cursor rests on, in pixels.
    pub focus: Option<Rect>,
    /// Where each seat's countdown belongs, in pixels.
    pub countdowns: [Option<Rect>; MAX_SEATS],
    /// What is waiting for a phone's own keyboard.
    pub text_field: Option<TextFieldRegion>,
}

/// A line that text is being entered in.
#[derive(Clone, Debug, PartialEq)]
pub struct TextFieldRegion {
    /// In pixels.
    pub area: Rect,
    /// What is asked for.
    pub title: &'static str,
    /// What has been entered.
    pub text: String,
    /// The most characters that it takes.
    pub longest: usize,
}

/// The part of the window that the pointer keeps to, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointerRange {
    /// That part.
    pub area: Rect,
    /// The size of the whole window.
    pub window: Vec2,
}

impl InputRegions {
    fn clear(&mut self) {
        self.pointer_range = None;
        self.field = None;
        self.buttons.clear();
        self.focus = None;
        self.countdowns = Default::default();
        self.text_field = None;
    }
}

impl Canvas {
    fn new() -> Self {
        Self {
            pixels: Vec2::ONE,
            background: Color::BLACK,
            shapes: Vec::with_capacity(8192),
            images: Vec::with_capacity(2048),
            layers: Vec::with_capacity(32),
            atlas: Atlas::new(),
            regions: InputRegions::default(),
            bloom: false,
            space: Space::PIXELS,
            viewport: Rect::default(),
            clip: Rect::default(),
            opacity: 1.0,
            is_miniature: false,
            line: String::with_capacity(256),
            transcript: None,
            targets: Vec::new(),
        }
    }

    /// Whether the background is so pale that added light would not show.
    pub fn is_light(&self) -> bool {
        let [_, green, _, _] = self.background.0;
        green > 160
    }

    /// The share of a glow that sprites draw. Bloom, where there is any, does the rest.
    fn glow_share(&self) -> f32 {
        if self.is_light() {
            0.45
        } else if self.bloom {
            0.6
        } else {
            1.0
        }
    }

    /// Fills the viewport with one colour. Call it first: while the frame is empty it fills all of it, for free.
    pub fn clear(&mut self, color: Color) {
        if self.shapes.is_empty() {
            self.background = color;
        } else {
            self.rect(self.bounds().grow(1.0), color);
        }
    }

    /// Mixes a colour into the background of a whole frame. That is free, where a sprite so large would not be.
    pub(crate) fn light_up(&mut self, color: Color, strength: f32) {
        if self.viewport.size() == self.pixels && !self.is_light() {
            self.background = self
                .background
                .mix(color, (strength * self.opacity).min(0.55));
        }
    }

    /// Picks units so that an area of this size, from (0, 0), is centred and as large as fits.
    /// Returns all that is visible, which is wider or taller.
    pub fn fit(&mut self, size: Vec2) -> Rect {
        let scale = (self.viewport.size() / size).min_element().max(1e-4);
        self.space = Space {
            origin: (self.viewport.centre() - size * scale / 2.0).round(),
            scale,
        };
        self.bounds()
    }

    /// All of the viewport, in the present units.
    pub fn bounds(&self) -> Rect {
        Rect::around(
            self.space.to_units(self.viewport.centre()),
            self.viewport.size() / self.space.scale,
        )
    }

    /// The viewport's width over its height. Choose a layout by it.
    pub fn aspect(&self) -> f32 {
        self.viewport.w / self.viewport.h.max(1.0)
    }

    /// The size of one pixel in the present units.
    pub fn pixel(&self) -> f32 {
        1.0 / self.space.scale
    }

    /// Draws with (0, 0) moved to `origin`, and everything `scale` times as large.
    pub fn moved<T>(&mut self, origin: Vec2, scale: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.space;
        self.space = Space {
            origin: outer.to_pixels(origin),
            scale: (outer.scale * scale).max(1e-4),
        };
        let result = draw(self);
        self.space = outer;
        result
    }

    /// Draws with every alpha multiplied.
    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.opacity;
        self.opacity *= opacity.clamp(0.0, 1.0);
        let result = draw(self);
        self.opacity = outer;
        result
    }

    /// Draws a whole picture into an area, clipped to it, on layers of its own.
    pub fn viewport<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.layer();
        let outer_space = self.space;
        let outer_viewport = self.viewport;
        let outer_clip = self.clip;
        self.viewport = self.space.cover(area);
        self.clip = self.clip.overlap(self.viewport);
        let result = draw(self);
        self.layer();
        self.space = outer_space;
        self.viewport = outer_viewport;
        self.clip = outer_clip;
        result
    }

    /// A [`viewport`](Self::viewport) for a small picture of a game. Text that would be too small to
    /// read there is drawn as a faint bar.
    pub fn miniature<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_miniature, true);
        let result = self.viewport(area, draw);
        self.is_miniature = outer;
        result
    }

    /// Clips what follows to an area, and returns what [`end_clip`](Self::end_clip) needs.
    pub(crate) fn begin_clip(&mut self, area: Rect) -> Rect {
        self.layer();
        let inner = self.clip.overlap(self.space.cover(area));
        std::mem::replace(&mut self.clip, inner)
    }

    pub(crate) fn end_clip(&mut self, outer: Rect) {
        self.layer();
        self.clip = outer;
    }

    /// Starts a layer: what follows covers all that came before, text included.
    pub fn layer(&mut self) {
        let last = self.layers.last();
        let shapes = last.map_or(0, |layer| layer.shapes.end)..self.shapes.len() as u32;
        let images = last.map_or(0, |layer| layer.images.end)..self.images.len() as u32;
        if !shapes.is_empty() || !images.is_empty() {
            self.layers.push(Layer {
                clip: self.clip,
                shapes,
                images,
            });
        }
    }

    /// A rectangle.
    #[inline]
    pub fn rect(&mut self, rect: Rect, color: Color) -> Shape<'_> {
        let sprite = Sprite::shape(self.space.cover(rect), color.alpha(self.opacity));
        Shape::new(self.shapes.push_mut(sprite), self.space.scale)
    }

    /// A disc.
    pub fn circle(&mut self, centre: Vec2, radius: f32, color: Color) -> Shape<'_> {
        self.rect(Rect::around(centre, Vec2::splat(radius * 2.0)), color)
            .round(radius)
    }

    /// A line with round ends. One thinner than a pixel is drawn fainter instead.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) -> Shape<'_> {
        let drawn = width.max(self.pixel());
        let span = to - from;
        let rect = Rect::around(from.midpoint(to), vec2(span.length() + drawn, drawn));
        self.rect(rect, color.alpha(width / drawn))
            .round(drawn / 2.0)
            .turn(span.y.atan2(span.x))
    }

    /// Makes an image ready to draw in this frame. Its pixels are copied only the first time.
    pub fn texture(&mut self, image: &Image) -> Texture {
        self.atlas.image(image)
    }

    /// A texture, stretched over a rectangle and tinted.
    #[inline]
    pub fn sprite(&mut self, texture: Texture, rect: Rect, tint: Color) {
        if texture == Texture::default() {
            return;
        }
        let tint = if self.opacity < 1.0 {
            tint.alpha(self.opacity)
        } else {
            tint
        };
        self.images
            .push(Sprite::image(self.space.cover(rect), texture, tint));
    }

    /// Says that [`Input::pointer`](crate::Input::pointer) and gestures are in the present units.
    pub fn mark_field(&mut self) {
        self.regions.field = Some(self.space);
    }

    /// Keeps [`Input::pointer`](crate::Input::pointer) inside an area, however far the mouse goes. So
    /// what it steers answers at once when the mouse turns back, and stays put through a pause.
    pub fn mark_pointer_range(&mut self, area: Rect) {
        self.regions.pointer_range = Some(PointerRange {
            area: self.space.cover(area),
            window: self.pixels,
        });
    }

    pub(crate) fn keep_first_buttons(&mut self, count: usize) {
        self.regions.buttons.truncate(count);
    }

    /// Says that a finger or the mouse presses an action in this area. It draws nothing.
    pub fn mark_button(&mut self, area: Rect, action: Action) {
        self.regions.buttons.push((self.space.cover(area), action));
    }
}
