//! The editor's brushes and buttons, and where everything goes.

use afterglow_core::ui::Ui;
use afterglow_core::{Rect, vec2};
use afterglow_well::{Cell, Piece};

/// The last one erases.
pub const BRUSHES: [Option<Cell>; 9] = [
    Some(Cell::Garbage),
    Some(Cell::Of(Piece::I)),
    Some(Cell::Of(Piece::J)),
    Some(Cell::Of(Piece::L)),
    Some(Cell::Of(Piece::O)),
    Some(Cell::Of(Piece::S)),
    Some(Cell::Of(Piece::T)),
    Some(Cell::Of(Piece::Z)),
    None,
];

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Board,
    /// An index into [`BRUSHES`].
    Brush(usize),
    Button(Button),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Play,
    Save,
    Queue,
    Hold,
    Undo,
    Redo,
    Mirror,
    Clear,
    Paste,
    Copy,
    Open,
    MakeDrill,
    PreviousPage,
    NextPage,
}

/// The last two are only for a fumen of several pages.
const BUTTONS: [Button; 14] = [
    Button::Play,
    Button::Save,
    Button::Queue,
    Button::Hold,
    Button::Undo,
    Button::Redo,
    Button::Mirror,
    Button::Clear,
    Button::Paste,
    Button::Copy,
    Button::Open,
    Button::MakeDrill,
    Button::PreviousPage,
    Button::NextPage,
];

impl Button {
    /// Its label, and a line about it.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Play => ("PLAY", "Play from here, with undo and the hint."),
            Self::Save => ("SAVE", "Keep this board under a name."),
            Self::Queue => (
                "QUEUE",
                "The pieces that come first. Random bags follow them.",
            ),
            Self::Hold => (
                "HOLD",
                "The piece in the hold box. Each press picks the next.",
            ),
            Self::Undo => ("UNDO", "Ctrl+Z, or the left trigger."),
            Self::Redo => ("REDO", "Ctrl+Y, or the right trigger."),
            Self::Mirror => ("MIRROR", "Swaps left and right, and the pieces with them."),
            Self::Clear => ("CLEAR", "Starts an empty board. Undo brings this one back."),
            Self::Paste => (
                "PASTE",
                "Opens the fumen code or link on the clipboard. Ctrl+V does too.",
            ),
            Self::Copy => (
                "COPY",
                "Puts this board on the clipboard as a fumen. Ctrl+C does too.",
            ),
            Self::Open => ("OPEN", "The boards that you have saved."),
            Self::MakeDrill => (
                "TO DRILL",
                "Makes a drill of a fumen's pages, or of whole pieces in their colours.",
            ),
            Self::PreviousPage => ("◀ PAGE", "The fumen's page before this."),
            Self::NextPage => ("PAGE ▶", "The fumen's next page."),
        }
    }
}

pub struct Layout {
    /// The held piece and the queue.
    pub pieces: Rect,
    pub board: Rect,
    /// The brushes and the buttons.
    pub controls: Vec<(Control, Rect)>,
    /// The board's name, or a fumen's page and comment.
    pub note: Rect,
}

/// The area of one of some things that fill rows from the top left.
fn slot(area: Rect, index: usize, columns: usize, height: f32) -> Rect {
    let row = Rect {
        y: area.y + height * (index / columns) as f32,
        h: height,
        ..area
    };
    row.column(index % columns, columns, 0.0)
}

impl Layout {
    pub fn new(ui: &Ui, has_pages: bool) -> Self {
        let mut area = ui.content();
        let height = ui.target(56.0);
        let columns = ui.by_shape(if ui.is_for_fingers() { 3 } else { 2 }, 4);
        let buttons_height = height * BUTTONS.len().div_ceil(columns) as f32;
        let mut note = if ui.is_tall() {
            area.cut_bottom(buttons_height + 70.0)
        } else {
            area.cut_right(480.0)
        };
        let buttons = note.cut_top(buttons_height);
        area.cut_bottom(ui.by_shape(0.0, 16.0));
        area.cut_right(ui.by_shape(24.0, 0.0));
        let side = ui.target(72.0);
        let brushes = area.cut_right(2.0 * side);
        let pieces = area.cut_left(104.0);

        let mut controls = Vec::new();
        for index in 0..BRUSHES.len() {
            controls.push((Control::Brush(index), slot(brushes, index, 2, side)));
        }
        let count = BUTTONS.len() - if has_pages { 0 } else { 2 };
        for (index, button) in BUTTONS.into_iter().take(count).enumerate() {
            controls.push((
                Control::Button(button),
                slot(buttons, index, columns, height),
            ));
        }
        Self {
            pieces,
            board: Rect::around(area.centre(), area.size() - vec2(28.0, 0.0)),
            controls,
            note,
        }
    }
}
