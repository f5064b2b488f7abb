//! The board editor: paint a position, and play it at once.

use afterglow_core::ui::{GridCursor, Nav, Panel, Ui, sounds};
use afterglow_core::{
    Files, Message, Page, Rect, Request, Setup, Shortcut, Text, TextPrompt, Visit, vec2,
};
use afterglow_well::options::GRAVITY;
use afterglow_well::view::Skin;
use afterglow_well::{Cell, Piece, fumen};

use super::boards::{self, DRILL_EXTENSION};
use super::controls::{BRUSHES, Button, Control, Layout};
use super::document::Document;
use super::picker::{Picked, Picker};
use super::picture::{draw_board, fit, rows_of};
use crate::drill::{Drill, text_for_fumen};
use crate::options::DRILLS;
use crate::view::skin;

const LONGEST_NAME: usize = 30;
const LONGEST_QUEUE: usize = 140;
const QUEUE_SHOWN: usize = 7;
const NOTE_TEXT: f32 = 26.0;

/// What the player has been asked to enter.
#[derive(Clone, Copy)]
enum Question {
    Queue,
    BoardName,
    DrillName,
}

pub struct Editor {
    document: Document,
    has_read_draft: bool,
    /// An index into [`BRUSHES`].
    brush: usize,
    /// What the stroke that is being made leaves in its cells.
    ink: Option<Cell>,
    grid: GridCursor,
    panel: Panel<Control>,
    question: Question,
    picker: Option<Picker>,
    /// It decides the pieces after the queue, which a retry keeps and another PLAY changes.
    frames: u64,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            document: Document::default(),
            has_read_draft: false,
            brush: 0,
            ink: None,
            grid: GridCursor::at([0, usize::MAX]),
            panel: Panel::at(Control::Board),
            question: Question::Queue,
            picker: None,
            frames: 0,
        }
    }
}

impl Page for Editor {
    fn enter(&mut self, visit: &Visit) {
        if !std::mem::replace(&mut self.has_read_draft, true) {
            self.document = Document::of_draft(visit.files);
        }
    }

    fn frame(&mut self, ui: &mut Ui, files: &mut dyn Files) -> Request {
        self.frames += 1;
        if let Some(picker) = &mut self.picker {
            if let Some(picked) = picker.frame(ui, files) {
                self.take_pick(picked, files);
            }
            return Request::Stay;
        }
        ui.begin_page("BOARD EDITOR");
        let pressed = ui.arriving(ui.age, |ui| self.work(ui, files));
        if ui.end_page() {
            self.document.commit(files);
            return Request::Close;
        }
        pressed.map_or(Request::Stay, |button| self.press(button, files))
    }

    fn hear(&mut self, message: Message, files: &mut dyn Files) -> Option<Request> {
        let request = match message {
            Message::Pasted(text) => self.paste(text),
            Message::Entered(text) => self.take_answer(text, files),
            Message::Shortcut(_) if self.picker.is_some() => return None,
            Message::Shortcut(Shortcut::Play) => self.press(Button::Play, files),
            Message::Shortcut(Shortcut::Undo) => self.press(Button::Undo, files),
            Message::Shortcut(Shortcut::Redo) => self.press(Button::Redo, files),
            Message::Shortcut(Shortcut::Copy) => self.press(Button::Copy, files),
            _ => return None,
        };
        self.document.commit(files);
        Some(request)
    }
}

/// What the buttons do.
impl Editor {
    fn press(&mut self, button: Button, files: &mut dyn Files) -> Request {
        self.document.commit(files);
        let position = &mut self.document.position;
        match button {
            Button::Play => {
                return Request::TestPlay(Setup {
                    seed: self.frames + 1,
                    ..position.to_setup()
                });
            }
            Button::Save => return self.ask(Question::BoardName),
            Button::Queue => return self.ask(Question::Queue),
            Button::Hold => {
                let next = position.held.map_or(0, |piece| piece as usize + 1);
                position.held = Piece::ALL.get(next).copied();
            }
            Button::Undo => self.document.go(-1, files),
            Button::Redo => self.document.go(1, files),
            Button::Mirror => *position = position.mirrored(),
            Button::Clear => self.document.clear(),
            Button::Paste => return Request::Paste,
            Button::Copy => {
                return match fumen::write_position(position) {
                    Ok(code) => Request::Copy(code),
                    Err(cause) => Request::Notify(format!("Not copied: {cause}")),
                };
            }
            Button::Open => return self.open_picker(files),
            Button::MakeDrill => {
                return match self.drill_text("A drill") {
                    Ok(_) => self.ask(Question::DrillName),
                    Err(cause) => Request::Notify(format!("That makes no drill: {cause}")),
                };
            }
            Button::PreviousPage => self.document.turn_page(-1),
            Button::NextPage => self.document.turn_page(1),
        }
        self.document.commit(files);
        Request::Stay
    }

