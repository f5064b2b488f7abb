//! What kind of pad one is, and what a player has taught us about it.

use std::collections::BTreeMap;
use std::fmt;

use afterglow_core::host::{Button, Control};
use serde::{Deserialize, Serialize};

/// A make of pad. All that are of one make have the same buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadModel {
    /// Its maker's USB id.
    pub vendor: u16,
    /// Its own USB id.
    pub product: u16,
    /// Whether the system knows which of its buttons is which.
    pub is_mapped: bool,
}

impl fmt::Display for PadModel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04x}:{:04x}", self.vendor, self.product)
    }
}

/// For each button as a pad reports it, the button that it is. Both go by their names in settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PadLayout(BTreeMap<String, String>);

impl PadLayout {
    pub fn set(&mut self, reported: Button, meant: Button) {
        let [reported, meant] = [reported, meant].map(|button| Control::Button(button).to_string());
        self.0.insert(reported, meant);
    }

    pub fn meaning(&self, reported: Button) -> Button {
        let name = self.0.get(&Control::Button(reported).to_string());
        match name.and_then(|name| Control::button_named(name)) {
            Some(Control::Button(meant)) => meant,
            _ => reported,
        }
    }
}
