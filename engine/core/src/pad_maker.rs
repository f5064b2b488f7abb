//! What is printed on each maker's pads.

use crate::control::Button;

/// Whose names a pad's buttons go by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadMaker {
    /// A at the bottom.
    #[default]
    Xbox,
    /// B at the bottom.
    Nintendo,
    /// A cross at the bottom.
    PlayStation,
    /// Nobody knows what is on its buttons, so they are shown by their places.
    Other,
}

impl PadMaker {
    /// The maker with this USB id.
    pub fn of(vendor: u16) -> Self {
        match vendor {
            0x045e => Self::Xbox,
            0x057e => Self::Nintendo,
            0x054c => Self::PlayStation,
            _ => Self::Other,
        }
    }

    /// A button's name on screen. The canvas draws those of the four face buttons as pictures.
    pub fn label(self, button: Button) -> &'static str {
        let by_maker = |labels: [&'static str; 4]| labels[self as usize];
        match button {
            Button::South => by_maker(["Ⓐ", "Ⓑ", "ⓧ", "◒"]),
            Button::East => by_maker(["Ⓑ", "Ⓐ", "◎", "◑"]),
            Button::West => by_maker(["Ⓧ", "Ⓨ", "▣", "◐"]),
            Button::North => by_maker(["Ⓨ", "Ⓧ", "◬", "◓"]),
            Button::LB => by_maker(["LB", "L", "L1", "L1"]),
            Button::RB => by_maker(["RB", "R", "R1", "R1"]),
            Button::LT => by_maker(["LT", "ZL", "L2", "L2"]),
            Button::RT => by_maker(["RT", "ZR", "R2", "R2"]),
            Button::LS => by_maker(["LS", "LS", "L3", "L3"]),
            Button::RS => by_maker(["RS", "RS", "R3", "R3"]),
            Button::Select => by_maker(["Select", "Minus", "Share", "Select"]),
            Button::Start => by_maker(["Start", "Plus", "Options", "Start"]),
            Button::Left => "←",
            Button::Right => "→",
            Button::Up => "↑",
            Button::Down => "↓",
            Button::StickLeft => "Stick←",
            Button::StickRight => "Stick→",
            Button::StickUp => "Stick↑",
            Button::StickDown => "Stick↓",
            Button::Raw(_) => "Button",
            Button::AxisLow(_) | Button::AxisHigh(_) => "Axis",
        }
    }
}
