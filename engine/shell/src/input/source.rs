//! Which device a press came from, or which devices play a seat.

use afterglow_core::host::Control;

/// A pad's number. It means nothing once the pad is unplugged or the program has ended.
pub type PadId = usize;

/// A device, or a set of them. An event comes from [`Keys`](Self::Keys) or a [`Pad`](Self::Pad).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// Every device that no other seat has.
    Any,
    /// The whole keyboard, the mouse and the screen.
    #[default]
    Keys,
    /// The left half of the keyboard.
    Wasd,
    /// The right half of the keyboard.
    Arrows,
    /// One pad.
    Pad(PadId),
    /// The next pad that is free. Play waits for it.
    NextPad,
    /// Nothing, until a pad that has no seat is pressed. Play does not wait for it.
    SparePad,
}

impl Source {
    /// A game has one table of bindings for each of these. All pads share the last.
    pub(crate) const BINDING_TABLES: [Self; 4] =
        [Self::Keys, Self::Wasd, Self::Arrows, Self::NextPad];

    /// Which of the [`BINDING_TABLES`](Self::BINDING_TABLES) it plays by.
    pub(crate) fn binding_table(self) -> Self {
        match self {
            Self::Any | Self::Keys => Self::Keys,
            Self::Wasd | Self::Arrows => self,
            Self::Pad(_) | Self::NextPad | Self::SparePad => Self::NextPad,
        }
    }

    /// The name of that table in the settings.
    pub(crate) fn table_name(self) -> &'static str {
        match self.binding_table() {
            Self::Keys => "keys",
            Self::Wasd => "wasd",
            Self::Arrows => "arrows",
            _ => "pad",
        }
    }

    /// The name of that table on screen.
    pub(crate) fn title(self) -> &'static str {
        match self.binding_table() {
            Self::Keys => "Keyboard",
            Self::Wasd => "Left half",
            Self::Arrows => "Right half",
            _ => "Pad",
        }
    }

    /// Whether it is a pad, or a wait for one.
    pub(crate) fn is_pad(self) -> bool {
        self.binding_table() == Self::NextPad
    }

    /// The pad, if it is one pad.
    pub fn pad(self) -> Option<PadId> {
        match self {
            Self::Pad(pad) => Some(pad),
            _ => None,
        }
    }

    /// Its key or button with this name, in any letter case.
    pub(crate) fn control_named(self, name: &str) -> Option<Control> {
        if self.is_pad() {
            Control::button_named(name)
        } else {
            Control::key_named(name)
        }
    }
}
