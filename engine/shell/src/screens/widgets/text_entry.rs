//! Entering a handle, an address or a code: typed, or picked letter by letter with a pad or a pointer.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Control, TextFieldRegion};
use afterglow_core::ui::{Menu, Nav, Ui, WARNING, sounds};
use afterglow_core::{Color, Rect, Text, vec2};

use crate::context::Context;
use crate::input::menu_bindings::PAUSE;
use crate::input::{BACKSPACE, DONE, Event, Source};
use crate::store::Profile;

/// No more than this many of the last letters are shown.
const LETTERS_SHOWN: usize = 36;

const DELETE: char = '\u{7f}';

/// What is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Prompt {
    pub title: &'static str,
    /// It is shown faintly while nothing has been entered.
    pub example: &'static str,
    /// The keys on the screen, which fill whole rows.
    pub letters: &'static str,
    /// Whether no other letter can be typed.
    pub is_limited_to_letters: bool,
    pub columns: usize,
    pub longest: usize,
    pub has_spaces: bool,
    /// Whether nothing is an answer. Otherwise it cancels.
    pub may_be_empty: bool,
    /// The text in its proper form, or what is wrong with it.
    pub tidy: fn(&str) -> Result<String, String>,
}

impl Prompt {
    pub const HANDLE: Self = Self {
        title: "YOUR HANDLE",
        example: "",
        letters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.!★",
        is_limited_to_letters: false,
        columns: 8,
        longest: Profile::LONGEST_HANDLE,
        has_spaces: true,
        may_be_empty: false,
        tidy: |text| {
            if text.trim().eq_ignore_ascii_case(Profile::GUEST) {
                return Err("That name is for whoever has no profile".into());
            }
            Ok(Profile::tidy_handle(text))
        },
    };

    pub const HANDLE_OR_GUEST: Self = Self {
        example: "or none, for a guest",
        may_be_empty: true,
        ..Self::HANDLE
    };

    /// The start of a prompt for something with no spaces in it.
    pub const WORD: Self = Self {
        has_spaces: false,
        ..Self::HANDLE
    };

    fn commands(&self) -> &'static [Key] {
        if self.has_spaces {
            &[Key::Space, Key::Delete, Key::Done]
        } else {
            &[Key::Delete, Key::Done]
        }
    }

    fn keys(&self) -> impl Iterator<Item = Key> + use<> {
        self.letters
            .chars()
            .map(Key::Letter)
            .chain(self.commands().iter().copied())
    }

    /// The commands have the row under the letters.
    fn rows(&self) -> usize {
        self.letters.chars().count() / self.columns + 1
    }

    fn keys_in_row(&self, row: usize) -> usize {
        if row + 1 < self.rows() {
            self.columns
        } else {
            self.commands().len()
        }
    }
}

impl Default for Prompt {
    fn default() -> Self {
        Self::HANDLE
    }
}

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
    fn label(self) -> String {
        match self {
            Self::Letter(letter) => letter.into(),
            Self::Space => "SPACE".into(),
            Self::Delete => "ERASE".into(),
            Self::Done => "DONE".into(),
        }
    }
}

#[derive(Default)]
pub(crate) struct TextEntry {
    prompt: Prompt,
    text: String,
    /// Why the text was not taken, until it is changed.
    complaint: Option<String>,
    writer: Writer,
    /// Its focus counts the keys row by row.
    menu: Menu,
    entered: Option<Entered>,
}

