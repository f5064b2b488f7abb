//! Changing the controls, by pressing the new key or button.

mod table;

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Button, Control, MenuInput};
use afterglow_core::ui::{Hit, List, Menu, Ui, WARNING, sounds};
use afterglow_core::{Action, Color, Info, Palette, Rect};

use super::route::{Route, Transition};
use super::screen::Screen;
use super::widgets::profile_row;
use crate::context::Context;
use crate::input::menu_bindings::{CONFIRM, MENUS, MenuBindings, PAUSE};
use crate::input::{Bindings, Event, PadId, Slip, Source, has_fixed_use, key_label};
use crate::store::Profile;
use table::Table;

/// The wait for a press ends by itself, so that nobody is stuck for want of a device.
const CAPTURE_SECONDS: f32 = 5.0;
/// The tabs, the player and the device come before it.
const FIRST_ACTION_ROW: usize = 3;
const ACTION_HELP: &str =
    "Choose it to press a new control. Right adds one more, and left takes one away.";

pub(super) struct ControlsScreen {
    /// An index into the games. The menus' own tab comes after them.
    tab: usize,
    profile: Option<String>,
    /// One of the [`Source::BINDING_TABLES`].
    source: Source,
    menu: Menu,
    capture: Option<Capture>,
    next: Option<Route>,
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
    pub fn new(
        context: &Context,
        game: Option<&Info>,
        profile: Option<String>,
        source: Option<Source>,
    ) -> Self {
        Self {
            tab: game.map_or(0, |info| context.index_of(info)),
            profile,
            source: source.unwrap_or(context.devices.last_used).binding_table(),
            menu: Menu::at(FIRST_ACTION_ROW),
            capture: None,
            next: None,
        }
    }

    fn table(&self, context: &Context) -> Table {
        match context.games.get(self.tab) {
            Some(game) => Table {
                profile: self.profile.clone(),
                info: game.info,
                source: self.source,
            },
            None => Table {
                profile: None,
                info: MENUS,
                source: if self.source.is_pad() {
                    self.source
                } else {
                    Source::Keys
                },
            },
        }
    }

    fn rows(&mut self, context: &mut Context, list: &mut List) {
        list.under_tabs(context.games.len() + 1);
        if self.tab < context.games.len() {
            profile_row(
                list,
                context.store.settings(),
                &mut self.profile,
                "Each profile has its own controls.",
            );
            let help = "The halves are for two players at one keyboard.";
            self.device_row(context, list, &Source::BINDING_TABLES, help);
        } else {
            let help = "These are the same for every player. Esc always pauses and goes back.";
            self.device_row(context, list, &MenuBindings::TABLES, help);
        }

        let table = self.table(context);
        let bindings = table.bindings(context);
        for action in Bindings::all_actions(table.info) {
            if action != CONFIRM || table.source.is_pad() {
                self.action_row(context, list, &table, &bindings, action);
            }
        }
        self.sharing_row(context, list, &table);
        if list.button(
            "BACK TO THE DEFAULTS",
            "For the controls that are listed here.",
        ) {
            table.reset(context);
        }
        if table.source.is_pad()
            && list.button(
                "SET UP A PAD",
                "For a pad whose buttons are missing or mixed up.",
            )
        {
            self.next = Some(Route::PadSetup(context.menu_source.and_then(Source::pad)));
        }
    }

    fn device_row(
        &mut self,
        context: &Context,
        list: &mut List,
        sources: &[Source],
        help: &'static str,
    ) {
        let current = self.table(context).source;
        let mut index = sources
            .iter()
            .position(|source| *source == current)
            .unwrap_or(0);
        if list.choice("Device", current.title(), &mut index, sources.len(), help) {
            self.source = sources[index];
        }
    }

    fn action_row(
        &mut self,
        context: &mut Context,
        list: &mut List,
        table: &Table,
        bindings: &Bindings,
        action: Action,
    ) {
        let (text, color) = self.describe(context, table, bindings, action, list.ui.palette);
        let Some(hit) = list.value(action.label, text, color, ACTION_HELP) else {
            return;
        };
        let mut kept = Vec::from_iter(bindings.controls_of(action));
        if hit == Hit::Less {
            kept.pop();
            // A pad has no Escape to fall back on.
            if !(kept.is_empty() && table.is_for_menus() && table.source.is_pad()) {
                table.bind(context, action, &kept);
            }
            return;
        }
        if hit == Hit::Confirm {
            kept.clear();
        }
        self.capture = Some(Capture {
            pad: context.menu_source.and_then(Source::pad),
            action,
            kept,
            seconds_left: CAPTURE_SECONDS,
        });
    }

