//! One player's handling, beside a live game to try it in.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Menu, Ui};
use afterglow_core::{Cabinet, Ranking, Rect, Text, Vec2, vec2};

use super::route::Transition;
use super::screen::{Activity, Screen};
use super::widgets::profile_row;
use crate::context::Context;
use crate::input::{Event, Source};
use crate::overlays::Tool;
use crate::roster::{Entrant, Roster};
use crate::run::{RunConfig, Trial};
use crate::store::{Edit, Profile};
use crate::window::Pointer;

/// The player's row comes before it.
const FIRST_OPTION_ROW: usize = 1;

pub(super) struct Handling {
    cabinet: Cabinet,
    profile: Option<String>,
    menu: Menu,
    trial: Option<Trial>,
    /// Whether the devices belong to the trial rather than to the list.
    is_trying: bool,
}

impl Handling {
    pub fn new(cabinet: Cabinet, profile: Option<String>) -> Self {
        Self {
            cabinet,
            profile,
            menu: Menu::at(FIRST_OPTION_ROW),
            trial: None,
            is_trying: false,
        }
    }

    /// A mode that keeps no scores is the likeliest to be calm.
    fn new_trial(&self, context: &Context) -> Option<Trial> {
        let modes = self.cabinet.info.modes;
        let mode = modes
            .iter()
            .find(|mode| mode.ranking == Ranking::Unranked)
            .or(modes.first())?;
        let mut config = RunConfig::solo(self.cabinet, mode, context.store.settings());
        config.roster = Roster::new(vec![Entrant::person(Source::Any, self.profile.clone())]);
        Trial::new(context, config).ok()
    }

    fn rows(&mut self, context: &mut Context, list: &mut List) {
        profile_row(
            list,
            context.store.settings(),
            &mut self.profile,
            "Handling belongs to a player, and holds in every mode.",
        );
        let handle = self.profile.as_deref();
        let mut values = context.store.settings().profile(handle).handling.clone();
        for opt in Profile::handling_options(context.games) {
            if list.option(opt, &mut values) {
                context
                    .store
                    .change_settings(Edit::handling(handle, opt, values.get(opt)));
            }
        }
        if list.button("TRY IT", "Play with these values. Pause comes back.") {
            self.trial = None;
            self.is_trying = true;
        }
        if list.button("BACK TO THE DEFAULTS", "") {
            context
                .store
                .change_settings(Edit::default_handling(handle));
        }
    }

    fn trial_frame(&mut self, context: &mut Context, ui: &mut Ui, area: Rect) {
        if self.trial.as_ref().is_none_or(Trial::is_over) {
            self.trial = self.new_trial(context);
        }
        let border = if self.is_trying {
            ui.palette.accent
        } else {
            ui.palette.trim.alpha(0.5)
        };
        ui.canvas.tube_frame(area.grow(1.0), 2.0, border);
        if let Some(trial) = &mut self.trial {
            if self.is_trying {
                trial.update(context, ui.seconds);
            }
            trial.draw(context, ui.canvas, area);
        }
    }
}

impl Screen for Handling {
    fn enter(&mut self, context: &mut Context) {
        context.warn_guest(self.profile.as_deref());
    }
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        ui.set_game(self.cabinet.info);
        ui.begin_page("HANDLING");
        let rows = ui.by_shape(
            Rect::new(60.0, 110.0, 600.0, 530.0),
            Rect::new(40.0, 150.0, 640.0, 440.0),
        );
        let game = ui.by_shape(
            Rect::new(690.0, 110.0, 530.0, 530.0),
            Rect::new(42.0, 610.0, 636.0, 530.0),
        );

        let opacity = if self.is_trying { 0.4 } else { 1.0 };
        let mut menu = std::mem::take(&mut self.menu);
        ui.transformed(Vec2::ZERO, 1.0, opacity, |ui| {
            ui.list(&mut menu, rows, |list| self.rows(context, list))
        });
        self.menu = menu;
        self.trial_frame(context, ui, game);

        if self.is_trying {
            let key = if ui.is_for_fingers() { "Pause" } else { "Esc" };
            let pause = ui.pad_labels().map_or(key, |labels| labels.pause);
            let hint = format!("{pause} goes back to the values");
            ui.canvas.text(
                game.at(0.5, 1.0) + vec2(0.0, 40.0),
                Text::small(28.0, ui.palette.ink).centred(),
                hint,
            );
            return Transition::Stay;
        }
        if ui.end_page() {
            Transition::Pop
        } else {
            Transition::Stay
        }
    }

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        if !self.is_trying {
            return false;
        }
        let Some(trial) = &mut self.trial else {
            self.is_trying = false;
            return true;
        };
        trial.event(event, context.time);
        if event == Event::Focus(false) || trial.controls().is_pause_press(context, event) {
            self.is_trying = false;
        }
        true
    }

    fn activity(&self) -> Activity {
        if self.is_trying {
            Activity::Playing(Pointer::Hidden)
        } else {
            Activity::Animated
        }
    }

    fn claims_key(&self, key: &'static str) -> bool {
        self.is_trying
            && self
                .trial
                .as_ref()
                .is_some_and(|trial| trial.controls().binds_key(key))
    }

    fn tools(&self) -> &'static [Tool] {
        if self.is_trying { &[Tool::Pause] } else { &[] }
    }

    fn use_tool(&mut self, _context: &mut Context, tool: Tool) {
        if tool == Tool::Pause {
            self.is_trying = false;
        }
    }
}