impl TextEntry {
    pub fn asking(prompt: Prompt, text: &str) -> Self {
        Self {
            prompt,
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
            Event::Typed(DONE) => Key::Done,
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

    fn press(&mut self, key: Key) {
        self.complaint = None;
        match key {
            Key::Letter(mut letter) => {
                if self.prompt.is_limited_to_letters {
                    letter.make_ascii_uppercase();
                    if !self.prompt.letters.contains(letter) {
                        return;
                    }
                }
                let has_room = self.text.chars().count() < self.prompt.longest;
                let is_stray_space =
                    letter == ' ' && (self.text.is_empty() || !self.prompt.has_spaces);
                if has_room && !is_stray_space && !letter.is_control() {
                    self.text.push(letter);
                }
            }
            Key::Space => self.press(Key::Letter(' ')),
            Key::Delete => {
                self.text.pop();
            }
            Key::Done if self.text.is_empty() && !self.prompt.may_be_empty => {
                self.entered = Some(Entered::Cancelled)
            }
            Key::Done => match (self.prompt.tidy)(&self.text) {
                Ok(text) if text.is_empty() && !self.prompt.may_be_empty => {
                    self.entered = Some(Entered::Cancelled)
                }
                Ok(text) => self.entered = Some(Entered::Text(text)),
                Err(complaint) => self.complaint = Some(complaint),
            },
        }
    }

    /// Acts on a press of its writer's.
    pub fn navigate(&mut self, ui: &mut Ui, nav: Nav) {
        let prompt = self.prompt;
        let columns = prompt.columns;
        let rows = prompt.rows();
        let row = self.menu.focus / columns;
        let column = self.menu.focus % columns;
        let length = prompt.keys_in_row(row);
        let in_row = |new_row: usize| {
            new_row * columns + (2 * column + 1) * prompt.keys_in_row(new_row) / (2 * length)
        };
        ui.play(sounds::MOVE);
        match nav {
            Nav::Left => self.menu.focus = row * columns + (column + length - 1) % length,
            Nav::Right => self.menu.focus = row * columns + (column + 1) % length,
            Nav::Up => self.menu.focus = in_row((row + rows - 1) % rows),
            Nav::Down => self.menu.focus = in_row((row + 1) % rows),
            Nav::Confirm => self.press_focused(ui),
            Nav::Back if self.text.is_empty() => self.entered = Some(Entered::Cancelled),
            Nav::Back => self.press(Key::Delete),
            _ => {}
        }
    }

    fn press_focused(&mut self, ui: &mut Ui) {
        if let Some(key) = self.prompt.keys().nth(self.menu.focus) {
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
        // Only a click is left to work this.
        if ui.end_page() {
            return Some(Entered::Cancelled);
        }
        if ui.is_for_fingers() && ui.pad_labels().is_none() {
            return self.field_frame(ui);
        }
        let height = (180.0 + 80.0 * self.prompt.rows() as f32).min(500.0);
        let panel = Rect::around(ui.page.centre(), vec2(620.0, height));
        ui.canvas.rect(panel, ui.palette.background).crisp();
        ui.canvas.tube_frame(panel, 2.0, ui.palette.trim);
        self.frame_in(ui, panel.grow(-14.0), ui.palette.accent)
    }

    /// A field for the phone's own keyboard, which will cover the lower part of the screen.
    fn field_frame(&mut self, ui: &mut Ui) -> Option<Entered> {
        let pitch = ui.row_pitch();
        let content = ui.content();
        let mut panel = Rect::around(content.centre(), vec2(content.w.min(820.0), 130.0 + pitch));
        panel.y = content.y + 8.0;
        ui.canvas.rect(panel, ui.palette.background).crisp();
        ui.canvas.tube_frame(panel, 2.0, ui.palette.trim);
        let mut inside = panel.grow(-14.0);
        self.draw_title(ui, inside.cut_top(40.0));
        let mut field = inside.cut_top(pitch);
        let done = field.cut_right(130.0);
        field.cut_right(10.0);
        ui.canvas
            .rect(field, ui.palette.accent)
            .round(10.0)
            .outline(2.0)
            .crisp();
        self.draw_text(ui, field.grow(-12.0), ui.palette.accent);
        ui.canvas.note_target(field);
        ui.canvas.mark_text_field(TextFieldRegion {
            area: field,
            title: self.prompt.title,
            text: self.text.clone(),
            longest: self.prompt.longest,
        });
        if ui.chip(done, "DONE", true) {
            ui.play(sounds::CHOOSE);
            self.press(Key::Done);
        }
        let (hint, ink) = match &self.complaint {
            Some(complaint) => (complaint.as_str(), WARNING),
            None => ("Tap the box to type in it", ui.palette.muted()),
        };
        ui.canvas.paragraph(
            inside.at(0.5, 0.35),
            inside.w,
            Text::small(26.0, ink).centred(),
            hint,
        );
        self.entered.take()
    }

    fn draw_title(&self, ui: &mut Ui, line: Rect) {
        let style = Text::small(28.0, ui.palette.muted())
            .centred()
            .within(line.w);
        ui.canvas.text(line.centre(), style, self.prompt.title);
    }

    fn draw_text(&self, ui: &mut Ui, line: Rect, color: Color) {
        if self.text.is_empty() && !self.prompt.example.is_empty() {
            let style = Text::small(36.0, ui.palette.muted())
                .centred()
                .within(line.w);
            ui.canvas.text(
                line.centre(),
                style,
                format_args!("_ ({})", self.prompt.example),
            );
            return;
        }
        let style = Text::large(32.0, color)
            .glow(0.6)
            .or_narrow()
            .centred()
            .within(line.w);
        let hidden = self.text.chars().count().saturating_sub(LETTERS_SHOWN);
        let shown = String::from_iter(self.text.chars().skip(hidden));
        ui.canvas
            .text(line.centre(), style, format_args!("{shown}_"));
    }

    /// Draws it in an area, and answers the pointer.
    pub fn frame_in(&mut self, ui: &mut Ui, mut area: Rect, color: Color) -> Option<Entered> {
        let width = area.w;
        self.draw_title(ui, area.cut_top(34.0));
        self.draw_text(ui, area.cut_top(56.0), color);
        let (hint, ink) = self.hint(ui);
        ui.canvas.paragraph(
            area.cut_bottom(56.0).at(0.5, 0.3),
            width,
            Text::small(24.0, ink).centred(),
            &hint,
        );

        let mut cursor = area;
        let columns = self.prompt.columns;
        let rows = self.prompt.rows();
        for (index, key) in self.prompt.keys().enumerate() {
            let row = index / columns;
            let place =
                area.row(row, rows, 3.0)
                    .column(index % columns, self.prompt.keys_in_row(row), 3.0);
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
        if let Some(complaint) = &self.complaint {
            return (complaint.clone(), WARNING);
        }
        let hint = match (self.writer, ui.pad_labels()) {
            (Writer::LeftHalf, _) => "Type, then press Tab".into(),
            (Writer::RightHalf, _) => "Pick letters with the arrows and Enter".into(),
            (Writer::Anyone | Writer::Pad { .. }, Some(labels)) => {
                format!(
                    "{} erases, then goes back. {} is done",
                    labels.back, labels.pause
                )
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
