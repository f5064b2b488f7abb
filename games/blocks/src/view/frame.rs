//! How the well's frame answers a streak: gold for back to back, and lights that climb for a combo.

use afterglow_core::{Canvas, Rect, ease, vec2};
use afterglow_well::view::{CELL, Skin};
use afterglow_well::{Clear, Piece};

use super::colors::GOLD;

/// The share of the way to its goal that the gold moves in a tick.
const EASING: f32 = 0.08;
const MOST_LIGHTS: u32 = 10;

#[derive(Clone, Default)]
pub struct Frame {
    /// How many Quads and T-spins have come in a row.
    chain: u32,
    combo: u32,
    /// From 0 to 1.
    gold: f32,
    cleared_at: f32,
}

impl Frame {
    pub fn react(&mut self, clear: Clear, now: f32) {
        self.combo = clear.combo;
        if clear.lines > 0 {
            self.chain = if clear.is_difficult() {
                self.chain + 1
            } else {
                0
            };
            self.cleared_at = now;
        }
    }

    pub fn animate(&mut self) {
        // The first of a chain only warms the frame, to say that the next would count.
        let goal = [0.0, 0.35, 1.0][self.chain.min(2) as usize];
        self.gold += (goal - self.gold) * EASING;
    }

    pub fn tint(&self, skin: &mut Skin) {
        skin.frame = skin.frame.mix(GOLD, self.gold);
    }

    pub fn draw(&self, canvas: &mut Canvas, field: Rect, skin: &Skin, time: f32) {
        let jolt = ease::decay((time - self.cleared_at) / 0.4);
        for side in [-1.0, 1.0] {
            let foot = field.at(0.5 + side / 2.0, 1.0) + vec2(side * 13.0, 0.0);
            if self.gold > 0.5 {
                let reach = field.h * (2.0 * self.gold - 1.0);
                canvas.tube(foot, foot - vec2(0.0, reach), 2.0 + 3.0 * jolt, GOLD);
            }
            for light in 0..self.combo.min(MOST_LIGHTS) {
                let centre = foot + vec2(side * 7.0, -CELL * (2.0 * light as f32 + 1.0));
                let half = vec2(0.0, 0.6 * CELL);
                canvas.tube(
                    centre - half,
                    centre + half,
                    5.0 + 3.0 * jolt,
                    skin.piece(Piece::S),
                );
            }
        }
    }
}
