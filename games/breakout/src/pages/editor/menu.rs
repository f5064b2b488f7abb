//! The editor's two lists: what else can be done, and the packs to open.

use afterglow_core::ui::{List, Menu, Ui};

use super::document::Document;
use crate::levels::Pack;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Close,
    Share,
    Paste,
    Title,
    Author,
    /// To this place in the pack, from 0.
    Move(usize),
    Duplicate,
    Reflect,
    Delete,
    RenamePack,
    NewPack,
    ListPacks,
    /// The pack with this index in the list.
    Open(usize),
}

pub enum Overlay {
    More(Menu),
    Packs(Menu, Vec<Pack>),
}

impl Overlay {
    pub fn frame(&mut self, ui: &mut Ui, document: &Document) -> Option<Command> {
        let mut command = None;
        match self {
            Self::More(menu) => {
                ui.begin_page("THIS LEVEL");
                command = ui.list(menu, ui.content(), |list| more_rows(list, document));
            }
            Self::Packs(menu, packs) => {
                ui.begin_page("OPEN A PACK");
                let help = "Your own packs are changed in place. Any other opens as a copy.";
                ui.list(menu, ui.content(), |list| {
                    list.rows(packs.len(), |list, index| {
                        if list.columns(&[(0.0, &packs[index].name)], help) {
                            command = Some(Command::Open(index));
                        }
                    });
                });
            }
        }
        if ui.end_page() {
            return Some(Command::Close);
        }
        command
    }
}

fn more_rows(list: &mut List, document: &Document) -> Option<Command> {
    let mut command = None;
    let share_help = list.ui.by_platform(
        "Copies a short code. A friend presses Ctrl+V in the game's menus to play it.",
        "Copies a link that opens this level.",
    );
    let mut button = |list: &mut List, label, help, own| {
        if list.button(label, help) {
            command = Some(own);
        }
    };
    button(list, "SHARE", share_help, Command::Share);
    button(list, "TITLE", "What this level is called.", Command::Title);
    button(
        list,
        "AUTHOR",
        "Who made it. New levels take the same name.",
        Command::Author,
    );
    let mut place = document.level;
    let is_moved = list.choice(
        "Place in the pack",
        format_args!("{} OF {}", document.level + 1, document.count()),
        &mut place,
        document.count(),
        "Left and right move this level among the others.",
    );
    button(
        list,
        "DUPLICATE",
        "Adds a copy of this level after it.",
        Command::Duplicate,
    );
    button(
        list,
        "MIRROR THE LEFT HALF",
        "The right half becomes its mirror image.",
        Command::Reflect,
    );
    button(
        list,
        "DELETE",
        "Takes this level out of the pack. Undo brings it back.",
        Command::Delete,
    );
    button(
        list,
        "PASTE",
        "Adds the level whose code or link is on the clipboard.",
        Command::Paste,
    );
    button(
        list,
        "OPEN A PACK",
        "One of your own, or a copy of any other.",
        Command::ListPacks,
    );
    button(
        list,
        "NEW PACK",
        "Starts another file of levels. This one is kept.",
        Command::NewPack,
    );
    button(
        list,
        "RENAME THE PACK",
        "Its file gets the new name.",
        Command::RenamePack,
    );
    if is_moved {
        return Some(Command::Move(place));
    }
    command
}
