//! A game's colours for the well, and how one cell is drawn in them.

use afterglow_core::{Canvas, Color, Palette, Rect, Vec2, vec2};

use crate::piece::shapes;
use crate::{Cell, Piece};

/// What cells seem to be made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellStyle {
    /// Rounded, with a highlight.
    Gem,
    /// Dark glass in a bright tube.
    Tube,
    /// One sprite a cell, for performance mode.
    Plain,
}

/// How a game dresses its wells.
#[derive(Clone, Copy, Debug)]
pub struct Skin {
    /// The colours of text and of the background.
    pub palette: Palette,
    /// I, J, L, O, S, T and Z.
    pub pieces: [Color; 7],
    /// Garbage.
    pub garbage: Color,
    /// The colour that every locked cell turns, if they do.
    pub faded: Option<Color>,
    /// The lines between cells.
    pub grid: Color,
    /// The walls.
    pub frame: Color,
    /// The walls when the stack is near the top.
    pub danger: Color,
    /// What cells seem to be made of.
    pub style: CellStyle,
    /// Whether each piece has a mark of its own as well as a colour.
    pub patterns: bool,
}

impl Skin {
    /// A piece's colour.
    pub fn piece(&self, piece: Piece) -> Color {
        self.pieces[piece as usize]
    }

    /// The colour of a cell of the stack.
    pub fn locked(&self, cell: Cell) -> Color {
        self.faded.unwrap_or(match cell {
            Cell::Of(piece) => self.piece(piece),
            Cell::Garbage => self.garbage,
        })
    }

    /// Draws one cell. A `brightness` past 1 blooms.
    pub fn cell(&self, canvas: &mut Canvas, area: Rect, cell: Cell, color: Color, brightness: f32) {
        let unit = area.w / 32.0;
        let body = area.grow(-unit);
        match self.style {
            CellStyle::Gem => {
                canvas
                    .rect(body, color)
                    .round(5.0 * unit)
                    .shade(0.3)
                    .bright(brightness)
                    .crisp();
                let gleam = Rect::new(
                    body.x + 3.0 * unit,
                    body.y + 3.0 * unit,
                    body.w - 6.0 * unit,
                    9.0 * unit,
                );
                canvas
                    .rect(gleam, Color::WHITE.alpha(0.42))
                    .round(3.0 * unit)
                    .fade(0.9)
                    .crisp();
            }
            CellStyle::Plain => {
                canvas
                    .rect(body, color)
                    .round(4.0 * unit)
                    .shade(0.4)
                    .bright(brightness * 1.2)
                    .crisp();
            }
            CellStyle::Tube => {
                canvas
                    .rect(body, color)
                    .round(3.0 * unit)
                    .shade(0.12)
                    .bright(brightness)
                    .crisp();
                let glass = color.mix(
                    Color::BLACK,
                    if cell == Cell::Garbage { 0.25 } else { 0.42 },
                );
                canvas
                    .rect(body.grow(-3.5 * unit), glass)
                    .round(unit)
                    .shade(0.4)
                    .bright(brightness)
                    .crisp();
            }
        }
        if let (true, Cell::Of(piece)) = (self.patterns, cell) {
            let ink = if self.style != CellStyle::Tube {
                Color::BLACK.alpha(0.6)
            } else {
                Color::WHITE.alpha(0.85)
            };
            pattern(canvas, area.centre(), unit, piece, ink);
        }
    }

    /// Draws a piece as it spawns, centred on a point: for the queue and the hold box.
    pub fn preview(
        &self,
        canvas: &mut Canvas,
        piece: Piece,
        centre: Vec2,
        cell: f32,
        color: Color,
    ) {
        let cells = const { shapes(true) }[piece as usize][0]
            .0
            .map(|(x, y)| vec2(x.into(), y.into()));
        let middle = cells.into_iter().fold(Vec2::ZERO, Vec2::max) / 2.0;
        for place in cells {
            let area = Rect::around(centre + (place - middle) * cell, Vec2::splat(cell));
            self.cell(canvas, area, Cell::Of(piece), color, 1.0);
        }
    }
}

/// Seven marks that differ in shape, for players who cannot tell the colours apart.
fn pattern(canvas: &mut Canvas, centre: Vec2, unit: f32, piece: Piece, ink: Color) {
    let strokes: &[(f32, f32)] = match piece {
        Piece::I => &[(7.0, 0.0)],
        Piece::J => &[(0.0, 7.0)],
        Piece::S => &[(6.0, -6.0)],
        Piece::Z => &[(6.0, 6.0)],
        Piece::T => &[(7.0, 0.0), (0.0, 7.0)],
        Piece::L => &[(0.0, 0.0)],
        Piece::O => {
            canvas.circle(centre, 8.0 * unit, ink).outline(3.0 * unit);
            &[]
        }
    };
    let width = if piece == Piece::L { 9.0 } else { 3.0 };
    for &(x, y) in strokes {
        canvas.line(
            centre - vec2(x, y) * unit,
            centre + vec2(x, y) * unit,
            width * unit,
            ink,
        );
    }
}
