//! What the arcade tells the page that it runs in.

use afterglow_core::{Json, json};

use super::Arcade;
use crate::quality::PresetExt;
use crate::screens::Screen;

impl Arcade {
    /// Says that this is a touch screen, on which a finger needs a target of this many pixels.
    pub fn fit_to_fingers(&mut self, least_target: f32) {
        if !self.context.devices.is_handheld {
            self.context.devices.is_handheld = true;
            self.context.devices.touched = true;
        }
        self.navigator.least_target = least_target;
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
