//! What is in the editor: a position, its undo history, and where it came from.

use afterglow_core::{Files, UndoHistory};
use afterglow_well::fumen::{self, Page};
use afterglow_well::{Board, MODERN, Snapshot};

use super::boards::{self, BOARD_EXTENSION, DRAFT};

pub struct Document {
    /// A change to it joins the history with [`commit`](Self::commit).
    pub position: Snapshot,
    history: UndoHistory<Snapshot>,
    /// The file that it was opened from or saved as.
    path: Option<String>,
    /// The fumen that was pasted, if one was.
    pages: Vec<Page>,
    page: usize,
}

impl Default for Document {
    fn default() -> Self {
        Self::new(Snapshot::new(Board::empty(&MODERN)))
    }
}

impl Document {
    fn new(position: Snapshot) -> Self {
        Self {
            history: UndoHistory::new(position.clone()),
            position,
            path: None,
            pages: Vec::new(),
            page: 0,
        }
    }

    /// The board as the editor was last left.
    pub fn of_draft(files: &dyn Files) -> Self {
        boards::read_text(files, &boards::path_for(files, DRAFT, BOARD_EXTENSION))
            .and_then(|text| boards::read_board(&text))
            .map(Self::new)
            .unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.path.as_deref().map_or("", boards::name_of)
    }

    /// Makes what has changed one step of the history.
    pub fn commit(&mut self, files: &mut dyn Files) {
        if self.position != *self.history.present() {
            self.history.record(self.position.clone());
            self.save_draft(files);
        }
    }

    /// Undoes or redoes.
    pub fn go(&mut self, steps: isize, files: &mut dyn Files) {
        if let Some(position) = self.history.go(steps) {
            self.position = position.clone();
            self.save_draft(files);
        }
    }

    fn save_draft(&self, files: &mut dyn Files) {
        let path = boards::path_for(files, DRAFT, BOARD_EXTENSION);
        // The path is in the game's folder, and a position is far under the limit of a file.
        files
            .write(&path, self.position.to_scenario().as_bytes())
            .ok();
    }

    /// Starts an empty board, which has no name.
    pub fn clear(&mut self) {
        self.replace(Snapshot::new(Board::empty(&MODERN)));
    }

    fn replace(&mut self, position: Snapshot) {
        self.position = position;
        self.path = None;
        self.pages.clear();
        self.page = 0;
    }

    /// Takes in a fumen or a scenario.
    pub fn paste(&mut self, text: &str) -> Result<(), String> {
        if boards::is_board(text) {
            self.replace(boards::read_board(text)?);
            return Ok(());
        }
        let pages = fumen::read(text).map_err(|cause| cause.to_string())?;
        self.clear();
        self.pages = pages;
        self.turn_page(0);
        Ok(())
    }

    pub fn open(&mut self, path: &str, position: Snapshot) {
        self.replace(position);
        if boards::name_of(path) != DRAFT {
            self.path = Some(path.into());
        }
    }

    /// Returns the name that it was given. It replaces only its own file, and not that if someone
    /// has added to it by hand.
    pub fn save(&mut self, name: &str, files: &mut dyn Files) -> Result<&str, String> {
        let is_as_written = |path: &String| {
            let text = boards::read_text(files, path).unwrap_or_default();
            boards::read_board(&text).is_ok_and(|old| old.to_scenario() == text)
        };
        let path = match &self.path {
            Some(path) if self.name() == name && is_as_written(path) => path.clone(),
            _ => boards::free_path(files, name, BOARD_EXTENSION),
        };
        files
            .write(&path, self.position.to_scenario().as_bytes())
            .map_err(|error| error.to_string())?;
        self.path = Some(path);
        Ok(self.name())
    }

    /// Which page of a fumen is shown, from 1, and how many it has.
    pub fn page_count(&self) -> Option<(usize, usize)> {
        (self.pages.len() > 1).then_some((self.page + 1, self.pages.len()))
    }

    pub fn comment(&self) -> &str {
        self.pages.get(self.page).map_or("", |page| &page.comment)
    }

    /// Shows a page of the fumen.
    pub fn turn_page(&mut self, steps: isize) {
        let count = self.pages.len() as isize;
        self.page = (self.page as isize + steps).rem_euclid(count) as usize;
        self.position = self.position_of_page();
    }

    /// Without a quiz, a page's queue is the pieces from there on.
    fn position_of_page(&self) -> Snapshot {
        let page = &self.pages[self.page];
        let mut position = Snapshot::new(page.board.clone());
        if let Some(quiz) = &page.quiz {
            position.held = quiz.held;
            position.queue.clone_from(&quiz.queue);
        } else {
            let locking = self.pages[self.page..].iter().filter(|page| page.locks);
            position.queue = locking.filter_map(|page| Some(page.piece?.piece)).collect();
        }
        position
    }

    /// The page of the fumen, for as long as the board is as that has it.
    pub fn unchanged_page(&self) -> Option<&Page> {
        let page = self.pages.get(self.page)?;
        (page.board == self.position.board).then_some(page)
    }

    /// The fumen that a drill would be made of: all that was pasted, or else the board.
    pub fn code_for_drill(&self) -> Result<String, &'static str> {
        if self.pages.len() > 1 && self.position != self.position_of_page() {
            return Err("this page has been changed. Undo that. The list of drills can mirror it");
        }
        if self.unchanged_page().is_some() {
            return Ok(fumen::write(&self.pages));
        }
        fumen::write_position(&self.position)
    }
}
