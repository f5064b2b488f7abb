//! Changing the controls, by pressing the new key or button.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Button, Control, MenuInput};
use afterglow_core::ui::{Hit, List, Menu, Ui, WARNING, sounds};
use afterglow_core::{Action, Color, Info, Palette, Rect};

use super::route::Transition;
use super::screen::Screen;
use super::widgets::profile_row;
use crate::context::Context;
use crate::input::{Bindings, Event, PadId, Slip, Source};
use crate::store::Edit;

/// The wait for a press ends by itself, so that nobody is stuck for want of a device.
const CAPTURE_SECONDS: f32 = 5.0;
/// The tabs, the player and the device come before it.
const FIRST_ACTION_ROW: usize = 3;
const ACTION_HELP: &str =
    "Choose it to press a new control. Right adds one more, and left takes one away.";

pub(super) struct ControlsScreen {
    game: usize,
    profile: Option<String>,
    /// An index into [`Source::BINDING_TABLES`].
    table: usize,
    menu: Menu,
    capture: Option<Capture>,
}

/// A wait for the next press.
struct Capture {
    /// The pad that asked, if one did. No other pad is heard.
    pad: Option<PadId>,
    action: Action,
    /// The controls that it keeps beside the new one.
    kept: Vec<Control>,
    seconds_left: f32,
}

impl ControlsScreen {
    pub fn new(context: &Context, game: Option<&Info>, profile: Option<String>) -> Self {
        let in_use = context.devices.last_used.binding_table();
        Self {
            game: game.map_or(0, |info| context.index_of(info)),
            profile,
            table: Source::BINDING_TABLES
                .iter()
                .position(|table| *table == in_use)
                .unwrap_or(0),
            menu: Menu::at(FIRST_ACTION_ROW),
            capture: None,
        }
    }

    fn source(&self) -> Source {
        Source::BINDING_TABLES[self.table]
    }

    fn bind(&self, context: &mut Context, action: Action, controls: &[Control]) {
        let info = context.games[self.game].info;
        context.store.change_settings(Edit::bind(
            self.profile.as_deref(),
            info,
            self.source(),
            action,
            controls,
        ));
    }

    fn rows(&mut self, context: &mut Context, list: &mut List) {
        list.under_tabs(context.games.len());
        profile_row(
            list,
            context.store.settings(),
            &mut self.profile,
            "Each profile has its own controls.",
        );
        let device_help = "The halves are for two players at one keyboard.";
        list.choice(
            "Device",
            self.source().title(),
            &mut self.table,
            Source::BINDING_TABLES.len(),
            device_help,
        );

        let info = context.games[self.game].info;
        let bindings = context
            .store
            .settings()
            .profile(self.profile.as_deref())
            .bindings(info, self.source());
        for action in Bindings::all_actions(info) {
            let (text, color) = self.describe(context, &bindings, action, list.ui.palette);
            let Some(hit) = list.value(action.label, text, color, ACTION_HELP) else {
                continue;
            };
            let mut controls: Vec<_> = bindings.controls_of(action).collect();
            match hit {
                Hit::Less => {
                    controls.pop();
                    self.bind(context, action, &controls);
                }
                Hit::More => self.start_capture(context.menu_source, action, controls),
                Hit::Confirm => self.start_capture(context.menu_source, action, Vec::new()),
            }
        }
        if list.button("BACK TO THE DEFAULTS", "For this player, game and device.") {
            context.store.change_settings(Edit::default_bindings(
                self.profile.as_deref(),
                info,
                self.source(),
            ));
        }
    }

    fn start_capture(&mut self, asker: Option<Source>, action: Action, kept: Vec<Control>) {
        self.capture = Some(Capture {
            pad: asker.and_then(Source::pad),
            action,
            kept,
            seconds_left: CAPTURE_SECONDS,
        });
    }

    /// What an action's row says, and in which colour.
    fn describe(
        &self,
        context: &Context,
        bindings: &Bindings,
        action: Action,
        palette: Palette,
    ) -> (String, Color) {
        if let Some(capture) = &self.capture
            && capture.action == action
        {
            return (
                format!("PRESS IT NOW  {:.0}", capture.seconds_left.ceil()),
                palette.trim,
            );
        }
        let labels: Vec<_> = bindings
            .controls_of(action)
            .map(|control| context.devices.label(self.source(), control))
            .collect();
        if labels.is_empty() {
            return ("none".into(), palette.muted());
        }
        let labels = labels.join("  ");
        let mut sharing = bindings
            .controls_of(action)
            .flat_map(|control| bindings.actions_of(control));
        match sharing.find(|other| *other != action) {
            Some(other) => (format!("{labels}  ! also {}", other.label), WARNING),
            None => (labels, palette.accent),
        }
    }
}

impl Screen for ControlsScreen {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        ui.set_game(context.games[self.game].info);
        ui.begin_page("CONTROLS");
        if let Some(capture) = &mut self.capture {
            *ui.input() = MenuInput::default();
            capture.seconds_left -= ui.seconds;
            if capture.seconds_left <= 0.0 {
                self.capture = None;
            }
        }

        let tabs = ui.tab_area(context.games.len());
        let top = tabs.bottom() + 16.0;
        let area = Rect::new(tabs.x, top, tabs.w.min(920.0), ui.content().bottom() - top);
        let mut menu = std::mem::take(&mut self.menu);
        ui.arriving(ui.age, |ui| {
            ui.list(&mut menu, area, |list| self.rows(context, list))
        });
        self.menu = menu;
        ui.tabs(&context.game_titles(), &mut self.game);
        if ui.end_page() {
            Transition::Pop
        } else {
            Transition::Stay
        }
    }

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        let Event::Press {
            source,
            control,
            slip: Slip::None,
        } = event
        else {
            return false;
        };
        let Some(mut capture) = self.capture.take() else {
            return false;
        };
        if source.is_pad() && capture.pad.is_some() && source.pad() != capture.pad {
            self.capture = Some(capture);
            return true;
        }
        // These two always pause, so they cancel. So does a press on the wrong kind of device.
        let is_reserved = matches!(
            control,
            Control::Key("Escape") | Control::Button(Button::Start)
        );
        if !is_reserved && source.is_pad() == self.source().is_pad() {
            capture.kept.push(control);
            self.bind(context, capture.action, &capture.kept);
            context.feedback.play(sounds::CHOOSE);
        }
        true
    }

    fn claims_key(&self, _key: &'static str) -> bool {
        self.capture.is_some()
    }
}
