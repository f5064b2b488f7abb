//! The options of the list of packs.

use afterglow_core::ui::{Menu, Ui};
use afterglow_core::{Files, Text, vec2};

use super::catalog::{Catalog, Sort};
use crate::levels::Pack;

#[derive(Clone, Copy)]
pub enum Choice {
    Close,
    Search,
    ShowAll,
    Sort(Sort),
    Star,
    Edit,
    Share,
}

/// `pack` is the one that the list's cursor is on.
pub fn frame(
    ui: &mut Ui,
    menu: &mut Menu,
    catalog: &Catalog,
    pack: Option<&Pack>,
    files: &dyn Files,
) -> Option<Choice> {
    ui.begin_page("PACKS");
    let mut area = ui.content();
    let note = area.cut_bottom(110.0);
    let mut choice = None;
    ui.list(menu, area, |list| {
        if !catalog.search.is_empty() && list.button("SHOW ALL", "Ends the search.") {
            choice = Some(Choice::ShowAll);
        }
        if list.button("SEARCH", "By a pack's name, or a level's title or author.") {
            choice = Some(Choice::Search);
        }
        let mut sort = catalog.sort as usize;
        let label = catalog.sort.name().to_uppercase();
        if list.choice(
            "Sort by",
            label,
            &mut sort,
            Sort::ALL.len(),
            "Starred packs always come first.",
        ) {
            choice = Some(Choice::Sort(Sort::ALL[sort]));
        }
        let Some(pack) = pack else {
            return;
        };
        let name = format!("{:.24}", pack.name);
        let verb = if catalog.is_starred(pack) {
            "UNSTAR"
        } else {
            "STAR"
        };
        let star = format!("{verb} {name}");
        let rows = [
            (
                star.as_str(),
                "A starred pack stays at the top of the list.",
                Choice::Star,
            ),
            (
                "EDIT THIS LEVEL",
                "A pack that is not your own opens as a copy.",
                Choice::Edit,
            ),
            (
                "SHARE THIS LEVEL",
                "Copies it, for a friend to open.",
                Choice::Share,
            ),
        ];
        for (label, help, own) in rows {
            if list.button(label, help) {
                choice = Some(own);
            }
        }
    });
    let text = ui
        .by_platform(
            "Drop a level file on this window, or put it in FOLDER",
            "Drop a level file on this page to add it.",
        )
        .replace("FOLDER", files.own_folder());
    let style = Text::small(26.0, ui.palette.muted()).centred();
    ui.canvas
        .paragraph(note.at(0.5, 0.0) + vec2(0.0, 24.0), note.w, style, &text);
    if ui.end_page() {
        return Some(Choice::Close);
    }
    choice
}
