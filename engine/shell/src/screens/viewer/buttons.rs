//! The rows of buttons under the seek bar, and the cursor that moves among them and the bar.

use afterglow_core::Rect;
use afterglow_core::ui::{Menu, Nav, Ui, sounds};

pub(super) const BUTTON_HEIGHT: f32 = 48.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Button {
    Pause,
    StepBack,
    Step,
    Slower,
    Faster,
    TakeOver,
    Leave,
    PreviousPiece,
    NextPiece,
    Review,
    PreviousMark,
    NextMark,
    TryAgain,
    Summary,
    NextPlayer,
    Board,
}

/// The row that every game has.
pub(super) const TRANSPORT: [Button; 7] = [
    Button::Pause,
    Button::StepBack,
    Button::Step,
    Button::Slower,
    Button::Faster,
    Button::TakeOver,
    Button::Leave,
];
const SHORTCUTS: [(Nav, Button); 3] = [
    (Nav::Previous, Button::Slower),
    (Nav::Next, Button::Faster),
    (Nav::Back, Button::Leave),
];

impl Button {
    /// Whether it takes the viewer to another tick, which it then has to show.
    pub fn moves_play(self) -> bool {
        matches!(
            self,
            Self::Pause | Self::StepBack | Self::Step | Self::PreviousPiece | Self::NextPiece
        )
    }

    fn label(self, is_playing: bool) -> &'static str {
        match self {
            Self::Pause if is_playing => "PAUSE",
            Self::Pause => "PLAY",
            Self::StepBack => "◀ STEP",
            Self::Step => "STEP ▶",
            Self::Slower => "SLOWER",
            Self::Faster => "FASTER",
            Self::TakeOver => "TAKE OVER",
            Self::Leave => "LEAVE",
            Self::PreviousPiece => "◀ PIECE",
            Self::NextPiece => "PIECE ▶",
            Self::Review => "REVIEW",
            Self::PreviousMark => "◀ MARK",
            Self::NextMark => "MARK ▶",
            Self::TryAgain => "TRY AGAIN",
            Self::Summary => "SUMMARY",
            Self::NextPlayer => "PLAYER ▶",
            Self::Board => "BOARD",
        }
    }
}

pub(super) struct Buttons {
    rows: Vec<Vec<Button>>,
    /// The row that the cursor is in. On the seek bar it is in none.
    row: Option<usize>,
    /// Its focus is the column.
    menu: Menu,
}

impl Buttons {
    /// The cursor starts on this button.
    pub fn new(rows: Vec<Vec<Button>>, first: Button) -> Self {
        let row = rows
            .iter()
            .position(|row| row.contains(&first))
            .unwrap_or(0);
        let column = rows[row]
            .iter()
            .position(|button| *button == first)
            .unwrap_or(0);
        Self {
            rows,
            row: Some(row),
            menu: Menu::at(column),
        }
    }

    pub fn height(&self, ui: &Ui) -> f32 {
        self.rows.len() as f32 * ui.target(BUTTON_HEIGHT)
    }

    pub fn is_on_seek_bar(&self) -> bool {
        self.row.is_none()
    }

    /// Draws the buttons under the seek bar, and returns the one that was pressed.
    pub fn frame(&mut self, ui: &mut Ui, seek_bar: Rect, is_playing: bool) -> Option<Button> {
        self.move_focus(ui);
        let shortcut = SHORTCUTS.into_iter().find(|(nav, _)| ui.took(*nav));
        let mut pressed = shortcut.map(|(_, button)| button);
        if self.is_on_seek_bar() && ui.took(Nav::Confirm) {
            pressed = Some(Button::Pause);
        }
        let height = ui.target(BUTTON_HEIGHT);
        let mut cursor = seek_bar;
        for (row, buttons) in self.rows.iter().enumerate() {
            // The rows line up where they can, so that up and down go straight.
            let width = seek_bar.w / buttons.len().max(TRANSPORT.len()) as f32;
            for (column, &button) in buttons.iter().enumerate() {
                let target = Rect::new(
                    seek_bar.x + width * column as f32,
                    seek_bar.bottom() + height * row as f32,
                    width,
                    height,
                );
                let area = target.grow(-3.0);
                if ui.hovers_over(target) {
                    self.row = Some(row);
                    self.menu.focus = column;
                }
                let is_focused = self.row == Some(row) && self.menu.focus == column;
                if is_focused {
                    cursor = area;
                }
                ui.button(area, button.label(is_playing), is_focused);
                if ui.took_click(target) || (is_focused && ui.took(Nav::Confirm)) {
                    pressed = Some(button);
                }
            }
        }
        if pressed.is_some() {
            ui.play(sounds::TURN);
            self.menu.bump();
        }
        self.menu.draw_cursor(ui, cursor, ui.palette.accent);
        pressed
    }

    fn move_focus(&mut self, ui: &mut Ui) {
        let last_row = self.rows.len() - 1;
        let columns = self.rows[self.row.unwrap_or(0)].len();
        if ui.took(Nav::Up) {
            self.row = self.row.map_or(Some(last_row), |row| row.checked_sub(1));
        } else if ui.took(Nav::Down) {
            self.row = match self.row {
                None => Some(0),
                Some(row) if row == last_row => None,
                Some(row) => Some(row + 1),
            };
        } else if ui.took(Nav::Left) {
            self.menu.focus = (self.menu.focus + columns - 1) % columns;
        } else if ui.took(Nav::Right) {
            self.menu.focus = (self.menu.focus + 1) % columns;
        } else {
            return;
        }
        if let Some(row) = self.row {
            self.menu.focus = self.menu.focus.min(self.rows[row].len() - 1);
        }
        ui.play(sounds::MOVE);
    }
}
