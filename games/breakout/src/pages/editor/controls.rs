//! The editor's buttons, and where everything goes.

use afterglow_core::Rect;
use afterglow_core::ui::Ui;

use super::brush::Brush;
use super::document::Document;
use super::easel::{Easel, Tool};

const SWATCH_COLUMNS: usize = 5;
const BUTTON_COLUMNS: usize = 3;
/// Of swatches, and of buttons too.
const ROWS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Grid,
    Brush(Brush),
    Button(Button),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Layer,
    Tool,
    Mirror,
    Play,
    Undo,
    Redo,
    Previous,
    Next,
    More,
}

const BUTTONS: [Button; BUTTON_COLUMNS * ROWS] = [
    Button::Layer,
    Button::Tool,
    Button::Mirror,
    Button::Play,
    Button::Undo,
    Button::Redo,
    Button::Previous,
    Button::Next,
    Button::More,
];

impl Button {
    /// Its label, and a line about it.
    pub fn words(self, easel: &Easel, document: &Document) -> (&'static str, &'static str) {
        match self {
            Self::Layer => match easel.brush {
                Brush::Brick(_) => ("DROPS", "Choose which capsule a brick drops."),
                Brush::Drop(_) => ("BRICKS", "Go back to painting bricks."),
            },
            Self::Tool => match easel.tool {
                Tool::Pen => (
                    "PEN",
                    "The pen paints as you move. Press for the line, and the fill.",
                ),
                Tool::Line => (
                    "LINE",
                    "Hold, move, and let go at the line's end. Press for the fill.",
                ),
                Tool::Fill => (
                    "FILL",
                    "It paints all the like cells that touch. Press for the pen.",
                ),
            },
            Self::Mirror => (
                "MIRROR",
                "While it is on, each stroke is painted on both sides.",
            ),
            Self::Play => (
                "PLAY",
                "Try this level. QUIT in the pause menu comes back here.",
            ),
            Self::Undo => ("UNDO", "Ctrl+Z, or the left trigger."),
            Self::Redo => ("REDO", "Ctrl+Y, or the right trigger."),
            Self::Previous => ("◀ LEVEL", "The pack's level before this."),
            Self::Next if document.level + 1 == document.count() => {
                ("+ LEVEL", "Adds a level to this pack.")
            }
            Self::Next => ("LEVEL ▶", "The pack's next level."),
            Self::More => (
                "MORE",
                "Share it, name it, put the levels in order, or open another pack.",
            ),
        }
    }
}

pub struct Layout {
    pub grid: Rect,
    /// The level's name, and what the CPU makes of it.
    pub status: Rect,
    /// What the brush is.
    pub caption: Rect,
    pub controls: Vec<(Control, Rect)>,
}

impl Layout {
    pub fn new(ui: &Ui, brush: Brush) -> Self {
        let mut area = ui.content();
        let mut side = if ui.is_tall() {
            area.cut_bottom(550.0)
        } else {
            area.cut_right(SWATCH_COLUMNS as f32 * ui.target(90.0))
        };
        area.cut_right(ui.by_shape(24.0, 0.0));
        let height = ROWS as f32 * ui.target(66.0);
        let swatches = side.cut_top(height);
        let caption = side.cut_top((side.h - height).clamp(0.0, 76.0));
        let buttons = side.cut_top(height);

        let slot = |area: Rect, index: usize, columns: usize| {
            area.row(index / columns, ROWS, 0.0)
                .column(index % columns, columns, 0.0)
        };
        let mut controls = Vec::new();
        for (index, brush) in brush.palette().into_iter().enumerate() {
            controls.push((Control::Brush(brush), slot(swatches, index, SWATCH_COLUMNS)));
        }
        for (index, button) in BUTTONS.into_iter().enumerate() {
            controls.push((
                Control::Button(button),
                slot(buttons, index, BUTTON_COLUMNS),
            ));
        }
        Self {
            status: area.cut_bottom(ui.by_shape(130.0, 104.0)),
            grid: area.grow(-4.0),
            caption,
            controls,
        }
    }
}
