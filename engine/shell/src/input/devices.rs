//! What is plugged in and what is held, as the events so far tell it.

use std::collections::HashMap;

use afterglow_core::Vec2;
use afterglow_core::host::{Control, PadMaker};

use super::event::Event;
use super::pad_model::PadModel;
use super::source::{PadId, Source};

#[derive(Debug, Default)]
pub(crate) struct Devices {
    pub pads: Vec<PadId>,
    pub held: Vec<(Source, Control)>,
    pub last_used: Source,
    /// Whether the screen has been touched or clicked since a key or a pad was pressed.
    pub touched: bool,
    /// Whether this is a phone or a tablet.
    pub is_handheld: bool,
    pub unfocused: bool,
    has_had_focus: bool,
    /// Where the mouse is, in pixels.
    pub mouse: Vec2,
    legends: HashMap<&'static str, Legend>,
    aliases: HashMap<&'static str, &'static str>,
    models: HashMap<PadId, PadModel>,
}

/// What is printed on a key.
#[derive(Debug)]
struct Legend {
    letter: char,
    label: String,
}

impl Devices {
    /// Whether an event tells nothing new, or is not meant for this window.
    pub fn is_noise(&self, event: Event) -> bool {
        match event {
            // Some systems deliver a pad's events to every program that has it open.
            Event::Press {
                source: Source::Pad(_),
                ..
            }
            | Event::Settled(..)
            | Event::Stick { .. }
                if self.unfocused =>
            {
                true
            }
            Event::Press {
                source, control, ..
            } => self.held.contains(&(source, control)),
            Event::PadFound(pad) => self.pads.contains(&pad),
            Event::Legend { key, letter } => self
                .legends
                .get(key)
                .is_some_and(|known| known.letter == letter),
            // A new window is told that it lacks the focus just before it gets it.
            Event::Focus(false) => !self.has_had_focus,
            Event::Pointer(at) => at == self.mouse,
            _ => false,
        }
    }

    pub fn note(&mut self, event: Event) {
        match event {
            Event::Press {
                source, control, ..
            } => {
                self.held.push((source, control));
                self.last_used = source;
                self.touched = control.is_mouse();
            }
            Event::Release { source, control } => {
                self.held.retain(|held| *held != (source, control))
            }
            Event::Legend { key, letter } => {
                let label = letter.to_uppercase().collect();
                self.legends.insert(key, Legend { letter, label });
            }
            Event::PadFound(pad) => self.pads.push(pad),
            Event::PadLost(pad) => {
                self.pads.retain(|other| *other != pad);
                self.held.retain(|(source, _)| *source != Source::Pad(pad));
            }
            Event::Touch { .. } => self.touched = true,
            Event::Focus(focused) => {
                self.unfocused = !focused;
                self.has_had_focus = true;
                self.held.clear();
            }
            Event::Pointer(at) => self.mouse = at,
            Event::Alias { key, means } => {
                self.aliases.insert(key, means);
            }
            Event::PadModel(pad, model) => {
                self.models.insert(pad, model);
            }
            Event::Typed(_)
            | Event::Command(_)
            | Event::Settled(..)
            | Event::Stick { .. }
            | Event::Wheel(_) => {}
        }
    }

    /// Whether the player has only their fingers.
    pub fn is_on_touch_screen(&self) -> bool {
        self.is_handheld && self.touched
    }

    pub fn holds_key(&self, key: &'static str) -> bool {
        self.held
            .iter()
            .any(|(_, held)| self.alias(*held) == Control::Key(key))
    }

    fn alias(&self, control: Control) -> Control {
        match control {
            Control::Key(key) => Control::Key(self.aliases.get(key).unwrap_or(&key)),
            Control::Button(_) => control,
        }
    }

    /// An event as the menus take it. Letters keep their places, so that W A S D stay a cross.
    pub fn for_menus(&self, event: Event) -> Event {
        event.map_control(|control| self.alias(control))
    }

    /// What a control stands for in shortcuts. A letter goes by its legend, or where that is not
    /// Latin, by its place.
    pub fn meaning(&self, control: Control) -> Option<Control> {
        let Control::Key(key) = self.alias(control) else {
            return Some(control);
        };
        let is_a_letters_place = key.len() == 1 && key.starts_with(char::is_alphabetic);
        match self.legends.get(key) {
            Some(legend) if legend.letter.is_ascii_alphabetic() => {
                Control::key_named(&legend.label)
            }
            Some(legend) if legend.letter.is_ascii() && is_a_letters_place => None,
            _ => Some(Control::Key(key)),
        }
    }

    pub fn model(&self, pad: PadId) -> Option<PadModel> {
        self.models.get(&pad).copied()
    }

    /// Who made a pad. Where the source is no one pad, it is the pad most likely to be in hand.
    pub fn maker(&self, source: Source) -> PadMaker {
        let pad = source
            .pad()
            .or(self.last_used.pad())
            .or(self.pads.first().copied());
        match pad.and_then(|pad| self.models.get(&pad)) {
            Some(model) if model.is_mapped => PadMaker::of(model.vendor),
            Some(_) => PadMaker::Other,
            None => PadMaker::default(),
        }
    }

    /// A control as the player sees it on their own device.
    pub fn label(&self, source: Source, control: Control) -> &str {
        match control {
            Control::Button(button) => self.maker(source).label(button),
            Control::Key(key) => match self.legends.get(key) {
                Some(legend) if !key.starts_with("Numpad") => &legend.label,
                _ => key_label(key),
            },
        }
    }
}

/// What a finger does in place of one of the mouse's buttons.
pub(crate) fn finger_label(control: Control) -> Option<&'static str> {
    match control {
        Control::Key("MouseLeft") => Some("TAP"),
        Control::Key("MouseRight") => Some("2nd finger"),
        _ => None,
    }
}

/// A key's name on screen, as on a US keyboard.
pub(crate) fn key_label(name: &str) -> &str {
    match name {
        "Left" => "←",
        "Right" => "→",
        "Up" => "↑",
        "Down" => "↓",
        "MouseMiddle" => "Middle-click",
        "MouseLeft" => "Click",
        "MouseRight" => "Right-click",
        "Escape" => "Esc",
        "Period" => ".",
        "Comma" => ",",
        "Slash" => "/",
        "Semicolon" => ";",
        other => other,
    }
}
