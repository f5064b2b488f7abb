//! What the arcade tells the page that it runs in.

use afterglow_core::{Json, json};

use super::Arcade;
use crate::input::Event;
use crate::screens::Screen;

impl Arcade {
    /// Says how many pixels a finger needs for a target. That is 0 unless this is a phone or a tablet.
    pub fn fit_to_fingers(&mut self, least_target: f32) {
        let devices = &mut self.context.devices;
        let is_handheld = least_target > 0.0;
        if devices.is_handheld != is_handheld {
            devices.is_handheld = is_handheld;
            devices.touched = is_handheld;
        }
        self.navigator.least_target = least_target;
    }

    /// Whether any screen lies over the front one.
    pub fn can_go_back(&self) -> bool {
        self.screens.top_down().nth(1).is_some()
    }

    /// The browser's Back does what Escape does, but is no sign that there is a keyboard.
    pub fn go_back(&mut self) {
        let was_touched = self.context.devices.touched;
        self.event(Event::key("Escape", true));
        self.event(Event::key("Escape", false));
        self.context.devices.touched = was_touched;
    }

    /// Where it stands, for a [`Link`](crate::Link) to come back to. The menus have no such point.
    pub fn return_point(&self) -> Option<String> {
        self.screens
            .top_down()
            .find_map(Screen::return_point)?
            .encode()
    }

    /// The code of the room that it is in, if that is on the page's own server.
    pub fn room_code(&self) -> Option<&str> {
        let (server, code) = self.screens.top_down().find_map(Screen::room)?;
        self.context.is_own_server(server).then_some(code)
    }

    /// The top screen's name, the quality, and the state of any run as `afterglow run` prints it.
    pub fn inspect(&self) -> Json {
        let top = self.screens.top();
        json!({
            "screen": top.map(Screen::name),
            "quality": self.context.preset.name(),
            "run": top.and_then(Screen::run).map(|run| run.report()),
        })
    }
}
