//! What gilrs's reports of one pad mean.
//!
//! gilrs gives each axis one name, and drops a mapping's `+`, `-` and `~`. So a d-pad that is two
//! axes arrives as two buttons that rest half-way down, and some sticks arrive upside down.

use afterglow_core::host::Button;
use gilrs::{Axis, EventType};

use crate::devices::Reading;

const ODD_PADS: &str = include_str!("odd_pads.txt");

/// Each button by its names in an SDL mapping, in gilrs and here.
pub(super) const BUTTONS: [(&str, gilrs::Button, Button); 16] = [
    ("a", gilrs::Button::South, Button::South),
    ("b", gilrs::Button::East, Button::East),
    ("x", gilrs::Button::West, Button::West),
    ("y", gilrs::Button::North, Button::North),
    ("dpleft", gilrs::Button::DPadLeft, Button::Left),
    ("dpright", gilrs::Button::DPadRight, Button::Right),
    ("dpup", gilrs::Button::DPadUp, Button::Up),
    ("dpdown", gilrs::Button::DPadDown, Button::Down),
    ("leftshoulder", gilrs::Button::LeftTrigger, Button::LB),
    ("rightshoulder", gilrs::Button::RightTrigger, Button::RB),
    ("lefttrigger", gilrs::Button::LeftTrigger2, Button::LT),
    ("righttrigger", gilrs::Button::RightTrigger2, Button::RT),
    ("leftstick", gilrs::Button::LeftThumb, Button::LS),
    ("rightstick", gilrs::Button::RightThumb, Button::RS),
    ("back", gilrs::Button::Select, Button::Select),
    ("start", gilrs::Button::Start, Button::Start),
];

/// The d-pad's opposite directions, the negative one first, in gilrs and here.
const OPPOSITES: [([gilrs::Button; 2], [Button; 2]); 2] = [
    (
        [gilrs::Button::DPadLeft, gilrs::Button::DPadRight],
        [Button::Left, Button::Right],
    ),
    (
        [gilrs::Button::DPadUp, gilrs::Button::DPadDown],
        [Button::Up, Button::Down],
    ),
];

/// Whether a direction is missing for good, because the mapping gives its button to something else.
pub(super) fn has_broken_dpad(is_on_axis: impl Fn(gilrs::Button) -> Option<bool>) -> bool {
    OPPOSITES.iter().any(|(ends, _)| {
        matches!(
            ends.map(&is_on_axis),
            [None, Some(false)] | [Some(false), None]
        )
    })
}

/// The line about a pad among the player's own mappings, or else among the odd pads.
pub(super) fn find_mapping<'a>(own_mappings: &'a str, guid: &str, platform: &str) -> &'a str {
    let is_for_this_pad = |line: &&str| {
        let is_same_pad = line
            .split(',')
            .next()
            .is_some_and(|id| id.eq_ignore_ascii_case(guid));
        is_same_pad && fields(line).all(|(name, value)| name != "platform" || value == platform)
    };
    ODD_PADS
        .lines()
        .chain(own_mappings.lines())
        .rfind(is_for_this_pad)
        .unwrap_or_default()
}

/// The fields after a mapping's id and name.
pub(super) fn fields(mapping: &str) -> impl Iterator<Item = (&str, &str)> {
    mapping
        .trim()
        .split(',')
        .skip(2)
        .filter_map(|field| field.split_once(':'))
}

/// The part of an axis that presses a button.
#[derive(Clone, Copy, Debug)]
enum Travel {
    Negative,
    Positive,
    /// All of it, from the positive end.
    Flipped,
}

impl Travel {
    /// How far the button is down, when the axis is this share of the way from its negative end.
    fn depth(self, share: f32) -> f32 {
        match self {
            Self::Negative => 1.0 - 2.0 * share,
            Self::Positive => 2.0 * share - 1.0,
            Self::Flipped => 1.0 - share,
        }
    }
}

#[derive(Debug)]
struct AxisButton {
    /// Buttons with the same name here share an axis.
    axis: String,
    travel: Travel,
    button: Button,
}

/// What each direction of the hat stands for.
#[derive(Debug)]
struct Hat {
    up: Button,
    right: Button,
    down: Button,
    left: Button,
}

impl Hat {
    /// The buttons at the ends of the two axes that gilrs calls `DPadX` and `DPadY`.
    fn ends(&self) -> [[Button; 2]; 2] {
        let is_vertical = |button| matches!(button, Button::Up | Button::Down);
        // gilrs names an axis after what it stands for, and negates the one that it calls Y.
        if is_vertical(self.left) && is_vertical(self.right) {
            [[self.up, self.down], [self.right, self.left]]
        } else {
            [[self.left, self.right], [self.down, self.up]]
        }
    }
}

#[derive(Debug)]
pub(super) struct Wiring {
    axis_buttons: Vec<AxisButton>,
    hat: Hat,
    /// What each of the stick's axes is multiplied by, so that right and down are positive.
    stick_signs: [f32; 2],
    is_mapped: bool,
}