    fn open_picker(&mut self, files: &dyn Files) -> Request {
        let picker = Picker::new(files);
        if picker.is_empty() {
            return Request::Notify("No board has been saved yet".into());
        }
        self.picker = Some(picker);
        Request::Stay
    }

    fn take_pick(&mut self, picked: Picked, files: &mut dyn Files) {
        self.picker = None;
        if let Picked::Board(path, position) = picked {
            self.document.open(&path, *position);
            self.document.commit(files);
            self.panel.focus = Control::Button(Button::Play);
        }
    }

    fn paste(&mut self, text: &str) -> Request {
        if let Err(cause) = self.document.paste(text) {
            return Request::Notify(format!("Not opened: {cause}"));
        }
        self.picker = None;
        self.panel.focus = Control::Button(Button::Play);
        Request::Stay
    }

    fn ask(&mut self, question: Question) -> Request {
        self.question = question;
        Request::AskForText(match question {
            Question::BoardName => {
                TextPrompt::new("THE BOARD'S NAME", self.document.name(), LONGEST_NAME)
            }
            Question::DrillName => TextPrompt::new("THE DRILL'S NAME", "", LONGEST_NAME),
            Question::Queue => {
                let letters = Piece::spell(self.document.position.queue.clone());
                let longest = LONGEST_QUEUE.max(letters.len());
                let mut prompt = TextPrompt::new("THE QUEUE", letters, longest);
                prompt.letters = Some("IJLOSTZ");
                prompt
            }
        })
    }

    fn take_answer(&mut self, text: &str, files: &mut dyn Files) -> Request {
        let answered = match self.question {
            Question::Queue => Piece::parse_all(text).map(|queue| {
                self.document.position.queue = queue;
                Request::Stay
            }),
            Question::BoardName => {
                let name = self.document.save(text, files);
                name.map(|name| Request::Notify(format!("Saved as {name}")))
            }
            Question::DrillName => self.make_drill(text, files),
        };
        answered.unwrap_or_else(Request::Notify)
    }

    fn drill_text(&self, title: &str) -> Result<String, String> {
        let text = text_for_fumen(title, &self.document.code_for_drill()?);
        Drill::parse(text.as_bytes(), false)?;
        Ok(text)
    }

    /// Saves a drill where the list of drills finds it, and starts it.
    fn make_drill(&self, name: &str, files: &mut dyn Files) -> Result<Request, String> {
        let text = self.drill_text(name)?;
        let path = boards::free_path(files, name, DRILL_EXTENSION);
        files
            .write(&path, text.as_bytes())
            .map_err(|error| error.to_string())?;
        let mut setup = Setup {
            mode: DRILLS.into(),
            data: text.into(),
            ..Setup::default()
        };
        setup.options.set_switch(GRAVITY, false);
        Ok(Request::Play(setup))
    }
}

/// What is on the screen.
impl Editor {
    /// Draws all but the heading and the footer, and returns the button that was pressed.
    fn work(&mut self, ui: &mut Ui, files: &mut dyn Files) -> Option<Button> {
        let mut layout = Layout::new(ui, self.document.page_count().is_some());
        let skin = skin(self.document.position.board.rules(), ui.look());
        for (nav, step) in [(Nav::Next, 1), (Nav::Previous, BRUSHES.len() - 1)] {
            if ui.took(nav) {
                self.brush = (self.brush + step) % BRUSHES.len();
                ui.play(sounds::TURN);
            }
        }
        let cursor = self.paint(ui, layout.board, &skin, files);
        self.draw_pieces(ui, layout.pieces, &skin);
        self.draw_note(ui, layout.note);
        for &(control, area) in &layout.controls {
            self.draw_control(ui, control, area, &skin);
        }
        layout.controls.push((Control::Board, cursor));
        let chosen = self.panel.frame(ui, &layout.controls);
        ui.help = self.help(ui);
        match chosen? {
            Control::Button(button) => return Some(button),
            Control::Brush(index) => self.brush = index,
            Control::Board => {}
        }
        None
    }

