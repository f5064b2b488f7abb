//! The editor's list of saved boards.

use afterglow_core::Files;
use afterglow_core::ui::{Menu, Ui};
use afterglow_well::Snapshot;

use super::boards;
use super::picture::{draw_board, draw_fault, fit, rows_of};
use crate::view::skin;

pub enum Picked {
    Nothing,
    /// A file's path, and its position.
    Board(String, Box<Snapshot>),
}

pub struct Picker {
    paths: Vec<String>,
    menu: Menu,
    /// The row that the cursor is on, and what its file holds.
    shown: Option<(usize, Result<Snapshot, String>)>,
}

impl Picker {
    pub fn new(files: &dyn Files) -> Self {
        Self {
            paths: boards::sort_files(files).0,
            menu: Menu::default(),
            shown: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    /// Returns something once it is done.
    pub fn frame(&mut self, ui: &mut Ui, files: &dyn Files) -> Option<Picked> {
        ui.begin_page("SAVED BOARDS");
        let mut rows = ui.content();
        let room = if ui.is_tall() {
            rows.cut_top(480.0)
        } else {
            rows.cut_right(480.0)
        };
        let help = ui.by_platform(
            "They are scenarios, in the data folder's training/.",
            "YOUR TRAINING, in the menu of Blocks, saves them as files.",
        );
        let mut is_chosen = false;
        ui.list(&mut self.menu, rows, |list| {
            list.rows(self.paths.len(), |list, index| {
                is_chosen |= list.columns(&[(0.0, boards::name_of(&self.paths[index]))], help);
            });
        });
        let row = self.menu.focus.min(self.paths.len() - 1);
        let path = &self.paths[row];
        self.shown.take_if(|(shown, _)| *shown != row);
        let (_, contents) = self.shown.get_or_insert_with(|| {
            let text = boards::read_text(files, path);
            (row, text.and_then(|text| boards::read_board(&text)))
        });
        let room = room.grow(-16.0);
        match contents {
            Ok(position) if is_chosen => {
                return Some(Picked::Board(path.clone(), Box::new(position.clone())));
            }
            Ok(Snapshot { board, .. }) => {
                let skin = skin(board.rules(), ui.look());
                draw_board(
                    ui.canvas,
                    fit(room, board, rows_of(board)),
                    &skin,
                    board,
                    &[],
                );
            }
            Err(cause) => draw_fault(ui, room, cause),
        }
        ui.end_page().then_some(Picked::Nothing)
    }
}
