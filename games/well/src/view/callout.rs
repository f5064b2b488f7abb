//! The words that name a good clear.

use afterglow_core::{Canvas, Color, Rect, Scene, Text, Thousands, ease, vec2};

use super::geometry::{CELL, area, cell_area};
use super::skin::Skin;
use crate::{Clear, Piece, Rules, Spin};

const SECONDS: f32 = 1.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Callout {
    clear: Clear,
    points: u64,
    y: f32,
    since: f32,
}

impl Callout {
    pub fn new(rules: &Rules, mut clear: Clear, points: u64, row: i8, now: f32) -> Self {
        // Rules that pay nothing for a streak should not boast of one.
        if !rules.scoring.has_spins() {
            clear.back_to_back = false;
            clear.combo = 0;
        }
        // Above the stack that is being built on, and below where pieces appear.
        let y = (cell_area(rules, 0, row).y - 4.5 * CELL).max(5.0 * CELL);
        Self {
            clear,
            points,
            y,
            since: now,
        }
    }

    fn title(&self, skin: &Skin) -> Option<(&'static str, Color)> {
        let Clear {
            lines,
            spin,
            perfect_clear,
            ..
        } = self.clear;
        match spin {
            _ if perfect_clear => Some(("ALL CLEAR", skin.piece(Piece::O))),
            Spin::Full => Some(("T-SPIN", skin.piece(Piece::T))),
            Spin::Mini => Some(("MINI T-SPIN", skin.piece(Piece::T))),
            Spin::None => (lines >= 4).then_some(("QUAD", skin.piece(Piece::I))),
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        rules: &Rules,
        skin: &Skin,
        scene: &Scene,
        with_points: bool,
    ) {
        let age = scene.time - self.since;
        if age > SECONDS {
            return;
        }
        let field = area(rules);
        let ink = skin.palette.ink;
        let mut pen = vec2(field.centre().x, self.y - 26.0 * ease::out(age / SECONDS));
        let zoom = 0.6 + 0.4 * ease::pop(age / 0.22);
        let mut line = |canvas: &mut Canvas, size: f32, color: Color, text: std::fmt::Arguments| {
            let color = if canvas.is_light() {
                color.mix(ink, 0.45)
            } else {
                color.mix(Color::WHITE, 0.3)
            };
            let style = |color| {
                Text::large(size, color)
                    .centred()
                    .within(field.w - CELL)
                    .zoom(zoom)
            };
            pen.y += size / 2.0;
            let width = canvas.text(pen, style(color).glow(0.8), text);
            // A dark plate, so that it can be read over any stack.
            canvas
                .rect(
                    Rect::around(pen, vec2(width + 16.0, size + 12.0) * zoom),
                    skin.palette.background.alpha(0.8),
                )
                .round(8.0);
            pen.y += size / 2.0 + 12.0;
        };
        canvas.faded((SECONDS - age) / 0.35, |canvas| {
            if self.clear.back_to_back {
                line(
                    canvas,
                    20.0,
                    skin.piece(Piece::L),
                    format_args!("BACK TO BACK"),
                );
            }
            if let Some((title, color)) = self.title(skin) {
                line(canvas, 48.0, color, format_args!("{title}"));
            }
            if self.clear.spin != Spin::None && self.clear.lines > 0 {
                let lines = ["SINGLE", "DOUBLE", "TRIPLE"][self.clear.lines.min(3) as usize - 1];
                line(canvas, 24.0, skin.piece(Piece::T), format_args!("{lines}"));
            }
            if self.clear.combo > 0 {
                line(
                    canvas,
                    24.0,
                    skin.piece(Piece::S),
                    format_args!("COMBO {}", self.clear.combo),
                );
            }
            if with_points {
                line(
                    canvas,
                    20.0,
                    ink,
                    format_args!("+{}", Thousands(self.points)),
                );
            }
        });
    }
}