    /// Answers strokes on the board and draws it. It returns where the cursor's cell is.
    fn paint(&mut self, ui: &mut Ui, room: Rect, skin: &Skin, files: &mut dyn Files) -> Rect {
        let board = &mut self.document.position.board;
        let rows = rows_of(board);
        let size = [board.rules().width.into(), rows];
        let area = fit(room, board, rows);
        if ui.hovers_over(area) {
            self.panel.focus = Control::Board;
        }
        let has_focus = self.panel.focus == Control::Board;
        if let Some(stroke) = self.grid.frame(ui, area, size, has_focus) {
            if stroke.is_new {
                // A stroke that starts on its own colour erases.
                let [x, down] = stroke.start;
                let brush = BRUSHES[self.brush];
                let is_own_colour = board.get(x, rows - 1 - down) == brush;
                self.ink = if is_own_colour { None } else { brush };
                self.panel.focus = Control::Board;
                ui.play(sounds::TURN);
            }
            for [x, down] in stroke.cells {
                board.set(x, rows - 1 - down, self.ink);
            }
            if stroke.has_ended {
                self.document.commit(files);
            }
        }
        let piece = self.document.unchanged_page().and_then(|page| page.piece);
        let board = &self.document.position.board;
        draw_board(ui.canvas, area, skin, board, piece.as_slice());
        self.grid.area(area, size)
    }

    fn help(&self, ui: &Ui) -> &'static str {
        match self.panel.focus {
            Control::Button(button) => button.words().1,
            _ if ui.is_for_fingers() => "Drag to paint. Paint a colour again to erase it.",
            Control::Brush(_) => "The colour to paint with. Pieces for a drill need their own.",
            Control::Board => ui.by_device(
                "Click or Space paints, and erases. Q and E pick a colour. P plays.",
                "Hold confirm and move to paint. The shoulders pick a colour. Start plays.",
            ),
        }
    }

    fn draw_control(&self, ui: &mut Ui, control: Control, target: Rect, skin: &Skin) {
        ui.note_target(target);
        let area = target.grow(-3.0);
        let has_focus = self.panel.focus == control;
        let index = match control {
            Control::Button(button) => return ui.button(area, button.words().0, has_focus),
            Control::Brush(index) => index,
            Control::Board => return,
        };
        let style = ui.row(area, has_focus).centred().within(area.w - 6.0);
        let swatch = Rect::around(area.centre(), vec2(36.0, 36.0));
        match BRUSHES[index] {
            Some(Cell::Of(piece)) => {
                skin.preview(ui.canvas, piece, area.centre(), 14.0, skin.piece(piece))
            }
            Some(cell) => skin.cell(ui.canvas, swatch, cell, skin.locked(cell), 1.0),
            None => {
                ui.canvas.text(area.centre(), style, "ERASE");
            }
        }
        if index == self.brush {
            ui.canvas
                .rect(area, ui.palette.ink)
                .round(10.0)
                .outline(4.0);
        }
    }

    fn draw_pieces(&self, ui: &mut Ui, mut area: Rect, skin: &Skin) {
        let position = &self.document.position;
        let style = Text::small(NOTE_TEXT, ui.palette.muted()).centred();
        let slot = (area.h - 3.0 * NOTE_TEXT) / (1 + QUEUE_SHOWN) as f32;
        let lists = [
            ("HELD", position.held.as_slice(), "none"),
            ("NEXT", &position.queue[..], "random"),
        ];
        for (label, pieces, when_empty) in lists {
            ui.canvas
                .text(area.cut_top(NOTE_TEXT).centre(), style, label);
            if pieces.is_empty() {
                ui.canvas
                    .text(area.cut_top(slot).centre(), style, when_empty);
            }
            for &piece in pieces.iter().take(QUEUE_SHOWN) {
                let centre = area.cut_top(slot).centre();
                skin.preview(ui.canvas, piece, centre, 20.0, skin.piece(piece));
            }
        }
        let hidden = position.queue.len().saturating_sub(QUEUE_SHOWN);
        if hidden > 0 {
            ui.canvas
                .text(area.centre(), style, format_args!("+{hidden}"));
        }
    }

    fn draw_note(&self, ui: &mut Ui, area: Rect) {
        let comment = Vec::from_iter(self.document.comment().split_whitespace()).join(" ");
        let text = match self.document.page_count() {
            Some((page, count)) => format!("Page {page} of {count}.  {comment}"),
            None if comment.is_empty() => self.document.name().into(),
            None => comment,
        };
        // A letter is about two fifths as wide as it is high, and wrapping wastes some room.
        let lines = ((area.h - 8.0) / NOTE_TEXT).floor();
        let room = (lines * area.w / (0.5 * NOTE_TEXT)) as usize;
        let style = Text::small(NOTE_TEXT, ui.palette.ink);
        let anchor = area.at(0.0, 0.0) + vec2(4.0, 22.0);
        ui.canvas
            .paragraph(anchor, area.w - 8.0, style, &format!("{text:.room$}"));
    }
}
