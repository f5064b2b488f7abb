//! Changing the controls, by pressing the new key or button.

use afterglow_core::{Action, Info, Rect};

use super::settings::choose_profile;
use super::{Go, Screen};
use crate::context::Context;
use crate::controls::{Bindings, Scheme};
use crate::devices::{Button, Control, Device, Event};
use crate::store::Edit;
use crate::ui::{Hit, List, Menu, Ui, WARNING, sounds};

/// Seconds to wait for a press, so that nobody is stuck waiting for a device that they do not have.
const PATIENCE: f32 = 5.0;

pub(super) struct Rebind {
    game: usize,
    profile: Option<String>,
    scheme: usize,
    menu: Menu,
    waiting: Option<Waiting>,
}

struct Waiting {
    action: Action,
    /// The controls that it keeps beside the new one.
    kept: Vec<Control>,
    seconds_left: f32,
}

impl Rebind {
    pub fn new(context: &Context, info: Option<&Info>, profile: Option<String>) -> Self {
        let game = context
            .games
            .iter()
            .position(|game| Some(game.info.id) == info.map(|info| info.id))
            .unwrap_or(0);
        let scheme = if context.devices.last_used == Device::Keyboard {
            Scheme::Keys
        } else {
            Scheme::Pad
        };
        Self {
            game,
            profile,
            scheme: scheme as usize,
            menu: Menu::at(3),
            waiting: None,
        }
    }

    fn bind(&self, context: &mut Context, action: Action, controls: &[Control]) {
        let edit = Edit::bind(
            self.profile.clone(),
            context.games[self.game].info,
            Scheme::ALL[self.scheme],
            action,
            controls,
        );
        context.store.change_settings(edit);
    }

    fn rows(&mut self, context: &mut Context, list: &mut List) {
        list.under_tabs(context.games.len());
        choose_profile(
            context,
            list,
            &mut self.profile,
            "Each profile has its own controls.",
        );
        let (info, scheme) = (context.games[self.game].info, Scheme::ALL[self.scheme]);
        list.choice(
            "Device",
            scheme.title(),
            &mut self.scheme,
            Scheme::ALL.len(),
            "The halves are for two players at one keyboard.",
        );

        let bindings = context
            .store
            .settings
            .profile(self.profile.as_deref())
            .bindings(info, scheme);
        for action in Bindings::actions(info) {
            let mut controls: Vec<_> = bindings.controls_of(action).collect();
            let clash = controls
                .iter()
                .flat_map(|control| bindings.actions_of(*control))
                .find(|other| *other != action);
            let labels = controls
                .iter()
                .map(|control| context.devices.label(*control))
                .collect::<Vec<_>>()
                .join("  ");
            let (shown, color) = match (
                self.waiting
                    .as_ref()
                    .filter(|waiting| waiting.action == action),
                clash,
            ) {
                (Some(waiting), _) => (
                    format!("PRESS IT NOW  {:.0}", waiting.seconds_left.ceil()),
                    list.ui.palette.trim,
                ),
                (None, Some(other)) => (format!("{labels}  ! also {}", other.label), WARNING),
                (None, None) if controls.is_empty() => ("none".into(), list.ui.palette.muted()),
                (None, None) => (labels, list.ui.palette.accent),
            };
            match list.value(
                action.label,
                shown,
                color,
                "Choose it to press a new control. Right adds one more, and left takes one away.",
            ) {
                Some(Hit::Less) => {
                    controls.pop();
                    self.bind(context, action, &controls);
                }
                Some(hit) => {
                    controls.retain(|_| hit == Hit::More);
                    self.waiting = Some(Waiting {
                        action,
                        kept: controls,
                        seconds_left: PATIENCE,
                    });
                }
                None => {}
            }
        }
        if list.button("BACK TO THE DEFAULTS", "For this player, game and device.") {
            context.store.change_settings(Edit::default_bindings(
                self.profile.clone(),
                info,
                scheme,
            ));
        }
    }
}

impl Screen for Rebind {
    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        let Event::Press {
            device,
            control,
            slip: false,
        } = event
        else {
            return false;
        };
        let Some(Waiting {
            action, mut kept, ..
        }) = self.waiting.take()
        else {
            return false;
        };
        // These two always pause, so they cancel, as does a press on the wrong kind of device.
        let fits = (device != Device::Keyboard) == (Scheme::ALL[self.scheme] == Scheme::Pad);
        if fits
            && !matches!(
                control,
                Control::Key("Escape") | Control::Button(Button::Start)
            )
        {
            kept.push(control);
            self.bind(context, action, &kept);
            context.speaker.play(sounds::CHOOSE.iter().copied());
        }
        true
    }

    fn claims_key(&self, _: &'static str) -> bool {
        self.waiting.is_some()
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        ui.begin_page(context, Some(context.games[self.game].info), "CONTROLS");
        if let Some(waiting) = &mut self.waiting {
            waiting.seconds_left -= ui.seconds;
            ui.input = Default::default();
        }
        self.waiting.take_if(|waiting| waiting.seconds_left <= 0.0);

        let tabs = ui.tab_area(context.games.len());
        let area = Rect {
            y: tabs.bottom() + 16.0,
            w: tabs.w.min(920.0),
            h: ui.content().bottom() - tabs.bottom() - 16.0,
            ..tabs
        };
        let mut menu = std::mem::take(&mut self.menu);
        ui.arriving(ui.age, |ui| {
            ui.list(&mut menu, area, |list| self.rows(context, list))
        });
        self.menu = menu;
        ui.tabs(
            context.games.iter().map(|game| game.info.title),
            &mut self.game,
        );
        Go::Stay.or_back(ui.end_page())
    }
}
