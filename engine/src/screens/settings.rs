//! The settings. Each change applies at once and is kept.

use afterglow_core::{Info, Rect};

use super::handling::Handling;
use super::rebind::Rebind;
use super::{Go, Screen};
use crate::context::Context;
use crate::devices::Event;
use crate::store::Edit;
use crate::store::options::SECTIONS;
use crate::ui::{Entered, List, Menu, NameEntry, Ui};

pub(super) struct SettingsScreen {
    /// The game that it was opened from, whose colours it wears.
    game: Option<&'static Info>,
    tab: usize,
    menu: Menu,
    naming: Option<NameEntry>,
}

/// A row that steps through the guest and the profiles. Returns whether another was chosen.
pub(super) fn choose_profile(
    context: &Context,
    list: &mut List,
    handle: &mut Option<String>,
    help: &'static str,
) -> bool {
    let profiles = &context.store.settings.profiles;
    let mut index = profiles
        .iter()
        .position(|profile| Some(&profile.handle) == handle.as_ref())
        .map_or(0, |index| index + 1);
    let changed = list.choice(
        "Player",
        handle.as_deref().unwrap_or("GUEST"),
        &mut index,
        profiles.len() + 1,
        help,
    );
    *handle = index
        .checked_sub(1)
        .map(|index| profiles[index].handle.clone());
    changed
}

impl SettingsScreen {
    pub fn new(game: Option<&'static Info>) -> Self {
        Self {
            game,
            tab: 0,
            menu: Menu::default(),
            naming: None,
        }
    }

    fn player_rows(&mut self, context: &mut Context, list: &mut List) -> Go {
        let (mut player, mut go) = (context.store.settings.player.clone(), Go::Stay);
        if choose_profile(
            context,
            list,
            &mut player,
            "Whose name, handling and controls solo games use.",
        ) {
            context
                .store
                .change_settings(Edit::player(player.as_deref()));
        }
        if list.button(
            "NEW PROFILE",
            "A profile keeps a handle, controls, handling and a record.",
        ) {
            self.naming = Some(NameEntry::default());
        }
        if let Some(handling) = Handling::new(context, player.clone()).filter(|_| {
            list.button(
                "HANDLING",
                "How pieces slide and drop, with a well to try it in.",
            )
        }) {
            go = Go::to(handling);
        }
        if list.button("CONTROLS", "Change the keys and buttons.") {
            go = Go::to(Rebind::new(context, self.game, player));
        }
        go
    }
}

impl Screen for SettingsScreen {
    fn event(&mut self, _: &mut Context, event: Event) -> bool {
        self.naming
            .as_mut()
            .is_some_and(|naming| naming.event(event))
    }

    fn claims_key(&self, _: &'static str) -> bool {
        self.naming.is_some()
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        ui.begin_page(context, self.game, "SETTINGS");
        if let Some(entered) = self.naming.as_mut().and_then(|naming| naming.frame(ui)) {
            if let Entered::Handle(handle) = entered {
                context.store.change_settings(Edit::new_profile(&handle));
                context.store.change_settings(Edit::player(Some(&handle)));
            }
            self.naming = None;
            return Go::Stay;
        } else if self.naming.is_some() {
            return Go::Stay;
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
        let go = ui.arriving(ui.age, |ui| {
            ui.list(&mut menu, area, |list| {
                list.under_tabs(titles.len());
                let Some(section) = SECTIONS.get(self.tab) else {
                    return self.player_rows(context, list);
                };
                for opt in section.options {
                    list.option(*opt, &context.store.settings.general)
                        .into_iter()
                        .for_each(|value| context.store.set(*opt, value));
                }
                Go::Stay
            })
        });
        self.menu = menu;
        ui.tabs(titles.into_iter(), &mut self.tab);
        go.or_back(ui.end_page())
    }
}
