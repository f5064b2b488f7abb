//! The keys and pad buttons that can be bound to an action, and their names in settings.

use std::fmt;

/// The keys, each named after its place on a US keyboard, and then the mouse's buttons.
const KEY_NAMES: &str = "\
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Left Right Up Down Space Enter Escape Tab Backspace CapsLock \
    Comma Period Slash Backslash Semicolon Quote Backquote BracketLeft BracketRight Minus Equal \
    IntlBackslash IntlRo IntlYen ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight \
    Insert Delete Home End PageUp PageDown ContextMenu F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter \
    MouseLeft MouseRight MouseMiddle MouseBack MouseForward";

/// The name of every key and mouse button.
pub fn key_names() -> impl Iterator<Item = &'static str> {
    KEY_NAMES.split(' ')
}

/// Something that a player presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A key or a mouse button, by one of the [`key_names`].
    Key(&'static str),
    /// A pad's button.
    Button(Button),
}

/// A pad's button by its place, or a direction of its left stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its place")]
pub enum Button {
    South,
    East,
    West,
    North,
    Left,
    Right,
    Up,
    Down,
    StickLeft,
    StickRight,
    StickUp,
    StickDown,
    LB,
    RB,
    LT,
    RT,
    LS,
    RS,
    Select,
    Start,
    /// A button that no mapping knows, by the driver's code.
    Raw(u32),
    /// The negative end of an axis that no mapping knows, by the driver's code.
    AxisLow(u32),
    /// The positive end of such an axis.
    AxisHigh(u32),
}

impl Button {
    /// Every button that has a name of its own.
    pub const NAMED: [Self; 20] = [
        Self::South,
        Self::East,
        Self::West,
        Self::North,
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::StickLeft,
        Self::StickRight,
        Self::StickUp,
        Self::StickDown,
        Self::LB,
        Self::RB,
        Self::LT,
        Self::RT,
        Self::LS,
        Self::RS,
        Self::Select,
        Self::Start,
    ];

    fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let code_after = |prefix| name.strip_prefix(prefix)?.parse().ok();
        if let Some(code) = code_after("raw") {
            return Some(Self::Raw(code));
        }
        if let Some(code) = code_after("axislow") {
            return Some(Self::AxisLow(code));
        }
        if let Some(code) = code_after("axishigh") {
            return Some(Self::AxisHigh(code));
        }
        Self::NAMED
            .into_iter()
            .find(|button| format!("{button:?}").eq_ignore_ascii_case(&name))
    }

    /// Whether it is one of the d-pad's four.
    pub fn is_dpad(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Up | Self::Down)
    }

    /// Whether it is a direction of the d-pad, of the stick or of any other axis.
    pub fn is_direction(self) -> bool {
        self.is_dpad() || self.is_stick() || matches!(self, Self::AxisLow(_) | Self::AxisHigh(_))
    }

    /// Whether it is a direction of the stick.
    pub fn is_stick(self) -> bool {
        matches!(
            self,
            Self::StickLeft | Self::StickRight | Self::StickUp | Self::StickDown
        )
    }
}

impl Control {
    /// The key or mouse button with this name, in any letter case.
    pub fn key_named(name: &str) -> Option<Self> {
        let found = key_names().find(|known| known.eq_ignore_ascii_case(name));
        found.map(Self::Key)
    }

    /// The pad button with this name, in any letter case.
    pub fn button_named(name: &str) -> Option<Self> {
        Button::named(name).map(Self::Button)
    }

    /// Whether it is one of the mouse's buttons.
    pub fn is_mouse(self) -> bool {
        matches!(self, Self::Key(key) if key.starts_with("Mouse"))
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key),
            Self::Button(Button::Raw(code)) => write!(f, "Raw{code}"),
            Self::Button(Button::AxisLow(code)) => write!(f, "AxisLow{code}"),
            Self::Button(Button::AxisHigh(code)) => write!(f, "AxisHigh{code}"),
            Self::Button(button) => write!(f, "{button:?}"),
        }
    }
}
