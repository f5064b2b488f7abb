//! One player's handling, beside a live game to try it in.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{DrawParams, Run};
use afterglow_core::{Cabinet, Mode, Ranking, Rect, Seat, Text, vec2};

use super::settings::choose_profile;
use super::{Go, Mood, Screen};
use crate::Controller;
use crate::clock::Ticker;
use crate::context::Context;
use crate::controls::{Controls, Player};
use crate::devices::{Button, Control, Event};
use crate::plan::Plan;
use crate::store::{Edit, Profile};
use crate::ui::{List, Menu, Tool, Ui};
use crate::window::Pointer;

pub(super) struct Handling {
    profile: Option<String>,
    cabinet: Cabinet,
    mode: &'static Mode,
    menu: Menu,
    trial: Option<(Run, Controls)>,
    trying: bool,
    ticker: Ticker,
}

impl Handling {
    /// There is no such screen unless some game has handling.
    pub fn new(context: &Context, profile: Option<String>) -> Option<Self> {
        let cabinet = *context
            .games
            .iter()
            .find(|game| game.info.seat_options.iter().any(|opt| opt.is_live()))?;
        let modes = cabinet.info.modes;
        let mode = modes
            .iter()
            .find(|mode| mode.ranking == Ranking::Unranked)
            .or(modes.first())?;
        Some(Self {
            profile,
            cabinet,
            mode,
            menu: Menu::at(1),
            trial: None,
            trying: false,
            ticker: Ticker::default(),
        })
    }

    fn start_trial(&self, context: &Context) -> Option<(Run, Controls)> {
        let mut plan = Plan::solo(context, self.cabinet, self.mode);
        plan.seat(
            context,
            [(
                Player {
                    profile: self.profile.clone(),
                    ..Player::guest(Controller::Any)
                },
                Seat::default(),
            )],
        );
        let controls = Controls::new(
            self.cabinet.info,
            self.mode,
            plan.players,
            &context.store.settings,
            &context.devices,
        );
        Some((Run::new(self.cabinet, &plan.setup).ok()?, controls))
    }

    fn rows(&mut self, context: &mut Context, list: &mut List) {
        choose_profile(
            context,
            list,
            &mut self.profile,
            "Handling belongs to a player, and holds in every mode.",
        );
        for opt in Profile::handling_options(context.games.iter().map(|game| game.info)) {
            if let Some(value) = list.option(
                opt,
                context
                    .store
                    .settings
                    .profile(self.profile.as_deref())
                    .handling(),
            ) {
                context
                    .store
                    .change_settings(Edit::handling(self.profile.clone(), opt, value));
            }
        }
        if list.button("TRY IT", "Play with these values. Esc or Start comes back.") {
            (self.trial, self.trying) = (None, true);
        }
        if list.button("BACK TO THE DEFAULTS", "") {
            context
                .store
                .change_settings(Edit::default_handling(self.profile.clone()));
        }
    }
}

impl Screen for Handling {
    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        let was_trying = self.trying;
        self.trying &= !matches!(
            event,
            Event::Focus(false)
                | Event::Press {
                    control: Control::Key("Escape") | Control::Button(Button::Start),
                    ..
                }
        );
        self.trial
            .iter_mut()
            .filter(|_| was_trying)
            .for_each(|(_, controls)| controls.event(event, context.time));
        was_trying
    }

    fn mood(&self) -> Mood {
        if self.trying {
            Mood::Playing(Pointer::Hidden)
        } else {
            Mood::Lively
        }
    }

    fn claims_key(&self, key: &'static str) -> bool {
        self.trying
            && self
                .trial
                .as_ref()
                .is_some_and(|(_, controls)| controls.binds_key(key))
    }

    fn tools(&self) -> &'static [Tool] {
        if self.trying { &[Tool::Pause] } else { &[] }
    }

    fn use_tool(&mut self, _: &mut Context, tool: Tool) {
        self.trying &= tool != Tool::Pause;
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        ui.begin_page(context, Some(self.cabinet.info), "HANDLING");
        let [rows, well] = ui.by_shape(
            [
                Rect::new(60.0, 110.0, 480.0, 480.0),
                Rect::new(570.0, 110.0, 650.0, 530.0),
            ],
            [
                Rect::new(40.0, 150.0, 640.0, 440.0),
                Rect::new(42.0, 610.0, 636.0, 530.0),
            ],
        );
        let mut menu = std::mem::take(&mut self.menu);
        ui.within(
            vec2(0.0, 0.0),
            1.0,
            if self.trying { 0.4 } else { 1.0 },
            |ui| ui.list(&mut menu, rows, |list| self.rows(context, list)),
        );
        self.menu = menu;

        if self
            .trial
            .as_ref()
            .is_none_or(|(run, _)| run.outcome().is_some())
        {
            self.trial = self.start_trial(context);
        }
        ui.canvas.tube_frame(
            well.grow(1.0),
            2.0,
            if self.trying {
                ui.palette.accent
            } else {
                ui.palette.trim.alpha(0.5)
            },
        );
        if let Some((run, controls)) = &mut self.trial {
            for _ in 0..self.ticker.advance(ui.seconds, f32::from(self.trying)) {
                run.step(controls.next());
            }
            context.perform(run, Some(controls));
            let stage = DrawParams {
                prompts: Some(controls),
                ..context.stage(self.ticker.blend())
            };
            ui.canvas.viewport(well, |canvas| run.draw(canvas, &stage));
            controls.set_marks(ui.canvas.regions());
        }
        if self.trying {
            let hint = ui.by_device(
                "Esc goes back to the values",
                "Start goes back to the values",
            );
            ui.canvas.text(
                well.at(0.5, 1.0) + vec2(0.0, 40.0),
                Text::small(28.0, ui.palette.ink).centred(),
                hint,
            );
            return Go::Stay;
        }
        Go::Stay.or_back(ui.end_page())
    }
}
