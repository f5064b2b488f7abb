//! What the editor's buttons and shortcuts do.

use afterglow_core::ui::{Menu, Ui};
use afterglow_core::{Files, Message, Page, Request, Setup, Shortcut, TextPrompt, Visit};

use super::brush::Brush;
use super::controls::{Button, Control};
use super::document::Document;
use super::easel::reflect;
use super::menu::{Command, Overlay};
use super::workbench::Workbench;
use crate::levels::{Design, Pack, PackDesign, code, list_packs, pack_text};
use crate::options::DIFFICULTY;

const LONGEST_NAME: usize = 30;

/// What the player has been asked to enter.
#[derive(Clone, Copy)]
enum Question {
    Title,
    Author,
    PackName,
    NewPack,
}

pub struct Editor {
    document: Document,
    has_chosen_pack: bool,
    workbench: Workbench,
    overlay: Option<Overlay>,
    question: Question,
    difficulty: String,
    /// A code that comes before the first frame was opened from outside.
    has_been_shown: bool,
}

impl Default for Editor {
    fn default() -> Self {
        let document = Document::empty("");
        Self {
            workbench: Workbench::new(&document),
            document,
            has_chosen_pack: false,
            overlay: None,
            question: Question::Title,
            difficulty: "normal".into(),
            has_been_shown: false,
        }
    }
}

impl Page for Editor {
    fn enter(&mut self, visit: &Visit) {
        self.difficulty = visit.setup.options.text(DIFFICULTY).into();
        if !std::mem::replace(&mut self.has_chosen_pack, true) {
            self.document = Document::latest(visit.files);
        }
    }

    fn frame(&mut self, ui: &mut Ui, files: &mut dyn Files) -> Request {
        self.has_been_shown = true;
        if let Some(overlay) = &mut self.overlay {
            let command = overlay.frame(ui, &self.document);
            let request = command.map_or(Ok(Request::Stay), |command| self.obey(command, files));
            return self.settle(request, files);
        }
        ui.begin_page("LEVEL EDITOR");
        let pressed = ui.arriving(ui.age, |ui| self.workbench.frame(ui, &mut self.document));
        let request = match pressed {
            _ if ui.end_page() => Ok(Request::Close),
            Some(button) => self.press(button, files),
            // A stroke is one step of the history.
            None if self.workbench.grid.is_painting() => return Request::Stay,
            None => Ok(Request::Stay),
        };
        self.settle(request, files)
    }

    fn hear(&mut self, message: Message, files: &mut dyn Files) -> Option<Request> {
        let request = match message {
            Message::Pasted(text) if code::is_in(text) => self.paste(text, files),
            Message::Entered(text) => self.take_answer(text, files),
            Message::FilesChanged => {
                return Some(
                    self.document
                        .follow_file(files)
                        .map_or(Request::Stay, Request::Notify),
                );
            }
            Message::Shortcut(_) if self.overlay.is_some() => return None,
            Message::Shortcut(Shortcut::Play) => self.press(Button::Play, files),
            Message::Shortcut(Shortcut::Undo) => self.press(Button::Undo, files),
            Message::Shortcut(Shortcut::Redo) => self.press(Button::Redo, files),
            Message::Shortcut(Shortcut::NextTool) => self.press(Button::Tool, files),
            Message::Shortcut(Shortcut::NextPalette) => self.press(Button::Layer, files),
            Message::Shortcut(Shortcut::Copy) => self.obey(Command::Share, files),
            _ => return None,
        };
        Some(self.settle(request, files))
    }
}

impl Editor {
    /// An editor on one level of a pack, counted from 0.
    pub fn on(pack: &Pack, level: usize, files: &dyn Files) -> Result<Self, String> {
        let mut document = Document::open(pack, files)?;
        document.level = level.min(document.count() - 1);
        Ok(Self {
            document,
            has_chosen_pack: true,
            ..Self::default()
        })
    }

    /// The file of the pack that is open, once it has one.
    pub fn path(&self) -> Option<&str> {
        self.document.path()
    }

    /// Saves whatever has changed, and turns a failure into a notice.
    fn settle(&mut self, request: Result<Request, String>, files: &mut dyn Files) -> Request {
        let saved = self.document.commit(files);
        saved
            .and(request)
            .unwrap_or_else(|cause| Request::Notify(format!("Not done: {cause}")))
    }

