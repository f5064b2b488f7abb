//! The 32 bytes that the GPU gets for each sprite. `shaders/sprite.wgsl` reads them.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::Vec2Swizzles;

use super::Texture;
use crate::{Color, Rect, Vec2};

/// One instance.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Sprite {
    /// In pixels.
    pub centre: Vec2,
    /// Half the width and height.
    pub half: Vec2,
    /// A shape's radius, outline and blur in eighths of a pixel, and its two gradients.
    /// For an image, its corners in the atlas.
    pub detail: [u16; 4],
    /// With straight alpha.
    pub color: [u8; 4],
    /// In 65,536ths of a turn, clockwise.
    pub angle: u16,
    /// In 32nds.
    pub brightness: u8,
    /// 255 covers what is behind, and 0 adds light to it.
    pub cover: u8,
}

const RADIUS: usize = 0;
const OUTLINE: usize = 1;
const BLUR: usize = 2;
const GRADIENTS: usize = 3;
/// The low byte is the fade, where 128 is none, and the high byte is the shade.
const NO_GRADIENT: u16 = 128;

impl Sprite {
    #[inline]
    pub(super) fn image(pixels: Rect, texture: Texture, tint: Color) -> Self {
        Self {
            centre: pixels.centre(),
            half: pixels.size() / 2.0,
            detail: texture.0,
            color: tint.0,
            angle: 0,
            brightness: 32,
            cover: 255,
        }
    }

    #[inline]
    pub(super) fn shape(pixels: Rect, color: Color) -> Self {
        Self {
            detail: [0, 0, 0, NO_GRADIENT],
            ..Self::image(pixels, Texture::default(), color)
        }
    }

    /// How far from its centre a shape can colour a pixel, across and down.
    pub fn shape_reach(&self) -> Vec2 {
        let feather = (f32::from(self.detail[BLUR]) / 8.0).max(1.0);
        let half = (self.half + feather - 0.5).abs();
        if self.angle == 0 {
            return half;
        }
        let turn = Vec2::from_angle(f32::from(self.angle) / 65536.0 * TAU).abs();
        half * turn.x + half.yx() * turn.y
    }

    /// Whether a shape covers all of its rectangle, rather than outlining it or adding light.
    pub(super) fn is_filled(&self) -> bool {
        self.cover > 0 && self.detail[OUTLINE] == 0 && self.angle == 0
    }

    /// What the shader makes of a colour at one pixel, give or take corners and outlines.
    pub(super) fn blended_over(&self, behind: Color, pixel: Vec2) -> Color {
        if self.angle != 0
            || self.detail[OUTLINE] != 0
            || (self.cover > 0 && self.half.min_element() < 1.1)
        {
            return behind;
        }
        let outside = ((pixel - self.centre).abs() - self.half)
            .max(Vec2::ZERO)
            .length();
        let blur = (f32::from(self.detail[BLUR]) / 8.0).max(0.01);
        let down = ((pixel.y - self.centre.y) / self.half.y.max(0.5) / 2.0 + 0.5).clamp(0.0, 1.0);
        let [fade, shade] = self.detail[GRADIENTS].to_le_bytes().map(f32::from);
        let fade = (fade - 128.0) / 127.0;
        let faded = if fade > 0.0 {
            fade * down
        } else {
            -fade * (1.0 - down)
        };
        let alpha = f32::from(self.color[3]) / 255.0
            * (1.0 - outside / blur).max(0.0).powi(2)
            * (1.0 - faded);
        let light = alpha * f32::from(self.brightness) / 32.0 * (1.0 - shade / 255.0 * down);
        let kept = 1.0 - alpha * f32::from(self.cover) / 255.0;
        Color(std::array::from_fn(|channel| {
            (f32::from(behind.0[channel]) * kept + f32::from(self.color[channel]) * light) as u8
        }))
    }

    pub(super) fn brighten(&mut self, times: f32) {
        self.brightness = (times * 32.0 + 0.5) as u8;
    }
}

/// A shape that has just been drawn, and can still be styled.
pub struct Shape<'a> {
    sprite: &'a mut Sprite,
    scale: f32,
}

impl<'a> Shape<'a> {
    #[inline]
    pub(super) fn new(sprite: &'a mut Sprite, scale: f32) -> Self {
        Self { sprite, scale }
    }

    #[inline]
    fn set(self, slot: usize, pixels: f32) -> Self {
        self.sprite.detail[slot] = (pixels * 8.0 + 0.5) as u16;
        self
    }

    /// Rounds the corners.
    #[inline]
    pub fn round(self, radius: f32) -> Self {
        let pixels = radius * self.scale;
        self.set(RADIUS, pixels)
    }

    /// Keeps only a band of this width inside the edge.
    pub fn outline(self, width: f32) -> Self {
        let pixels = (width * self.scale).round().max(1.0);
        self.set(OUTLINE, pixels)
    }

    /// Lets the edge fade out over this distance.
    pub fn blur(self, distance: f32) -> Self {
        let pixels = distance * self.scale;
        self.set(BLUR, pixels)
    }

    /// Adds its light to what is behind, rather than covering it.
    pub fn additive(self) -> Self {
        self.sprite.cover = 0;
        self
    }

    /// Multiplies the colour, by up to 8. What passes white blooms.
    pub fn bright(self, times: f32) -> Self {
        self.sprite.brighten(times);
        self
    }

    /// Turns it clockwise about its centre.
    pub fn turn(self, radians: f32) -> Self {
        self.sprite.angle = (radians / TAU * 65536.0).round() as i64 as u16;
        self
    }

    /// Fades it toward the bottom by a share up to 1, or toward the top by a negative one.
    pub fn fade(self, share: f32) -> Self {
        let gradients = &mut self.sprite.detail[GRADIENTS];
        *gradients =
            *gradients & 0xff00 | u16::from((128.5 + share.clamp(-1.0, 1.0) * 127.0) as u8);
        self
    }

    /// Darkens it toward the bottom by a share up to 1.
    pub fn shade(self, share: f32) -> Self {
        let gradients = &mut self.sprite.detail[GRADIENTS];
        *gradients = *gradients & 0xff | u16::from((share * 255.0) as u8) << 8;
        self
    }

    /// Moves the edges to whole pixels, at least one apart. Use it for whatever stands still.
    pub fn crisp(self) -> Self {
        let Sprite { centre, half, .. } = *self.sprite;
        let corner = (centre - half).round();
        let size = ((centre + half).round() - corner).max(Vec2::ONE);
        self.sprite.half = size / 2.0;
        self.sprite.centre = corner + self.sprite.half;
        self
    }
}
