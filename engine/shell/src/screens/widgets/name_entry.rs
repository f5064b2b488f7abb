//! Entering a handle: typed, or picked letter by letter with a pad or a pointer.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Control, PadLabels};
use afterglow_core::ui::{Menu, Nav, Ui, sounds};
use afterglow_core::{Rect, Text, vec2};

use crate::context::Context;
use crate::input::menu_bindings::PAUSE;
use crate::input::{Event, Source};
use crate::screens::screen::MAX_ANIMATION_STEP;
use crate::store::Profile;

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.!★";
const COLUMNS: usize = 10;
const LETTER_ROWS: usize = 4;
const COMMANDS: [Key; 4] = [Key::Space, Key::Delete, Key::Cancel, Key::Done];
const KEY_HEIGHT: f32 = 64.0;
const BACKSPACE: char = '\u{8}';
const DELETE: char = '\u{7f}';

pub(crate) enum Entered {
    Handle(String),
    Cancelled,
}

/// A key of the keyboard on the screen.
#[derive(Clone, Copy)]
enum Key {
    Letter(char),
    Space,
    Delete,
    Cancel,
    Done,
}

impl Key {
    fn label(self) -> String {
        match self {
            Self::Letter(letter) => letter.into(),
            Self::Space => "SPACE".into(),
            Self::Delete => "DELETE".into(),
            Self::Cancel => "CANCEL".into(),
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
pub(crate) struct NameEntry {
    text: String,
    /// Its focus counts the keys row by row.
    menu: Menu,
    age: f32,
    entered: Option<Entered>,
}

impl NameEntry {
    pub fn starting_with(text: &str) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }
    /// Takes all that is typed, so that no key does anything else meanwhile. It returns whether it
    /// took the event.
    pub fn event(&mut self, context: &Context, event: Event) -> bool {
        match context.devices.for_menus(event) {
            Event::Press {
                source: Source::Pad(_),
                ..
            } if context.menu_action(event) == Some(PAUSE) => self.press(Key::Done),
            Event::Typed(BACKSPACE | DELETE) => self.press(Key::Delete),
            Event::Typed(letter) => self.press(Key::Letter(letter)),
            Event::Press {
                control: Control::Key("Enter" | "NumpadEnter"),
                ..
            } => self.press(Key::Done),
            Event::Press {
                control: Control::Key("Escape"),
                ..
            } => self.press(Key::Cancel),
            Event::Press {
                source: Source::Keys,
                control,
                ..
            } if !control.is_mouse() => {}
            _ => return false,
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
            Key::Cancel => self.entered = Some(Entered::Cancelled),
            Key::Done if self.is_reserved() => {}
            Key::Done => {
                let handle = Profile::tidy_handle(&self.text);
                self.entered = Some(if handle.is_empty() {
                    Entered::Cancelled
                } else {
                    Entered::Handle(handle)
                });
            }
        }
    }

    pub fn frame(&mut self, ui: &mut Ui) -> Option<Entered> {
        self.age += ui.seconds.min(MAX_ANIMATION_STEP);
        self.move_focus(ui);
        if ui.took(Nav::Back) {
            self.press(if self.text.is_empty() {
                Key::Cancel
            } else {
                Key::Delete
            });
        }
        ui.canvas.layer();
        ui.canvas.rect(ui.bounds, ui.palette.background.alpha(0.85));
        ui.arriving(self.age, |ui| self.panel(ui));
        self.entered.take()
    }

    fn move_focus(&mut self, ui: &mut Ui) {
        const ROWS: usize = LETTER_ROWS + 1;
        let row = self.menu.focus / COLUMNS;
        let column = self.menu.focus % COLUMNS;
        let length = keys_in_row(row);
        let in_row = |new_row: usize| new_row * COLUMNS + column * keys_in_row(new_row) / length;
        self.menu.focus = match ui.input().nav {
            Some(Nav::Left) => row * COLUMNS + (column + length - 1) % length,
            Some(Nav::Right) => row * COLUMNS + (column + 1) % length,
            Some(Nav::Up) => in_row((row + ROWS - 1) % ROWS),
            Some(Nav::Down) => in_row((row + 1) % ROWS),
            _ => return,
        };
        ui.play(sounds::MOVE);
    }

    fn panel(&mut self, ui: &mut Ui) {
        let panel = Rect::around(ui.page.centre(), vec2(680.0, 520.0));
        let inner = ui.panel(panel, "YOUR HANDLE");
        ui.canvas.tube_frame(panel, 2.0, ui.palette.trim);
        let style = Text::large(40.0, ui.palette.accent).centred().glow(0.6);
        ui.canvas.text(
            inner.at(0.5, 0.0) + vec2(0.0, 44.0),
            style,
            format_args!("{}_", self.text),
        );
        let hint = match ui.pad_labels() {
            _ if self.is_reserved() => "That name is for whoever has no profile".into(),
            Some(PadLabels {
                confirm,
                back,
                pause,
            }) => format!("{confirm} adds a letter   {back} deletes   {pause} is done"),
            None => "Type, then press Enter".into(),
        };
        ui.canvas.text(
            inner.at(0.5, 1.0) - vec2(0.0, 14.0),
            Text::small(26.0, ui.palette.muted()).centred(),
            hint,
        );

        let mut cursor = panel;
        for (index, key) in LETTERS.chars().map(Key::Letter).chain(COMMANDS).enumerate() {
            let row = index / COLUMNS;
            let width = inner.w / keys_in_row(row) as f32;
            let left = inner.x + width * (index % COLUMNS) as f32;
            let area = Rect::new(
                left,
                inner.y + 100.0 + KEY_HEIGHT * row as f32,
                width,
                KEY_HEIGHT,
            )
            .grow(-4.0);
            if ui.hovers_over(area) {
                self.menu.focus = index;
            }
            let is_focused = self.menu.focus == index;
            if is_focused {
                cursor = area;
            }
            if ui.chip(area, key.label(), is_focused) || (is_focused && ui.took(Nav::Confirm)) {
                ui.play(sounds::TURN);
                self.menu.bump();
                self.press(key);
            }
        }
        self.menu.draw_cursor(ui, cursor, ui.palette.accent);
    }
}
