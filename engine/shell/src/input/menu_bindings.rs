//! The controls that work the arcade itself. They are the same for every player and every game.
//!
//! Their keys go by what they mean, so P is wherever the layout has it. Escape is not among them,
//! because it always pauses and always goes back.

use afterglow_core::{Action, Info};

use super::bindings::Bindings;
use super::source::Source;

/// The keyboard has none to bind, because Space and Enter also tell its halves apart.
pub(crate) const CONFIRM: Action = Action::new(0, "confirm", "Confirm").pad("South");
pub(crate) const BACK: Action = Action::new(1, "back", "Back")
    .keys("Backspace MouseBack")
    .pad("East");
pub(crate) const PAUSE: Action = Action::new(2, "pause", "Pause")
    .keys("P MouseMiddle")
    .pad("Start");
pub(crate) const RESTART: Action = Action::new(3, "restart", "Restart (hold)")
    .keys("R")
    .pad("Select");

/// Stands in for a game wherever bindings are read, shown or saved.
pub(crate) const MENUS: &Info = &Info {
    id: "menus",
    title: "MENUS",
    actions: &[CONFIRM, BACK, PAUSE, RESTART],
    ..Info::DEFAULT
};

#[derive(Debug, PartialEq)]
pub(crate) struct MenuBindings {
    pub keys: Bindings,
    pub pad: Bindings,
}

impl MenuBindings {
    pub const TABLES: [Source; 2] = [Source::Keys, Source::NextPad];

    pub fn of(&self, source: Source) -> &Bindings {
        if source.is_pad() {
            &self.pad
        } else {
            &self.keys
        }
    }
}

impl Default for MenuBindings {
    fn default() -> Self {
        let [keys, pad] = Self::TABLES.map(|source| Bindings::defaults(MENUS, source));
        Self { keys, pad }
    }
}
