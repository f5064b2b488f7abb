//! What kind of pad one is.

use std::fmt;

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
