//! Choosing a pack of levels, and a level in it, beside a live preview.

use afterglow_core::file_names::free_path;
use afterglow_core::ui::{Menu, Nav, Ui};
use afterglow_core::{
    Files, Message, Page, Rect, Request, Setup, Shortcut, Text, TextPrompt, Visit,
};

use super::catalog::{Catalog, Contents};
use super::editor::Editor;
use super::pack_menu::{self, Choice};
use super::pack_preview::{DIAL_HEIGHT, Selection};
use crate::levels::{Design, Pack, code, is_level_file};

/// The rows that the shoulders jump by.
const JUMP: usize = 10;
const LONGEST_SEARCH: usize = 20;

#[derive(Default)]
pub struct PackPage {
    /// The mode and the options that were chosen on the way here.
    setup: Setup,
    catalog: Catalog,
    menu: Menu,
    selection: Option<Selection>,
    /// While one of these is open, it takes the page's place.
    options: Option<Menu>,
    editor: Option<Box<Editor>>,
}

impl Page for PackPage {
    fn enter(&mut self, visit: &Visit) {
        self.setup = visit.setup.clone();
        self.catalog.progress = visit.progress.clone();
        self.list_again(visit.files);
        self.selection = None;
    }

    fn frame(&mut self, ui: &mut Ui, files: &mut dyn Files) -> Request {
        if let Some(editor) = &mut self.editor {
            let request = editor.frame(ui, files);
            if request != Request::Close {
                return request;
            }
            let path = editor.path().map(String::from);
            self.editor = None;
            self.list_again(files);
            if let Some(row) = self
                .catalog
                .row_of(|pack| Some(&pack.path) == path.as_ref())
            {
                self.go_to(Some(row));
            }
            return Request::Stay;
        }
        if self.catalog.is_reading() {
            self.keeping_the_cursor(|catalog| catalog.read_on(files));
        }
        if let Some(menu) = &mut self.options {
            let pack = self.catalog.pack(self.menu.focus);
            let choice = pack_menu::frame(ui, menu, &self.catalog, pack, files);
            return choice.map_or(Request::Stay, |choice| self.obey(choice, files));
        }
        ui.begin_page("PACKS");
        let is_chosen = ui.arriving(ui.age, |ui| self.draw(ui, files));
        if ui.end_page() {
            return Request::Close;
        }
        match &self.selection {
            Some(selection) if is_chosen && selection.chosen_level().is_some() => {
                Request::Play(selection.setup(&self.setup))
            }
            _ => Request::Stay,
        }
    }

    fn hear(&mut self, message: Message, files: &mut dyn Files) -> Option<Request> {
        if let Some(editor) = &mut self.editor {
            return editor.hear(message, files);
        }
        match message {
            Message::FilesChanged => self.list_again(files),
            Message::Entered(text) => self.keeping_the_cursor(|catalog| catalog.set_search(text)),
            Message::Pasted(text) if is_level_file(text) => {
                return Some(self.show_file(text, files));
            }
            Message::Shortcut(Shortcut::Play) => self.options = Some(Menu::default()),
            Message::Shortcut(Shortcut::Copy) => return Some(self.obey(Choice::Share, files)),
            _ => return None,
        }
        Some(Request::Stay)
    }
}

impl PackPage {
    /// Changes the rows, and leaves the cursor on its pack if that is still among them.
    fn keeping_the_cursor(&mut self, change: impl FnOnce(&mut Catalog)) {
        let path = self
            .catalog
            .pack(self.menu.focus)
            .map(|pack| pack.path.clone());
        change(&mut self.catalog);
        let row = self
            .catalog
            .row_of(|pack| Some(&pack.path) == path.as_ref());
        self.go_to(row);
    }

    /// A menu keeps its cursor within the rows that it last had, so this takes a new one.
    fn go_to(&mut self, row: Option<usize>) {
        self.menu = Menu::at(row.unwrap_or(0));
    }

    fn list_again(&mut self, files: &dyn Files) {
        self.keeping_the_cursor(|catalog| catalog.list(files));
        let old = self.selection.take();
        self.select(self.menu.focus, files);
        if let (Some(old), Some(new)) = (old, &mut self.selection)
            && old.path == new.path
        {
            let first_uncleared = std::mem::replace(&mut new.level, old.level);
            if new.chosen_level().is_none() {
                new.level = first_uncleared;
            }
        }
    }

    fn select(&mut self, row: usize, files: &dyn Files) {
        let pack = self.catalog.pack(row);
        if pack.map(|pack| &pack.path) != self.selection.as_ref().map(|old| &old.path) {
            self.selection = pack.map(|pack| {
                let contents = Contents::read(pack, files, &self.catalog.progress);
                Selection::new(pack.path.clone(), contents)
            });
        }
    }

    /// Goes to the file that has a text, and first makes one if none has.
    fn show_file(&mut self, text: &str, files: &mut dyn Files) -> Request {
        self.options = None;
        self.catalog.set_search("");
        let find = |catalog: &Catalog, files: &dyn Files| {
            catalog.row_of(|pack: &Pack| {
                pack.bytes(files)
                    .is_ok_and(|bytes| String::from_utf8_lossy(&bytes) == text)
            })
        };
        if find(&self.catalog, files).is_none() {
            if let Err(cause) =
                files.write(&free_path(files, "Pasted", "txt", &[]), text.as_bytes())
            {
                return Request::Notify(format!("Not opened: {cause}"));
            }
            self.catalog.list(files);
        }
        self.go_to(find(&self.catalog, files));
        Request::Stay
    }

