//! The words that name a good clear. They stand in a column beside the well.

use std::fmt::Display;

use afterglow_core::{Canvas, Color, Rect, Text, Thousands, ease};

use super::skin::Skin;
use crate::{Clear, Piece, Rules, Spin};

const SECONDS: f32 = 1.6;
const FADE_SECONDS: f32 = 0.35;
/// A column narrower than this gets short words, one to a line.
const NARROW: f32 = 150.0;
const LINE_HEIGHT: f32 = 32.0;

/// Writes lines down a column, for as long as they fit.
pub struct Column<'a> {
    canvas: &'a mut Canvas,
    area: Rect,
    ink: Color,
}

impl<'a> Column<'a> {
    /// A column in an area, in a skin's theme.
    pub fn new(canvas: &'a mut Canvas, area: Rect, skin: &Skin) -> Self {
        Self {
            canvas,
            area,
            ink: skin.palette.ink,
        }
    }

    /// Whether it has room for only about six letters.
    pub fn is_narrow(&self) -> bool {
        self.area.w < NARROW
    }

    /// A line in narrow type.
    pub fn line(&mut self, color: Color, text: impl Display) {
        self.write(LINE_HEIGHT, Text::small(34.0, self.readable(color)), text);
    }

    /// A line that stands out, and pops in as it ages.
    pub fn heading(&mut self, color: Color, age: f32, text: impl Display) {
        let color = self.readable(color);
        let style = if self.is_narrow() {
            Text::small(44.0, color)
        } else {
            Text::large(32.0, color).or_narrow()
        };
        self.write(
            LINE_HEIGHT + 10.0,
            style.glow(0.8).zoom(0.6 + 0.4 * ease::pop(age / 0.22)),
            text,
        );
    }

    fn readable(&self, color: Color) -> Color {
        if self.canvas.is_light() {
            color.mix(self.ink, 0.65)
        } else {
            color.mix(Color::WHITE, 0.3)
        }
    }

    fn write(&mut self, height: f32, style: Text, text: impl Display) {
        if self.area.h >= height {
            let line = self.area.cut_top(height);
            self.canvas
                .text(line.centre(), style.centred().within(line.w), text);
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Callout {
    Clear(Clear, u64),
    Level(u32),
}

impl Callout {
    pub fn for_clear(rules: &Rules, mut clear: Clear, points: u64) -> Self {
        // Rules that pay nothing for a streak should not boast of one.
        if !rules.is_modern() {
            clear.back_to_back = false;
            clear.combo = 0;
        }
        Self::Clear(clear, points)
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect, skin: &Skin, age: f32, with_points: bool) {
        if age > SECONDS {
            return;
        }
        canvas.faded((SECONDS - age) / FADE_SECONDS, |canvas| {
            let mut column = Column::new(canvas, area, skin);
            match self {
                Self::Clear(clear, points) => {
                    name_clear(&mut column, clear, skin, age);
                    if with_points {
                        column.line(skin.palette.ink, format_args!("+{}", Thousands(points)));
                    }
                }
                Self::Level(level) => {
                    column.heading(skin.palette.accent, age, "LEVEL");
                    column.heading(skin.palette.accent, age, level);
                }
            }
        });
    }
}

fn name_clear(column: &mut Column, clear: Clear, skin: &Skin, age: f32) {
    let purple = skin.piece(Piece::T);
    if clear.back_to_back {
        column.line(
            skin.piece(Piece::L),
            if column.is_narrow() {
                "B2B"
            } else {
                "BACK TO BACK"
            },
        );
    }
    if clear.perfect_clear {
        column.heading(skin.piece(Piece::O), age, "ALL");
        column.heading(skin.piece(Piece::O), age, "CLEAR");
    } else if clear.spin != Spin::None {
        column.heading(purple, age, "T-SPIN");
        if clear.spin == Spin::Mini {
            column.line(purple, "MINI");
        } else if clear.lines > 0 {
            column.line(
                purple,
                ["SINGLE", "DOUBLE", "TRIPLE"][clear.lines.min(3) as usize - 1],
            );
        }
    } else if clear.lines >= 4 {
        column.heading(skin.piece(Piece::I), age, "QUAD");
    }
    if clear.combo > 0 && column.is_narrow() {
        column.line(skin.piece(Piece::S), "COMBO");
        column.line(skin.piece(Piece::S), clear.combo);
    } else if clear.combo > 0 {
        column.line(skin.piece(Piece::S), format_args!("COMBO {}", clear.combo));
    }
}
