//! From the events that reach one seat to its input, tick by tick.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Control, InputRegions};
use afterglow_core::{Action, Info, Input, Vec2};

use super::bindings::Bindings;
use super::event::{Event, MOUSE_LEFT, Phase, Slip};
use super::queue::ActionQueue;
use super::source::Source;
use super::steering::Steering;
use super::touch::{Fingers, Touch};

/// In a game with gestures, the mouse is a finger with this number.
const MOUSE_FINGER: u64 = u64::MAX;

/// A control that is down, and an action that it holds.
#[derive(Clone, Copy)]
struct Hold {
    source: Source,
    control: Control,
    action: Action,
}

#[derive(Default)]
pub(crate) struct SeatInput {
    /// The keyboard or the pad that prompts are shown for, and that rumbles.
    pub last_used: Source,
    pub steering: Steering,
    /// Whether a guarded action waits for a roll across the d-pad to settle.
    pub has_dpad_guard: bool,
    keyboard: Bindings,
    pad: Bindings,
    holds: Vec<Hold>,
    queue: ActionQueue,

    fingers: Fingers,
}

impl SeatInput {
    /// Takes on a player's bindings, for those actions that are in use.
    pub fn bind(&mut self, keyboard: Bindings, pad: Bindings, actions: &[Action]) {
        self.keyboard = keyboard;
        self.keyboard.keep_only(actions);
        self.pad = pad;
        self.pad.keep_only(actions);
    }

    pub fn binds(&self, control: Control) -> bool {
        self.keyboard.binds(control) || self.pad.binds(control)
    }

    /// The control to show for an action, on the device that was last used.
    pub fn prompt(&self, action: Action) -> Option<Control> {
        if self.steering.pointer.is_some()
            && let Some(click) = self.click_for(action)
        {
            return Some(click);
        }
        let bindings = if self.last_used.is_pad() {
            &self.pad
        } else {
            &self.keyboard
        };
        bindings.controls_of(action).next()
    }

    /// Takes in an event of a key, a button or a stick.
    pub fn event(&mut self, event: Event) {
        match event {
            Event::Press {
                source,
                control,
                slip,
            } => {
                let is_doubtful =
                    slip == Slip::Bounce || (slip == Slip::Roll && self.has_dpad_guard);
                self.press(source, control, |action| {
                    !(is_doubtful && action.is_guarded())
                });
            }
            Event::Settled(pad, button) if self.has_dpad_guard => {
                self.press(Source::Pad(pad), Control::Button(button), |action| {
                    action.is_guarded()
                });
            }
            Event::Release { source, control } => {
                self.release(|hold| hold.source == source && hold.control == control)
            }
            Event::Stick { pad, tilt } => {
                let steers = self.steering.stick_moved(pad, tilt);
                if steers {
                    self.last_used = Source::Pad(pad);
                }
            }
            Event::PadLost(pad) => {
                self.release(|hold| hold.source == Source::Pad(pad));
                self.steering.pad_lost(pad);
                if self.last_used == Source::Pad(pad) {
                    self.last_used = Source::Keys;
                }
            }
            _ => {}
        }
    }

    fn press(&mut self, source: Source, control: Control, is_meant: impl Fn(Action) -> bool) {
        let bindings = if source.is_pad() {
            &self.pad
        } else {
            &self.keyboard
        };
        for action in bindings.actions_of(control) {
            if !is_meant(action) {
                continue;
            }
            self.holds.push(Hold {
                source,
                control,
                action,
            });
            self.queue.press(action);
            self.last_used = source;
            // Steering with a key or a pad takes over from the mouse. Firing with a key does not.
            let steers_with_a_key = action.is_sustained() && !control.is_mouse();
            if source.is_pad() || steers_with_a_key {
                self.steering.hand_to(source);
            }
        }
    }

    /// The mouse's button for an action, which a finger stands in for.
    pub fn click_for(&self, action: Action) -> Option<Control> {
        self.keyboard
            .controls_of(action)
            .find(|control| control.is_mouse())
    }

    /// Takes in an event of the mouse or a finger, which only one seat has.
    pub fn pointer_event(&mut self, event: Event, time: f32, info: &Info, regions: &InputRegions) {
        let mouse_is_a_finger = info.gestures.is_some() && !self.keyboard.binds(MOUSE_LEFT);
        let mouse = self.steering.mouse;
        let (finger, phase, at) = match event {
            Event::Pointer(at) => {
                self.steer_with_mouse(at, false, info, regions);
                (MOUSE_FINGER, Phase::Moved, at)
            }
            // A press on the pause menu is no part of play.
            Event::Press { .. }
            | Event::Touch {
                phase: Phase::Down, ..
            } if self.steering.is_paused => return,
            Event::Press {
                control: MOUSE_LEFT,
                ..
            } if mouse_is_a_finger => (MOUSE_FINGER, Phase::Down, mouse),
            Event::Press { control, .. } if control.is_mouse() && self.keyboard.binds(control) => {
                return self.steer_with_mouse(mouse, true, info, regions);
            }
            Event::Release {
                control: MOUSE_LEFT,
                ..
            } => (MOUSE_FINGER, Phase::Up, mouse),
            Event::Touch { finger, phase, at } => (finger, phase, at),
            _ => return,
        };
        let touch = Touch {
            finger,
            phase,
            at,
            time,
        };
        let as_mouse = self
            .fingers
            .touch(touch, info.gestures.as_ref(), regions, &mut self.queue);
        for event in as_mouse.into_iter().flatten() {
            self.event(event);
            if let Event::Pointer(at) = event {
                self.steering.point_at(at);
            }
        }
    }

    fn steer_with_mouse(&mut self, at: Vec2, is_click: bool, info: &Info, regions: &InputRegions) {
        if info.gestures.is_some() || regions.field.is_none() {
            self.steering.place_mouse(at);
        } else if self
            .steering
            .mouse_moved(at, is_click, regions.pointer_range)
        {
            self.last_used = Source::Keys;
        }
    }

    /// An action stays down while any other control holds it.
    fn release(&mut self, is_released: impl Fn(&Hold) -> bool) {
        while let Some(index) = self.holds.iter().position(&is_released) {
            let action = self.holds.remove(index).action;
            if !self.is_holding(action) {
                self.queue.set(action, false);
            }
        }
    }

    fn is_holding(&self, action: Action) -> bool {
        self.holds.iter().any(|hold| hold.action == action)
    }

    pub fn release_all(&mut self) {
        self.release(|_| true);
        self.fingers.lift_all(&mut self.queue);
        self.steering.centre_stick();
    }

    /// Forgets what was pressed while play stood still. What is meant to be held stays held.
    pub fn settle(&mut self, actions: &[Action]) {
        self.queue.forget_waiting();
        self.holds.retain(|hold| hold.action.is_sustained());
        for action in actions {
            self.queue.set(*action, self.is_holding(*action));
        }
    }

    /// The input for the next tick.
    pub fn next_input(&mut self, info: &Info, regions: &InputRegions) -> Input {
        let mut input = self.queue.next_input();
        if info.stick {
            input.stick = self.steering.tilt();
        }
        if let (Some(pixel), Some(field)) = (self.steering.pointer, regions.field) {
            let point = field.to_units(pixel).round();
            input.pointer = Some([point.x as i16, point.y as i16]);
        }
        input
    }
}
