//! The settings. Each change applies at once and is kept.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Menu, Ui};
use afterglow_core::{Info, Rect};

use super::player_tab::PlayerTab;
use super::route::Transition;
use super::screen::Screen;
use crate::context::Context;
use crate::input::Event;
use crate::store::options::{SECTIONS, Section};

pub(super) struct SettingsScreen {
    /// The game that it was opened from, whose colours it wears.
    game: Option<&'static Info>,
    /// An index into [`SECTIONS`]. The player's tab comes after them.
    tab: usize,
    menu: Menu,
    player_tab: PlayerTab,
}

impl SettingsScreen {
    pub fn new(game: Option<&'static Info>) -> Self {
        Self {
            game,
            tab: 0,
            menu: Menu::default(),
            player_tab: PlayerTab::default(),
        }
    }

    pub fn in_run(game: &'static Info) -> Self {
        let mut screen = Self::new(Some(game));
        screen.player_tab.is_in_run = true;
        screen
    }

    pub fn on_player_tab() -> Self {
        // The list's first stop is the tabs.
        Self {
            tab: SECTIONS.len(),
            menu: Menu::at(1),
            ..Self::new(None)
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
        if self.player_tab.is_naming() {
            self.player_tab.naming_frame(context, ui);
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
                    None => route = self.player_tab.rows(context, list, self.game),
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

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        self.player_tab.event(context, event)
    }

    fn claims_key(&self, _key: &'static str) -> bool {
        self.player_tab.is_naming()
    }
}
