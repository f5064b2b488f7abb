//! The settings. Each change applies at once and is kept.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Menu, Ui};
use afterglow_core::{Info, Rect};

use super::route::{Route, Transition};
use super::screen::Screen;
use super::widgets::{Entered, NameEntry, profile_row};
use crate::context::Context;
use crate::input::Event;
use crate::store::Edit;
use crate::store::options::{SECTIONS, Section};

pub(super) struct SettingsScreen {
    /// The game that it was opened from, whose colours it wears.
    game: Option<&'static Info>,
    /// An index into [`SECTIONS`]. The player's tab comes after them.
    tab: usize,
    menu: Menu,
    name_entry: Option<NameEntry>,
}

impl SettingsScreen {
    pub fn new(game: Option<&'static Info>) -> Self {
        Self {
            game,
            tab: 0,
            menu: Menu::default(),
            name_entry: None,
        }
    }

    fn player_rows(&mut self, context: &mut Context, list: &mut List) -> Option<Route> {
        let mut profile = context.store.settings().player.clone();
        if profile_row(
            list,
            context.store.settings(),
            &mut profile,
            "Whose name, handling and controls solo games use.",
        ) {
            context
                .store
                .change_settings(Edit::player(profile.as_deref()));
        }
        if list.button(
            "NEW PROFILE",
            "A profile keeps a handle, controls, handling and a record.",
        ) {
            self.name_entry = Some(NameEntry::default());
        }

        let mut route = None;
        let with_handling = context
            .games
            .iter()
            .find(|game| !game.info.handling_options().is_empty());
        if let Some(&cabinet) = with_handling
            && list.button(
                "HANDLING",
                "How the controls respond, with a game to try them in.",
            )
        {
            route = Some(Route::Handling {
                cabinet,
                profile: profile.clone(),
            });
        }
        if list.button("CONTROLS", "Change the keys and buttons.") {
            route = Some(Route::Controls {
                game: self.game,
                profile,
            });
        }
        route
    }

    fn finish_new_profile(&mut self, context: &mut Context, entered: Entered) {
        self.name_entry = None;
        if let Entered::Handle(handle) = entered {
            context.store.change_settings(Edit::new_profile(&handle));
            context.store.change_settings(Edit::player(Some(&handle)));
        }
    }
}

fn section_rows(context: &mut Context, list: &mut List, section: &Section) {
    let mut values = context.store.settings().general.clone();
    for &opt in section.options {
        if list.option(opt, &mut values) {
            context.store.set(opt, values.get(opt));
        }
    }
}

impl Screen for SettingsScreen {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        if let Some(info) = self.game {
            ui.set_game(info);
        }
        ui.begin_page("SETTINGS");
        if let Some(name_entry) = &mut self.name_entry {
            if let Some(entered) = name_entry.frame(ui) {
                self.finish_new_profile(context, entered);
            }
            return Transition::Stay;
        }

        let titles: Vec<_> = SECTIONS
            .iter()
            .map(|section| section.title)
            .chain(["Player"])
            .collect();
        let tabs = ui.tab_area(titles.len());
        let area = Rect {
            y: tabs.bottom() + 24.0,
            w: tabs.w.min(920.0),
            h: 480.0,
            ..tabs
        };
        let mut menu = std::mem::take(&mut self.menu);
        let mut route = None;
        ui.arriving(ui.age, |ui| {
            ui.list(&mut menu, area, |list| {
                list.under_tabs(titles.len());
                match SECTIONS.get(self.tab) {
                    Some(section) => section_rows(context, list, section),
                    None => route = self.player_rows(context, list),
                }
            });
        });
        self.menu = menu;
        ui.tabs(&titles, &mut self.tab);
        if ui.end_page() {
            return Transition::Pop;
        }
        route.into()
    }

    fn event(&mut self, _context: &mut Context, event: Event) -> bool {
        self.name_entry
            .as_mut()
            .is_some_and(|entry| entry.event(event))
    }

    fn claims_key(&self, _key: &'static str) -> bool {
        self.name_entry.is_some()
    }
}
