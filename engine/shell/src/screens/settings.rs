//! The settings. Each change applies at once and is kept.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Menu, Ui};
use afterglow_core::{Info, Opt, Rect, Setup, Text};

use super::player_tab::PlayerTab;
use super::route::Transition;
use super::screen::Screen;
use super::widgets::Preview;
use crate::context::Context;
use crate::input::Event;
use crate::store::options::{BUFFER, FULLSCREEN, GPU, SECTIONS, Section, VSYNC};

pub(super) struct SettingsScreen {
    /// The game that it was opened from, whose colours it wears.
    game: Option<&'static Info>,
    /// An index into [`SECTIONS`]. The player's tab comes after them.
    tab: usize,
    menu: Menu,
    player_tab: PlayerTab,
    /// A game that shows what the settings do. It starts with the first frame.
    preview: Option<Preview>,
}

impl SettingsScreen {
    pub fn new(game: Option<&'static Info>) -> Self {
        Self {
            game,
            tab: 0,
            menu: Menu::default(),
            player_tab: PlayerTab::default(),
            preview: None,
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

    fn preview_frame(&mut self, context: &Context, ui: &mut Ui, mut area: Rect) {
        let cabinet = context.games[self.game.map_or(0, |info| context.index_of(info))];
        let caption = area.cut_bottom(40.0);
        ui.canvas.tube_frame(area.grow(1.0), 2.0, ui.palette.trim);
        let style = Text::small(26.0, ui.palette.muted()).centred();
        ui.canvas.text(
            caption.at(0.5, 0.6),
            style,
            format_args!("Preview, on {} quality", context.preset.name()),
        );
        let preview = self
            .preview
            .get_or_insert_with(|| Preview::new(cabinet, Setup::default()));
        preview.frame_in_theme(ui, area);
    }
}

/// A browser settles some things by itself.
fn is_offered(context: &Context, opt: Opt) -> bool {
    match context.platform.browser() {
        None => true,
        Some(browser) if opt == FULLSCREEN => browser.can_fill_screen(),
        Some(_) => ![VSYNC, GPU, BUFFER].contains(&opt),
    }
}

fn section_rows(context: &mut Context, list: &mut List, section: &Section) {
    let mut values = context.store.settings().general.clone();
    for &opt in section.options {
        if is_offered(context, opt) && list.option(opt, &mut values) {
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
        let mut area = ui.content();
        area.cut_top(tabs.h + 24.0);
        let preview = if ui.is_tall() {
            area.cut_bottom(if ui.is_for_fingers() { 300.0 } else { 500.0 })
        } else {
            area.cut_right(440.0)
        };
        area.cut_right(ui.by_shape(30.0, 0.0));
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
        self.preview_frame(context, ui, preview.grow(-2.0));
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
