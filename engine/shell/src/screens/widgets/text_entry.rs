//! Entering a handle: typed, or picked letter by letter with a pad or a pointer.

use afterglow_core::host::Control;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Menu, Nav, Ui, WARNING, sounds};
use afterglow_core::{Color, Rect, Text, vec2};

use crate::context::Context;
use crate::input::menu_bindings::PAUSE;
use crate::input::{Event, Source};
use crate::store::Profile;

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.!★";
const COLUMNS: usize = 8;
const LETTER_ROWS: usize = 5;
const ROWS: usize = LETTER_ROWS + 1;
const COMMANDS: [Key; 3] = [Key::Space, Key::Delete, Key::Done];
const BACKSPACE: char = '\u{8}';
const DELETE: char = '\u{7f}';

pub(crate) enum Entered {
    Text(String),
    Cancelled,
}

/// What a handle is entered with. All else is left to the other people.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Writer {
    /// Whatever is pressed.
    #[default]
    Anyone,
    /// One pad, and the keyboard too if nobody in the party has it.
    Pad {
        source: Source,
        may_type: bool,
    },
    WholeKeyboard,
    /// The arrows and Enter are a neighbour's, so Tab ends it.
    LeftHalf,
    /// Some letters are a neighbour's, so they are all picked with the arrows.
    RightHalf,
}

/// A key of the keyboard on the screen.
#[derive(Clone, Copy)]
enum Key {
    Letter(char),
    Space,
    Delete,
    Done,
}

impl Key {
    fn all() -> impl Iterator<Item = Self> {
        LETTERS.chars().map(Self::Letter).chain(COMMANDS)
    }

    fn label(self) -> String {
        match self {
            Self::Letter(letter) => letter.into(),
            Self::Space => "SPACE".into(),
            Self::Delete => "ERASE".into(),
            Self::Done => "DONE".into(),
        }
    }
}

/// The commands have the row under the letters.
fn keys_in_row(row: usize) -> usize {
    if row < LETTER_ROWS {
        COLUMNS
    } else {
        COMMANDS.len()
    }
}

#[derive(Default)]
pub(crate) struct TextEntry {
    text: String,
    writer: Writer,
    /// Its focus counts the keys row by row.
    menu: Menu,
    entered: Option<Entered>,
}

impl TextEntry {
    pub fn starting_with(text: &str) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn for_writer(writer: Writer) -> Self {
        Self {
            writer,
            ..Self::default()
        }
    }

    pub fn takes_typing(&self) -> bool {
        !matches!(
            self.writer,
            Writer::RightHalf
                | Writer::Pad {
                    may_type: false,
                    ..
                }
        )
    }

    /// Takes what its writer types, so that those keys do nothing else. It returns whether it took
    /// the event.
    pub fn event(&mut self, context: &Context, event: Event) -> bool {
        let is_own_pad = |pad| match self.writer {
            Writer::Pad { source, .. } => source == pad,
            writer => writer == Writer::Anyone,
        };
        let key = match context.devices.for_menus(event) {
            Event::Press {
                source: pad @ Source::Pad(_),
                ..
            } if is_own_pad(pad) && context.menu_action(event) == Some(PAUSE) => Key::Done,
            _ if !self.takes_typing() => return false,
            Event::Typed(BACKSPACE | DELETE) => Key::Delete,
            Event::Typed(letter) => Key::Letter(letter),
            Event::Press {
                control: control @ Control::Key(name),
                ..
            } if !control.is_mouse() => return self.key_down(name),
            _ => return false,
        };
        self.press(key);
        true
    }

    fn key_down(&mut self, name: &str) -> bool {
        match name {
            "Up" | "Down" | "Left" | "Right" | "Enter" | "NumpadEnter"
                if self.writer == Writer::LeftHalf =>
            {
                return false;
            }
            "Enter" | "NumpadEnter" | "Tab" => self.press(Key::Done),
            "Escape" => self.entered = Some(Entered::Cancelled),
            _ => {}
        }
        true
    }

