//! The things that can be bound, and their names in settings and on screen.

use std::fmt;

use super::keyboard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    /// A mouse button, or a key by its place on a US keyboard.
    Key(&'static str),
    Button(Button),
}

/// A pad's button by its place, or a direction of its left stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]

pub(crate) enum Button {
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
}

impl Button {
    fn named(name: &str) -> Option<Self> {
        use Button::*;
        let all = [
            South, East, West, North, Left, Right, Up, Down, StickLeft, StickRight, StickUp,
            StickDown, LB, RB, LT, RT, LS, RS, Select, Start,
        ];
        let raw = name
            .to_lowercase()
            .strip_prefix("raw")
            .and_then(|code| code.parse().ok())
            .map(Raw);
        raw.or(all
            .into_iter()
            .find(|button| format!("{button:?}").eq_ignore_ascii_case(name)))
    }

    /// Any real button will do but those that mean "back". A nudged stick is not one.
    pub fn is_for_joining(self) -> bool {
        use Button::*;
        !matches!(
            self,
            East | Select | StickLeft | StickRight | StickUp | StickDown
        )
    }

    pub fn is_dpad(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Up | Self::Down)
    }
}

impl Control {
    /// The pad button, or the key, with this name in any letter case.
    pub fn named(name: &str, on_pad: bool) -> Option<Self> {
        if on_pad {
            Button::named(name).map(Self::Button)
        } else {
            keyboard::key_named(name).map(Self::Key)
        }
    }

    pub fn is_mouse(self) -> bool {
        matches!(self, Self::Key(key) if key.starts_with("Mouse"))
    }

    /// Its name on screen, as on a US keyboard or an Xbox pad.
    pub(super) fn label(self) -> String {
        let name = self.to_string();
        let label = match name.as_str() {
            "Left" => "←",
            "Right" => "→",
            "Up" => "↑",
            "Down" => "↓",
            "StickLeft" => "Stick←",
            "StickRight" => "Stick→",
            "StickUp" => "Stick↑",
            "StickDown" => "Stick↓",
            "South" => "(A)",
            "East" => "(B)",
            "West" => "(X)",
            "North" => "(Y)",
            "MouseLeft" => "Click",
            "MouseRight" => "Right-click",
            "Escape" => "Esc",
            "Period" => ".",
            "Comma" => ",",
            "Slash" => "/",
            other => other,
        };
        label.into()
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key),
            Self::Button(Button::Raw(code)) => write!(f, "Raw{code}"),
            Self::Button(button) => write!(f, "{button:?}"),
        }
    }
}
