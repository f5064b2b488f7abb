//! Where each event goes: to a shortcut or the toolbar, to the top screen, or to the menus.

use afterglow_core::host::Control;

use super::Arcade;
use crate::context::Context;
use crate::input::{Command, Event, Source};
use crate::overlays::{FrameTimes, Tool};
use crate::screens::{Activity, Route, Screen, Transition};
use crate::store::options::{FULLSCREEN, MUSIC, MUTE};

/// A new window takes this long to settle into its place.
const OPENING_SECONDS: f32 = 0.25;

impl Arcade {
    /// Takes in something that a device has done.
    pub fn event(&mut self, event: Event) {
        let takes_raw_buttons = self.screens.top().is_some_and(Screen::takes_raw_buttons);
        let event = if takes_raw_buttons {
            event
        } else {
            self.as_set_up(event)
        };
        if self.context.devices.is_noise(event) {
            return;
        }
        self.context.devices.note(event);
        // A window that opens under the mouse is told where it is, though nobody has moved it.
        if matches!(event, Event::Pointer(_)) && self.context.time < OPENING_SECONDS {
            return;
        }
        if matches!(event, Event::Press { control, .. } if control.is_mouse()) {
            self.dispatch(Event::Pointer(self.context.devices.mouse));
        }
        if !takes_raw_buttons && self.offer_pad_setup(event) {
            return;
        }
        let is_claim = (!takes_raw_buttons || matches!(event, Event::PadLost(_)))
            && self.follow_party_pads(event);
        if !is_claim && !self.follow_menu_owner(event) {
            self.dispatch(event);
        }
    }

    /// Opens the set-up at the first press of an unknown pad's button, and returns whether it has.
    fn offer_pad_setup(&mut self, event: Event) -> bool {
        let Event::Press {
            source: Source::Pad(pad),
            control: Control::Button(button),
            ..
        } = event
        else {
            return false;
        };
        let may_interrupt = self
            .screens
            .top()
            .is_some_and(|screen| screen.may_be_interrupted_by(pad));
        if button.is_direction()
            || !self.context.is_unknown_pad(pad)
            || !may_interrupt
            || self.screens.is_waiting()
        {
            return false;
        }
        self.pass_tool_to_screen(Tool::Pause);
        self.follow(Transition::Push(Route::PadSetup(Some(pad))));
        true
    }

    /// An event with its button as the player has set that pad up.
    fn as_set_up(&self, event: Event) -> Event {
        let layout = event.pad().and_then(|pad| self.context.pad_layout(pad));
        event.map_control(|control| match (control, layout) {
            (Control::Button(button), Some(layout)) => Control::Button(layout.meaning(button)),
            _ => control,
        })
    }

    /// An event goes to the toolbar and the shortcuts, then the screen, then the menus.
    fn dispatch(&mut self, event: Event) {
        self.idle_seconds = 0.0;
        if let Some(tool) = self
            .toolbar
            .event(event, self.is_mouse_in_play())
            .or(self.shortcut(event))
        {
            self.use_tool(tool);
            return;
        }
        let is_in_menus = !matches!(self.activity(), Activity::Playing(_));
        let is_admitted = self.menu_owner().admits(event);
        if is_admitted && event == Event::Command(Command::Paste) {
            self.ask_for_paste();
        }
        let mut is_taken = !is_admitted;
        if let Some(screen) = self.screens.top_mut()
            && (is_admitted || screen.hears_everyone())
        {
            is_taken |= screen.event(&mut self.context, event);
        }
        let devices = &self.context.devices;
        self.navigator.is_shift_down =
            devices.holds_key("ShiftLeft") || devices.holds_key("ShiftRight");
        self.navigator.event(
            devices.for_menus(event),
            self.context.menu_action(event),
            is_in_menus && !is_taken,
        );
    }

    /// The tool that a key stands for. A letter does nothing while it is typed, or if it is bound.
    fn shortcut(&self, event: Event) -> Option<Tool> {
        let Event::Press {
            control: Control::Key(key),
            ..
        } = event
        else {
            return None;
        };
        let devices = &self.context.devices;
        let Control::Key(meaning) = devices.meaning(Control::Key(key))? else {
            return None;
        };
        if meaning == "Enter" && (devices.holds_key("AltLeft") || devices.holds_key("AltRight")) {
            return Some(Tool::Fullscreen);
        }
        if self.screens.top()?.claims_key(key) || self.context.menu_action(event).is_some() {
            return None;
        }
        match meaning {
            "F3" => Some(Tool::FrameTimes),
            "F11" => Some(Tool::Fullscreen),
            "F12" => Some(Tool::Screenshot),
            "M" => Some(Tool::Mute),
            "N" => Some(Tool::Music),
            "G" => Some(Tool::Performance),
            "H" | "F1" => Some(Tool::Guide),
            _ => None,
        }
    }

    pub(super) fn use_tool(&mut self, tool: Tool) {
        let Context { store, toasts, .. } = &mut self.context;
        match tool {
            Tool::Mute => {
                store.toggle(MUTE);
                toasts.show(if store.settings().general.switch(MUTE) {
                    "Sound off"
                } else {
                    "Sound on"
                });
            }
            Tool::Music => {
                store.toggle(MUSIC);
                toasts.show(if store.settings().general.switch(MUSIC) {
                    "Music on"
                } else {
                    "Music off"
                });
            }
            Tool::Performance => {
                let is_on = self.quality.toggle_performance_mode(store);
                toasts.show(if is_on {
                    "Performance mode on"
                } else {
                    "Performance mode off"
                });
            }
            Tool::Fullscreen => store.toggle(FULLSCREEN),
            Tool::Screenshot => self.wants_screenshot = true,
            Tool::FrameTimes if self.frame_times.is_some() => self.frame_times = None,
            Tool::FrameTimes => self.frame_times = Some(FrameTimes::default()),
            Tool::Guide => self.open_guide(),
            Tool::Pause | Tool::Restart | Tool::Retry => self.pass_tool_to_screen(tool),
        }
    }

    pub(super) fn pass_tool_to_screen(&mut self, tool: Tool) {
        if let Some(screen) = self.screens.top_mut() {
            screen.use_tool(&mut self.context, tool);
        }
    }

    fn open_guide(&mut self) {
        let offers_guide = self
            .screens
            .top()
            .filter(|screen| screen.tools().contains(&Tool::Guide));
        if let Some((info, mode)) = offers_guide.and_then(Screen::subject) {
            self.pass_tool_to_screen(Tool::Pause);
            self.follow(Transition::Push(Route::Guide(info, mode)));
        } else {
            // The guide itself closes on the key that opened it.
            self.pass_tool_to_screen(Tool::Guide);
        }
    }
}