impl Wiring {
    /// `is_on_axis` says whether gilrs reads a button from an axis, or nothing if it lacks it.
    pub fn new(
        mapping: &str,
        is_on_axis: impl Fn(gilrs::Button) -> Option<bool>,
        is_mapped: bool,
    ) -> Self {
        let mut wiring = Self {
            axis_buttons: Vec::new(),
            hat: Hat {
                up: Button::Up,
                right: Button::Right,
                down: Button::Down,
                left: Button::Left,
            },
            stick_signs: [1.0, -1.0],
            is_mapped,
        };
        for (name, source) in fields(mapping) {
            wiring.connect(name, source);
        }

        for (ends, [negative, positive]) in OPPOSITES {
            if wiring.axis_of(negative).is_some() {
                continue;
            }
            let [first_axis, second_axis] = [negative, positive].map(|end| format!("{end:?}"));
            match ends.map(&is_on_axis) {
                // A direction on an axis whose opposite is missing has taken the name of both.
                [None, Some(true)] | [Some(true), None] => {
                    wiring.add_axis_button(&first_axis, Travel::Negative, negative);
                    wiring.add_axis_button(&first_axis, Travel::Positive, positive);
                }
                // Each has a whole axis, which may rest at its centre.
                [Some(true), Some(true)] => {
                    wiring.add_axis_button(&first_axis, Travel::Positive, negative);
                    wiring.add_axis_button(&second_axis, Travel::Positive, positive);
                }
                _ => {}
            }
        }
        wiring
    }

    /// Takes in one field of a mapping, such as `dpup:-a1`.
    fn connect(&mut self, name: &str, source: &str) {
        if source.ends_with('~')
            && let Some(axis) = ["leftx", "lefty"].iter().position(|stick| *stick == name)
        {
            self.stick_signs[axis] *= -1.0;
        }
        let Some(&(_, _, button)) = BUTTONS.iter().find(|(known, ..)| *known == name) else {
            return;
        };
        let axis = source.trim_matches(['+', '-', '~']);
        match (source, source.chars().next(), source.ends_with('~')) {
            ("h0.1", ..) => self.hat.up = button,
            ("h0.2", ..) => self.hat.right = button,
            ("h0.4", ..) => self.hat.down = button,
            ("h0.8", ..) => self.hat.left = button,
            (_, Some('-'), _) => self.add_axis_button(axis, Travel::Negative, button),
            (_, Some('+'), _) => self.add_axis_button(axis, Travel::Positive, button),
            (_, _, true) => self.add_axis_button(axis, Travel::Flipped, button),
            _ => {}
        }
    }

    fn add_axis_button(&mut self, axis: &str, travel: Travel, button: Button) {
        self.axis_buttons.push(AxisButton {
            axis: axis.into(),
            travel,
            button,
        });
    }

    fn axis_of(&self, button: Button) -> Option<&str> {
        let found = self
            .axis_buttons
            .iter()
            .find(|known| known.button == button)?;
        Some(&found.axis)
    }

    pub fn readings(&self, event: EventType) -> Vec<Reading> {
        match event {
            EventType::ButtonChanged(reported, depth, code) => {
                match BUTTONS.iter().find(|(_, known, _)| *known == reported) {
                    Some(&(_, _, button)) => self.button_readings(button, depth),
                    None => vec![Reading::Button(Button::Raw(code.into_u32()), depth)],
                }
            }
            EventType::AxisChanged(axis, value, code) => {
                Vec::from_iter(self.axis_reading(axis, value, code.into_u32()))
            }
            _ => Vec::new(),
        }
    }

    fn button_readings(&self, button: Button, depth: f32) -> Vec<Reading> {
        let Some(axis) = self.axis_of(button) else {
            return vec![Reading::Button(button, depth)];
        };
        let mut sharing: Vec<_> = self
            .axis_buttons
            .iter()
            .filter(|known| known.axis == axis)
            .collect();
        // The end that is let go comes first, so that opposites are never down together.
        sharing.sort_by_key(|known| known.travel.depth(depth) > 0.0);
        sharing
            .iter()
            .map(|known| Reading::Button(known.button, known.travel.depth(depth)))
            .collect()
    }

    fn axis_reading(&self, axis: Axis, value: f32, code: u32) -> Option<Reading> {
        let [hat_x, hat_y] = self.hat.ends();
        Some(match axis {
            Axis::LeftStickX => Reading::Stick(0, value * self.stick_signs[0]),
            Axis::LeftStickY => Reading::Stick(1, value * self.stick_signs[1]),
            Axis::DPadX => Reading::Axis(hat_x, value),
            Axis::DPadY => Reading::Axis(hat_y, value),
            // Any axis of an unknown pad may turn out to be its d-pad.
            _ if !self.is_mapped => {
                Reading::Axis([Button::AxisLow(code), Button::AxisHigh(code)], value)
            }
            Axis::LeftZ => Reading::Button(Button::LT, value),
            Axis::RightZ => Reading::Button(Button::RT, value),
            _ => return None,
        })
    }
}