    fn press(&mut self, button: Button, files: &mut dyn Files) -> Result<Request, String> {
        let document = &mut self.document;
        let easel = &mut self.workbench.easel;
        document.commit(files)?;
        match button {
            Button::Layer => easel.swap_palettes(),
            Button::Tool => easel.tool = easel.tool.next(),
            Button::Mirror => easel.is_mirrored = !easel.is_mirrored,
            Button::Play => return self.test_play(),
            Button::Undo => document.go(-1, files)?,
            Button::Redo => document.go(1, files)?,
            Button::Previous => {
                document.level = (document.level + document.count() - 1) % document.count()
            }
            Button::Next if document.level + 1 == document.count() => {
                document.insert_empty()?;
                if matches!(easel.brush, Brush::Drop(_)) {
                    easel.swap_palettes();
                }
            }
            Button::Next => document.level += 1,
            Button::More => self.overlay = Some(Overlay::More(Menu::default())),
        }
        Ok(Request::Stay)
    }

    fn check_playable(&self) -> Result<(), String> {
        if self.document.design().to_level().breakable() == 0 {
            return Err("this level has no brick to break".into());
        }
        Ok(())
    }

    fn test_play(&self) -> Result<Request, String> {
        self.check_playable()?;
        let pack = PackDesign {
            head: Vec::new(),
            levels: vec![self.document.design().clone()],
        };
        let mut setup = Setup {
            mode: "pack".into(),
            data: pack_text(&pack).into(),
            ..Setup::default()
        };
        setup.options.set_text(DIFFICULTY, &self.difficulty);
        Ok(Request::TestPlay(setup))
    }

    fn obey(&mut self, command: Command, files: &dyn Files) -> Result<Request, String> {
        let overlay = self.overlay.take();
        let document = &mut self.document;
        match command {
            Command::Close => {}
            Command::Share => {
                self.check_playable()?;
                return Ok(Request::Share(code::write(self.document.design())));
            }
            Command::Paste => return Ok(Request::Paste),
            Command::Title => return Ok(self.ask(Question::Title)),
            Command::Author => return Ok(self.ask(Question::Author)),
            Command::RenamePack => return Ok(self.ask(Question::PackName)),
            Command::NewPack => return Ok(self.ask(Question::NewPack)),
            Command::Move(place) => {
                document.move_to(place);
                self.overlay = overlay;
            }
            Command::Duplicate => document.insert(Design::clone(document.design()))?,
            Command::Reflect => reflect(document.design_mut()),
            Command::Delete => document.delete(),
            Command::ListPacks => {
                self.overlay = Some(Overlay::Packs(Menu::default(), list_packs(files)))
            }
            Command::Open(index) => {
                if let Some(Overlay::Packs(_, packs)) = overlay {
                    *document = Document::open(&packs[index], files)?;
                }
            }
        }
        Ok(Request::Stay)
    }

    fn paste(&mut self, text: &str, files: &mut dyn Files) -> Result<Request, String> {
        let design = code::read(text)?;
        if self.has_been_shown {
            self.document.insert(design)?;
        } else {
            self.document = Document::receive(design, files)?;
        }
        self.overlay = None;
        self.workbench.panel.focus = Control::Button(Button::Play);
        Ok(Request::Stay)
    }

    fn ask(&mut self, question: Question) -> Request {
        self.question = question;
        let design = self.document.design();
        let (title, text) = match question {
            Question::Title if design.title.trim_end_matches(char::is_numeric) == "Level " => {
                ("THE LEVEL'S TITLE", "")
            }
            Question::Title => ("THE LEVEL'S TITLE", design.title.as_str()),
            Question::Author => ("ITS AUTHOR", design.author.as_str()),
            Question::PackName => ("THE PACK'S NAME", self.document.name.as_str()),
            Question::NewPack => ("THE NEW PACK'S NAME", ""),
        };
        Request::AskForText(TextPrompt::new(title, text, LONGEST_NAME))
    }

    fn take_answer(&mut self, text: &str, files: &mut dyn Files) -> Result<Request, String> {
        match self.question {
            Question::Title => self.document.design_mut().title = text.into(),
            Question::Author => self.document.design_mut().author = text.into(),
            Question::PackName => self.document.rename(text, files)?,
            Question::NewPack => self.document = Document::empty(text).with_free_name(files),
        }
        Ok(Request::Stay)
    }
}
