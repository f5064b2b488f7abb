//! Events as the menus take them: one press a frame, held directions that repeat, and a pointer.

use std::collections::VecDeque;

use glam::Vec2;

use crate::devices::{Button, Control, Device, Event, Phase};

/// Seconds before a held direction repeats, and between repeats.
const REPEAT: [f32; 2] = [0.38, 0.08];
/// Pixels that a finger drags for each row.
const DRAG: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    Previous,
    Next,
}

/// Whose press it was, where several people share a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hand {
    Wasd,
    Arrows,
    Pad(usize),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MenuInput {
    pub nav: Option<(Nav, Hand)>,
    /// In pixels, while the mouse or a finger is what was last used.
    pub pointer: Option<Vec2>,
    pub moved: bool,
    pub clicked: bool,
    /// Whether the mouse's button or a finger is down.
    pub dragging: bool,
    /// Rows, downward.
    pub scroll: i32,
}

#[derive(Debug, Default)]
pub(crate) struct Navigator {
    presses: VecDeque<(Nav, Hand)>,
    /// The held direction, and the seconds until it repeats.
    repeating: Option<((Nav, Hand), f32)>,
    input: MenuInput,
    mouse: Vec2,
    scroll: f32,
    /// Where the finger was when it last scrolled, and whether it has.
    finger: Option<(Vec2, bool)>,
}

fn meaning(device: Device, control: Control) -> Option<(Nav, Hand)> {
    let nav = match control {
        Control::Key("Up" | "W") | Control::Button(Button::Up | Button::StickUp) => Nav::Up,
        Control::Key("Down" | "S") | Control::Button(Button::Down | Button::StickDown) => Nav::Down,
        Control::Key("Left" | "A") | Control::Button(Button::Left | Button::StickLeft) => Nav::Left,
        Control::Key("Right" | "D") | Control::Button(Button::Right | Button::StickRight) => {
            Nav::Right
        }
        // Any button of a pad that no mapping knows confirms, so that its owner can reach the bindings.
        Control::Key("Enter" | "NumpadEnter" | "Space")
        | Control::Button(Button::South | Button::Start | Button::Raw(_)) => Nav::Confirm,
        Control::Key("Escape" | "Backspace" | "MouseBack")
        | Control::Button(Button::East | Button::Select) => Nav::Back,
        Control::Key("Q" | "PageUp") | Control::Button(Button::LB) => Nav::Previous,
        Control::Key("E" | "PageDown" | "Tab") | Control::Button(Button::RB) => Nav::Next,
        _ => return None,
    };
    let hand = match (device, control) {
        (Device::Pad(pad), _) => Hand::Pad(pad),
        (_, Control::Key("W" | "A" | "S" | "D" | "Q" | "E" | "Space" | "Tab" | "Escape")) => {
            Hand::Wasd
        }
        _ => Hand::Arrows,
    };
    Some((nav, hand))
}

impl Navigator {
    /// Takes in an event. Unless it is `for_menus`, it can only end what an earlier one began.
    pub fn event(&mut self, event: Event, for_menus: bool) {
        let input = &mut self.input;
        match event {
            Event::Pointer(at) => (self.mouse, input.pointer, input.moved) = (at, Some(at), true),
            Event::Release {
                control: Control::Key("MouseLeft"),
                ..
            } => input.dragging = false,
            Event::Release { device, control } => {
                _ = self
                    .repeating
                    .take_if(|(held, _)| Some(*held) == meaning(device, control))
            }
            Event::Focus(_) | Event::PadLost(_) => (self.repeating, input.dragging) = (None, false),
            _ if !for_menus => {}
            Event::Press {
                control: Control::Key("MouseLeft"),
                ..
            } => (input.pointer, input.clicked, input.dragging) = (Some(self.mouse), true, true),
            Event::Press {
                device,
                control,
                slip,
            } => {
                // A bounce of the confirm button would otherwise go two screens deep.
                let Some(press) = meaning(device, control)
                    .filter(|(nav, _)| !(slip && matches!(nav, Nav::Confirm | Nav::Back)))
                else {
                    return;
                };
                self.presses.push_back(press);
                self.repeating = matches!(press.0, Nav::Up | Nav::Down | Nav::Left | Nav::Right)
                    .then_some((press, REPEAT[0]));
                input.pointer = None;
            }
            Event::Wheel(lines) => self.scroll += lines,
            Event::Touch { phase, at, .. } => self.touch(phase, at),
            _ => {}
        }
    }

    fn touch(&mut self, phase: Phase, at: Vec2) {
        (self.input.pointer, self.input.dragging) =
            (Some(at), matches!(phase, Phase::Down | Phase::Moved));
        match (phase, self.finger) {
            (Phase::Down, _) => self.finger = Some((at, false)),
            (Phase::Moved, Some((from, _))) if (from.y - at.y).abs() > DRAG => {
                self.scroll += (from.y - at.y) / DRAG;
                self.finger = Some((at, true));
            }
            (Phase::Moved, _) => {}
            (_, finger) => {
                (self.input.clicked, self.finger) = (
                    phase == Phase::Up && matches!(finger, Some((_, false))),
                    None,
                )
            }
        }
    }

    pub fn stop_repeating(&mut self) {
        self.repeating = None;
    }

    /// What the menus see in a frame of this length.
    pub fn take(&mut self, seconds: f32) -> MenuInput {
        if let Some((press, wait)) = &mut self.repeating {
            *wait -= seconds;
            if *wait <= 0.0 && self.presses.is_empty() {
                *wait = REPEAT[1];
                self.presses.push_back(*press);
            }
        }
        let input = MenuInput {
            nav: self.presses.pop_front(),
            scroll: self.scroll as i32,
            ..self.input
        };
        (self.input.moved, self.input.clicked, self.scroll) = (false, false, self.scroll.fract());
        input
    }
}
