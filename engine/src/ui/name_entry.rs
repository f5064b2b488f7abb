//! Entering a handle: typed, or picked letter by letter with a pad or a pointer.

use afterglow_core::{Rect, Text, vec2};

use super::{Menu, Nav, Ui, sounds};
use crate::devices::{Button, Control, Device, Event};
use crate::store::Profile;

const COLUMNS: usize = 10;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.!★";
const COMMANDS: [&str; 4] = ["SPACE", "DELETE", "CANCEL", "DONE"];

pub(crate) enum Entered {
    Handle(String),
    Cancelled,
}

#[derive(Default)]
pub(crate) struct NameEntry {
    text: String,
    menu: Menu,
    age: f32,
    entered: Option<Entered>,
}

impl NameEntry {
    fn add(&mut self, letter: char) {
        if !letter.is_control() && self.text.chars().count() < Profile::LONGEST_HANDLE {
            self.text.push(letter);
        }
    }

    fn finish(&mut self) {
        let handle = Profile::tidy(&self.text);
        self.entered = Some(if handle.is_empty() {
            Entered::Cancelled
        } else {
            Entered::Handle(handle)
        });
    }

    /// Takes all that is typed, so that no key does anything else meanwhile. Returns whether it took the event.
    pub fn event(&mut self, event: Event) -> bool {
        match event {
            Event::Typed('\u{8}' | '\u{7f}') => _ = self.text.pop(),
            Event::Typed(letter) if !(letter == ' ' && self.text.is_empty()) => self.add(letter),
            Event::Press {
                control: Control::Key("Enter" | "NumpadEnter") | Control::Button(Button::Start),
                ..
            } => self.finish(),
            Event::Press {
                control: Control::Key("Escape"),
                ..
            } => self.entered = Some(Entered::Cancelled),
            Event::Press {
                device: Device::Keyboard,
                control,
                ..
            } if !control.is_mouse() => {}
            _ => return false,
        }
        true
    }

    pub fn frame(&mut self, ui: &mut Ui) -> Option<Entered> {
        self.age += ui.seconds.min(0.05);
        ui.canvas.layer();
        ui.canvas.rect(ui.bounds, ui.palette.background.alpha(0.85));
        ui.arriving(self.age, |ui| self.draw(ui));
        self.entered.take()
    }

    fn steer(&mut self, ui: &mut Ui, letters: usize) {
        let (focus, on_commands) = (self.menu.focus, self.menu.focus >= letters);
        let (start, length) = if on_commands {
            (letters, COMMANDS.len())
        } else {
            (focus - focus % COLUMNS, COLUMNS)
        };
        let (along, column) = (focus - start, (focus - start) * COLUMNS / length);
        let command = letters + column * COMMANDS.len() / COLUMNS;
        self.menu.focus = match ui.input.nav.map(|(nav, _)| nav) {
            Some(Nav::Left) => start + (along + length - 1) % length,
            Some(Nav::Right) => start + (along + 1) % length,
            Some(Nav::Up) if on_commands => letters - COLUMNS + column,
            Some(Nav::Up) => focus.checked_sub(COLUMNS).unwrap_or(command),
            Some(Nav::Down) if on_commands => column,
            Some(Nav::Down) => Some(focus + COLUMNS)
                .filter(|below| *below < letters)
                .unwrap_or(command),
            _ => focus,
        };
        ui.answer(self.menu.focus != focus, sounds::MOVE);
        if ui.took(Nav::Back) && self.text.pop().is_none() {
            self.entered = Some(Entered::Cancelled);
        }
    }

    fn draw(&mut self, ui: &mut Ui) {
        let letters = LETTERS.chars().count();
        self.steer(ui, letters);
        let panel = Rect::around(ui.page.centre(), vec2(680.0, 520.0));
        let inner = ui.panel(panel, "YOUR HANDLE");
        ui.canvas.tube_frame(panel, 2.0, ui.palette.trim);
        let style = Text::large(40.0, ui.palette.accent).centred().glow(0.6);
        ui.canvas.text(
            inner.at(0.5, 0.0) + vec2(0.0, 44.0),
            style,
            format_args!("{}_", self.text),
        );
        let hint = ui.by_device(
            "Type, then press Enter",
            "(A) adds a letter   (B) deletes   Start is done",
        );
        ui.canvas.text(
            inner.at(0.5, 1.0) - vec2(0.0, 14.0),
            Text::small(26.0, ui.palette.muted()).centred(),
            hint,
        );

        let labels = LETTERS
            .chars()
            .map(String::from)
            .chain(COMMANDS.map(String::from));
        let mut cursor = panel;
        for (index, label) in labels.enumerate() {
            let (row, columns) = (
                index.min(letters) / COLUMNS,
                if index < letters {
                    COLUMNS
                } else {
                    COMMANDS.len()
                },
            );
            let width = inner.w / columns as f32;
            let key = Rect::new(
                inner.x + width * (index % COLUMNS) as f32,
                inner.y + 100.0 + 64.0 * row as f32,
                width,
                64.0,
            )
            .grow(-4.0);
            self.menu.focus = if ui.hovers_over(key) {
                index
            } else {
                self.menu.focus
            };
            let focused = self.menu.focus == index;
            cursor = if focused { key } else { cursor };
            let pressed = ui.chip(key, &label, focused) || focused && ui.took(Nav::Confirm);
            if ui.answer(pressed, sounds::TURN) {
                self.menu.bump();
                match label.as_str() {
                    "SPACE" => self.add(' '),
                    "DELETE" => _ = self.text.pop(),
                    "CANCEL" => self.entered = Some(Entered::Cancelled),
                    "DONE" => self.finish(),
                    letter => letter.chars().for_each(|letter| self.add(letter)),
                }
            }
        }
        self.menu.draw_cursor(ui, cursor, ui.palette.accent);
    }
}