    fn obey(&mut self, choice: Choice, files: &mut dyn Files) -> Request {
        let options = self.options.take();
        let pack = self.catalog.pack(self.menu.focus);
        match (choice, pack, &self.selection) {
            (Choice::Search, ..) => {
                return Request::AskForText(TextPrompt::new("SEARCH FOR", "", LONGEST_SEARCH));
            }
            (Choice::ShowAll, ..) => self.keeping_the_cursor(|catalog| catalog.set_search("")),
            (Choice::Sort(sort), ..) => {
                self.keeping_the_cursor(|catalog| catalog.set_sort(sort, files));
                self.options = options;
            }
            (Choice::Star, Some(pack), _) => {
                let name = pack.name.clone();
                self.keeping_the_cursor(|catalog| catalog.switch_star(&name, files));
            }
            (Choice::Edit, Some(pack), Some(selection)) => {
                match Editor::on(pack, selection.level, files) {
                    Ok(editor) => self.editor = Some(Box::new(editor)),
                    Err(cause) => return Request::Notify(format!("Not opened: {cause}")),
                }
            }
            (Choice::Share, _, Some(selection)) => {
                if let Some(level) = selection.chosen_level() {
                    return Request::Share(code::write(&Design::of(level)));
                }
            }
            _ => {}
        }
        Request::Stay
    }

    /// Returns whether the level that is shown was chosen.
    fn draw(&mut self, ui: &mut Ui, files: &dyn Files) -> bool {
        let mut content = ui.content().grow(-2.0);
        let mut preview = if ui.is_tall() {
            content.cut_top(500.0)
        } else {
            content.cut_right(688.0)
        };
        content.cut_right(ui.by_shape(38.0, 6.0));
        let caption = preview.cut_bottom(ui.by_shape(78.0, 56.0) + ui.target(DIAL_HEIGHT));
        content.cut_top(ui.by_shape(8.0, 14.0));
        self.draw_options_button(ui, content.cut_bottom(ui.target(DIAL_HEIGHT)));
        content.cut_bottom(8.0);
        let mut is_row_chosen = self.draw_list(ui, files, content);
        let shown = self.selection.as_ref().map(|selection| &selection.path);
        let is_shown = self.catalog.pack(self.menu.focus).map(|pack| &pack.path) == shown;
        // In a tall window the way to the dial crosses other rows. So a first click picks a
        // pack, and only a second one plays it.
        let takes_two_clicks =
            shown.is_some() && (ui.is_tall() || ui.is_for_fingers()) && ui.pointer().is_some();
        if !takes_two_clicks || is_row_chosen {
            self.select(self.menu.focus, files);
            is_row_chosen &= is_shown || !takes_two_clicks;
        }
        if let Some(selection) = &mut self.selection {
            selection.pick_level(ui, caption, &self.setup, files);
            selection.draw(ui, preview, caption);
        }
        is_row_chosen || ui.took_click(preview)
    }

    fn draw_options_button(&mut self, ui: &mut Ui, area: Rect) {
        let key = if ui.is_for_fingers() {
            ""
        } else {
            ui.by_device(" (P)", " (Start)")
        };
        let label = if self.catalog.search.is_empty() {
            format!("SEARCH, STAR, EDIT{key}")
        } else {
            format!("FOUND: {:.14}{key}", self.catalog.search)
        };
        if ui.chip(area, label, false) {
            // The pointer has crossed other rows on its way here.
            let shown = self.selection.as_ref().map(|selection| &selection.path);
            self.menu.focus = self
                .catalog
                .row_of(|pack| Some(&pack.path) == shown)
                .unwrap_or(0);
            self.options = Some(Menu::default());
        }
    }

    /// Returns whether a pack was chosen.
    fn draw_list(&mut self, ui: &mut Ui, files: &dyn Files, area: Rect) -> bool {
        let count = self.catalog.len();
        if count == 0 {
            let words = if self.catalog.is_reading() {
                "Searching."
            } else {
                "No pack has that."
            };
            let style = Text::small(28.0, ui.palette.muted()).centred();
            ui.canvas.text(area.centre(), style, words);
            return false;
        }
        if ui.took(Nav::Next) {
            self.menu.focus = (self.menu.focus + JUMP).min(count - 1);
        } else if ui.took(Nav::Previous) {
            self.menu.focus = self.menu.focus.saturating_sub(JUMP);
        }
        let help = if count == 1 && self.catalog.search.is_empty() {
            ui.by_platform(
                "Drop a level file on this window, or make one in the level editor.",
                "Add more packs under YOUR LEVELS, on the screen before this.",
            )
        } else if ui.is_for_fingers() {
            "The arrows pick a level. Tap its picture to play it."
        } else {
            ui.by_device(
                "Left and right pick a level. Q and E jump ten packs.",
                "Left and right pick a level. The shoulders jump ten packs.",
            )
        };
        ui.list(&mut self.menu, area, |list| {
            let mut is_chosen = false;
            list.rows(count, |list, row| {
                let [name, tally] = self.catalog.labels(row, files);
                is_chosen |= list.columns(&[(0.0, &name), (0.78, &tally)], help);
            });
            is_chosen
        })
    }
}
