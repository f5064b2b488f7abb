//! Keys, mice, fingers and pads as one small set of events. Nothing past here knows winit or gilrs.

mod control;
mod keyboard;
mod pad_filter;
mod pads;

use std::collections::HashMap;

use glam::Vec2;

pub(crate) use control::{Button, Control};
pub(crate) use keyboard::translate;
#[cfg(test)]
pub(crate) use pad_filter::{PadFilter, Reading};
pub(crate) use pads::{Pads, pad_names};

/// Where a press came from. The mouse counts as part of the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Pad(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    /// `slip` marks what looks like a bounce or a roll across the d-pad. Guarded actions ignore those.
    Press {
        device: Device,
        control: Control,
        slip: bool,
    },
    Release {
        device: Device,
        control: Control,
    },
    /// What the player's layout prints on a key. It comes just before the press.
    Legend {
        key: &'static str,
        letter: char,
    },
    Typed(char),
    Stick {
        pad: usize,
        tilt: [i8; 2],
    },
    PadFound(usize),
    PadLost(usize),
    /// In pixels.
    Pointer(Vec2),
    /// In lines, downward.
    Wheel(f32),
    Touch {
        finger: u64,
        phase: Phase,
        at: Vec2,
    },
    Focus(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Down,
    Moved,
    Up,
    Cancelled,
}

impl Event {
    pub fn key(key: &'static str, down: bool) -> Self {
        let (device, control) = (Device::Keyboard, Control::Key(key));
        if down {
            Self::Press {
                device,
                control,
                slip: false,
            }
        } else {
            Self::Release { device, control }
        }
    }

    /// The event with its place multiplied, for a canvas that is coarser than the window.
    pub fn scaled(mut self, by: f32) -> Self {
        if let Self::Pointer(at) | Self::Touch { at, .. } = &mut self {
            *at *= by;
        }
        self
    }
}

/// What is plugged in and what is held, as the events so far tell it.
#[derive(Debug, Default)]
pub(crate) struct Devices {
    pub pads: Vec<usize>,
    pub held: Vec<(Device, Control)>,
    pub last_used: Device,
    /// Whether the screen has been touched or clicked since a key or a pad was pressed.
    pub touched: bool,
    pub unfocused: bool,
    has_had_focus: bool,
    /// In pixels.
    pub mouse: Vec2,
    legends: HashMap<&'static str, char>,
}

impl Devices {
    /// Takes in an event, and returns whether anything else should hear of it.
    pub fn note(&mut self, event: Event) -> bool {
        match event {
            // Some systems deliver a pad's events to every program that has it open.
            Event::Press {
                device: Device::Pad(_),
                ..
            }
            | Event::Stick { .. }
                if self.unfocused =>
            {
                return false;
            }
            Event::Press {
                device, control, ..
            } if self.held.contains(&(device, control)) => return false,
            Event::PadFound(pad) if self.pads.contains(&pad) => return false,
            // A new window is told that it lacks the focus just before it gets it.
            Event::Focus(false) if !self.has_had_focus => return false,
            Event::Press {
                device, control, ..
            } => {
                self.held.push((device, control));
                self.last_used = device;
                self.touched = control.is_mouse();
            }
            Event::Release { device, control } => {
                self.held.retain(|held| *held != (device, control))
            }
            Event::Legend { key, letter } => _ = self.legends.insert(key, letter),
            Event::PadFound(pad) => self.pads.push(pad),
            Event::PadLost(pad) => {
                self.pads.retain(|other| *other != pad);
                self.held.retain(|(device, _)| *device != Device::Pad(pad));
            }
            Event::Touch { .. } => self.touched = true,
            Event::Focus(focused) => {
                (self.unfocused, self.has_had_focus) = (!focused, true);
                self.held.clear();
            }
            Event::Pointer(at) => return std::mem::replace(&mut self.mouse, at) != at,
            Event::Typed(_) | Event::Stick { .. } | Event::Wheel(_) => {}
        }
        true
    }

    pub fn holds_key(&self, key: &'static str) -> bool {
        self.held.contains(&(Device::Keyboard, Control::Key(key)))
    }

    /// The letter that a key stands for in shortcuts: its legend, or where that is not Latin, its place.
    pub fn letter(&self, key: &str) -> Option<char> {
        self.legends
            .get(key)
            .copied()
            .filter(char::is_ascii)
            .or(key.parse().ok())
            .map(|letter| letter.to_ascii_uppercase())
    }

    /// A control as the player sees it on their own device.
    pub fn label(&self, control: Control) -> String {
        match control {
            Control::Key(key) if !key.starts_with("Numpad") && self.legends.contains_key(key) => {
                self.legends[key].to_uppercase().collect()
            }
            _ => control.label(),
        }
    }
}
