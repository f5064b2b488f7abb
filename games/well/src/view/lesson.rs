//! The pictures that the guide teaches with: a few small wells, shown one after another.

use afterglow_core::{Canvas, Color, Rect, Text, Vec2, vec2};

use super::skin::Skin;
use crate::{Cell, Piece};

const SECONDS_A_STEP: f32 = 1.3;
const GAP: f32 = 14.0;
/// The sizes that three lessons are laid out in, side by side and one above the other.
const WIDE: Vec2 = vec2(1160.0, 490.0);
const TALL: Vec2 = vec2(640.0, 940.0);

/// One moment of a lesson.
pub struct Step {
    /// Rows as a scenario has them. A small letter is a cell of the falling piece, and `*` one that
    /// is being cleared.
    pub rows: &'static [&'static str],
    /// What is happening, in a few words.
    pub caption: &'static str,
}

/// How to turn a T into a slot that it could not fall into.
pub const T_SPIN: &[Step] = &[
    Step {
        rows: &[
            "....t.....",
            "....tt....",
            "....t.....",
            "..........",
            "GGGG......",
            "GGG...GGGG",
            "GGGG.GGGGG",
        ],
        caption: "A slot with a roof",
    },
    Step {
        rows: &[
            "..........",
            "..........",
            "..........",
            "..........",
            "GGGGt.....",
            "GGG.ttGGGG",
            "GGGGtGGGGG",
        ],
        caption: "Soft drop the T in",
    },
    Step {
        rows: &[
            "..........",
            "..........",
            "..........",
            "..........",
            "GGGG......",
            "GGGtttGGGG",
            "GGGGtGGGGG",
        ],
        caption: "Turn it under the roof",
    },
    Step {
        rows: &[
            "..........",
            "..........",
            "..........",
            "..........",
            "GGGG......",
            "**********",
            "**********",
        ],
        caption: "T-SPIN DOUBLE",
    },
];

/// Fits the canvas to three lessons, draws each one's panel and words, and returns the areas that
/// are left for their pictures.
pub fn draw_panels(canvas: &mut Canvas, skin: &Skin, lessons: [[&str; 2]; 3]) -> [Rect; 3] {
    let is_wide = canvas.aspect() > 1.0;
    let size = if is_wide { WIDE } else { TALL };
    canvas.fit(size);
    let page = Rect::new(0.0, 0.0, size.x, size.y);
    std::array::from_fn(|index| {
        let [title, text] = lessons[index];
        let panel = if is_wide {
            page.column(index, 3, GAP)
        } else {
            page.row(index, 3, GAP)
        };
        canvas.rect(panel, skin.palette.panel()).round(12.0).crisp();
        let mut picture = panel.grow(-14.0);
        let mut words = if is_wide {
            picture.cut_bottom(170.0)
        } else {
            picture.cut_right(280.0)
        };
        picture.cut_right(if is_wide { 0.0 } else { GAP });
        canvas.text(
            words.cut_top(44.0).at(0.0, 0.6),
            Text::large(24.0, skin.palette.trim)
                .glow(0.5)
                .or_narrow()
                .within(words.w),
            title,
        );
        canvas.paragraph(
            words.at(0.0, 0.0) + vec2(0.0, 20.0),
            words.w,
            Text::small(26.0, skin.palette.ink),
            text,
        );
        picture
    })
}

/// Which of so many steps is shown at a time.
pub fn step_at(time: f32, steps: usize) -> usize {
    (time / SECONDS_A_STEP) as usize % steps
}

/// Draws the step that is due, with its caption under it.
pub fn draw_steps(canvas: &mut Canvas, mut area: Rect, skin: &Skin, steps: &[Step], time: f32) {
    let step = &steps[step_at(time, steps.len())];
    draw_caption(canvas, &mut area, skin, step.caption);
    draw_well(canvas, area, skin, step.rows, skin.frame);
}

/// Cuts a line off the bottom of a picture, and writes on it.
pub fn draw_caption(canvas: &mut Canvas, picture: &mut Rect, skin: &Skin, caption: &str) {
    let line = picture.cut_bottom(44.0);
    canvas.text(
        line.at(0.5, 0.6),
        Text::small(30.0, skin.palette.accent)
            .centred()
            .within(line.w),
        caption,
    );
}

/// Draws a well as large as fits an area, and returns where it is.
pub fn draw_well(
    canvas: &mut Canvas,
    area: Rect,
    skin: &Skin,
    rows: &[&str],
    frame: Color,
) -> Rect {
    let grid = vec2(rows[0].len() as f32, rows.len() as f32);
    let side = ((area.size() - 12.0) / grid).min_element().floor();
    let well = Rect::around(area.centre(), grid * side);
    canvas.rect(well, skin.palette.background).crisp();
    let walls = well.grow(3.0);
    for wall in [
        walls.at(0.0, 0.0),
        walls.at(0.0, 1.0),
        walls.at(1.0, 1.0),
        walls.at(1.0, 0.0),
    ]
    .windows(2)
    {
        canvas.tube(wall[0], wall[1], 3.0, frame);
    }
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let place = Rect::new(
                well.x + side * x as f32,
                well.y + side * y as f32,
                side,
                side,
            );
            let piece = Piece::ALL
                .into_iter()
                .find(|piece| piece.letter().eq_ignore_ascii_case(&letter));
            match (letter, piece) {
                (_, Some(piece)) => skin.cell(
                    canvas,
                    place,
                    Cell::Of(piece),
                    skin.piece(piece),
                    if letter.is_lowercase() { 1.15 } else { 0.8 },
                ),
                ('G', _) => skin.cell(canvas, place, Cell::Garbage, skin.garbage, 1.0),
                ('*', _) => drop(canvas.rect(place.grow(-1.0), skin.palette.ink).round(4.0)),
                _ => drop(canvas.rect(place, skin.grid).outline(1.0)),
            }
        }
    }
    well
}