    fn is_reserved(&self) -> bool {
        self.text.trim().eq_ignore_ascii_case(Profile::GUEST)
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::Letter(letter) => {
                let has_room = self.text.chars().count() < Profile::LONGEST_HANDLE;
                let is_leading_space = letter == ' ' && self.text.is_empty();
                if has_room && !is_leading_space && !letter.is_control() {
                    self.text.push(letter);
                }
            }
            Key::Space => self.press(Key::Letter(' ')),
            Key::Delete => {
                self.text.pop();
            }
            Key::Done if self.is_reserved() => {}
            Key::Done => {
                let handle = Profile::tidy_handle(&self.text);
                self.entered = Some(if handle.is_empty() {
                    Entered::Cancelled
                } else {
                    Entered::Text(handle)
                });
            }
        }
    }

    /// Acts on a press of its writer's.
    pub fn navigate(&mut self, ui: &mut Ui, nav: Nav) {
        let row = self.menu.focus / COLUMNS;
        let column = self.menu.focus % COLUMNS;
        let length = keys_in_row(row);
        let in_row = |new_row: usize| {
            new_row * COLUMNS + (2 * column + 1) * keys_in_row(new_row) / (2 * length)
        };
        ui.play(sounds::MOVE);
        match nav {
            Nav::Left => self.menu.focus = row * COLUMNS + (column + length - 1) % length,
            Nav::Right => self.menu.focus = row * COLUMNS + (column + 1) % length,
            Nav::Up => self.menu.focus = in_row((row + ROWS - 1) % ROWS),
            Nav::Down => self.menu.focus = in_row((row + 1) % ROWS),
            Nav::Confirm => self.press_focused(ui),
            Nav::Back if self.text.is_empty() => self.entered = Some(Entered::Cancelled),
            Nav::Back => self.press(Key::Delete),
            _ => {}
        }
    }

    fn press_focused(&mut self, ui: &mut Ui) {
        if let Some(key) = Key::all().nth(self.menu.focus) {
            ui.play(sounds::TURN);
            self.menu.bump();
            self.press(key);
        }
    }

    /// A frame of it alone, in the middle of the page.
    pub fn frame(&mut self, ui: &mut Ui) -> Option<Entered> {
        if let Some(nav) = ui.input().nav.take() {
            self.navigate(ui, nav);
        }
        let panel = Rect::around(ui.page.centre(), vec2(620.0, 500.0));
        ui.canvas.rect(panel, ui.palette.background).crisp();
        ui.canvas.tube_frame(panel, 2.0, ui.palette.trim);
        self.frame_in(ui, panel.grow(-14.0), ui.palette.accent)
    }

    /// Draws it in an area, and answers the pointer.
    pub fn frame_in(&mut self, ui: &mut Ui, mut area: Rect, color: Color) -> Option<Entered> {
        let width = area.w;
        let centred = |style: Text| style.centred().within(width);
        ui.canvas.text(
            area.cut_top(34.0).centre(),
            centred(Text::small(28.0, ui.palette.muted())),
            "YOUR HANDLE",
        );
        let style = Text::large(32.0, color).glow(0.6).or_narrow();
        ui.canvas.text(
            area.cut_top(56.0).centre(),
            centred(style),
            format_args!("{}_", self.text),
        );
        let (hint, ink) = self.hint(ui);
        ui.canvas.paragraph(
            area.cut_bottom(56.0).at(0.5, 0.3),
            width,
            Text::small(24.0, ink).centred(),
            &hint,
        );

        let mut cursor = area;
        for (index, key) in Key::all().enumerate() {
            let row = index / COLUMNS;
            let place = area
                .row(row, ROWS, 3.0)
                .column(index % COLUMNS, keys_in_row(row), 3.0);
            if ui.hovers_over(place) {
                self.menu.focus = index;
            }
            if self.menu.focus == index {
                cursor = place;
            }
            ui.button(place, key.label(), self.menu.focus == index);
            if ui.took_click(place) {
                self.press_focused(ui);
            }
        }
        self.menu.draw_cursor(ui, cursor, color);
        self.entered.take()
    }

    fn hint(&self, ui: &Ui) -> (String, Color) {
        if self.is_reserved() {
            return ("That name is for whoever has no profile".into(), WARNING);
        }
        let hint = match (self.writer, ui.pad_labels()) {
            (Writer::LeftHalf, _) => "Type, then press Tab".into(),
            (Writer::RightHalf, _) => "Pick letters with the arrows and Enter".into(),
            (Writer::Anyone | Writer::Pad { .. }, Some(labels)) => {
                format!("{} erases, and {} is done", labels.back, labels.pause)
            }
            (
                Writer::Pad {
                    may_type: false, ..
                },
                None,
            ) => "Pick the letters".into(),
            _ => "Type, then press Enter".into(),
        };
        (hint, ui.palette.muted())
    }
}