    fn sharing_row(&mut self, context: &mut Context, list: &mut List, table: &Table) {
        let Some(twin) = Profile::twins(context.games, table.info).first().copied() else {
            return;
        };
        let is_shared = context
            .store
            .settings()
            .profile(table.profile.as_deref())
            .shares_controls();
        let hit = list.value(
            format_args!("Same in {}", twin.title),
            if is_shared { "ON" } else { "OFF" },
            list.ui.palette.accent,
            "On, a change here holds there too. Off, each game has controls of its own.",
        );
        if hit.is_some() {
            self.next = table.toggle_sharing(context).map(Route::Ask);
        }
    }

    /// What an action's row says, and in which colour.
    fn describe(
        &self,
        context: &Context,
        table: &Table,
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
        let labels = Vec::from_iter(
            bindings
                .controls_of(action)
                .map(|control| label(context, table, control)),
        );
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

fn label(context: &Context, table: &Table, control: Control) -> String {
    match control {
        // The menus' keys are stored by their meaning already.
        Control::Key(key) if table.is_for_menus() => key_label(key).into(),
        Control::Button(Button::Raw(_) | Button::AxisLow(_) | Button::AxisHigh(_)) => {
            control.to_string()
        }
        _ => context.devices.label(table.source, control).into(),
    }
}

/// The control that a press binds. There is none if it cancels the wait.
fn control_to_bind(
    context: &mut Context,
    table: &Table,
    source: Source,
    control: Control,
) -> Option<Control> {
    let meaning = context.devices.meaning(control);
    if source.is_pad() != table.source.is_pad() || meaning == Some(Control::Key("Escape")) {
        return None;
    }
    if !table.is_for_menus() {
        let always_pauses = source.is_pad()
            && context.menu_action(Event::switch(source, control, true)) == Some(PAUSE);
        return if always_pauses { None } else { Some(control) };
    }
    if meaning.is_none_or(has_fixed_use) || has_fixed_use(control) {
        context.toasts.show("The menus need that one as it is");
        return None;
    }
    meaning
}

impl Screen for ControlsScreen {
    fn enter(&mut self, context: &mut Context) {
        context.warn_guest(self.profile.as_deref());
    }
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        ui.set_game(self.table(context).info);
        ui.begin_page("CONTROLS");
        if let Some(capture) = &mut self.capture {
            *ui.input() = MenuInput::default();
            capture.seconds_left -= ui.seconds;
            if capture.seconds_left <= 0.0 {
                self.capture = None;
            }
        }

        let mut titles = context.game_titles();
        titles.push(MENUS.title);
        let tabs = ui.tab_area(titles.len());
        let top = tabs.bottom() + 16.0;
        let area = Rect::new(tabs.x, top, tabs.w, ui.content().bottom() - top);
        let mut menu = std::mem::take(&mut self.menu);
        ui.arriving(ui.age, |ui| {
            ui.list(&mut menu, area, |list| self.rows(context, list))
        });
        self.menu = menu;
        ui.tabs(&titles, &mut self.tab);
        if ui.end_page() {
            return Transition::Pop;
        }
        self.next.take().into()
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
        let Some(capture) = self.capture.take() else {
            return false;
        };
        if source.is_pad() && capture.pad.is_some() && source.pad() != capture.pad {
            self.capture = Some(capture);
            return true;
        }
        let table = self.table(context);
        if let Some(control) = control_to_bind(context, &table, source, control) {
            let label = label(context, &table, control);
            self.next = table
                .add(context, capture.action, &capture.kept, control, &label)
                .map(Route::Ask);
            context.feedback.play(sounds::CHOOSE);
        }
        true
    }

    fn claims_key(&self, _key: &'static str) -> bool {
        self.capture.is_some()
    }
}
