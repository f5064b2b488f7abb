//! From the events that reach one seat to its input, tick by tick.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Control, InputRegions};
use afterglow_core::{Action, Info, Input, Vec2};

use super::bindings::Bindings;
use super::devices::Devices;
use super::event::{Event, MOUSE_LEFT, MOUSE_RIGHT, Phase, Slip};
use super::queue::ActionQueue;
use super::source::Source;
use super::touch::{Fingers, Touch};

/// A stick takes over from the mouse once it is tilted this far, out of 100.
const DELIBERATE_TILT: u8 = 25;
/// In a game with gestures, the mouse is a finger with this number.
const MOUSE_FINGER: u64 = u64::MAX;

/// The bindings for one kind of device, and what each action's first control is called.
#[derive(Default)]
struct Layout {
    bindings: Bindings,
    prompts: Vec<(Action, String)>,
}

impl Layout {
    fn new(mut bindings: Bindings, actions: &[Action], devices: &Devices) -> Self {
        bindings.keep_only(actions);
        let prompt = |action: &Action| {
            let first = bindings.controls_of(*action).next()?;
            Some((*action, devices.label(first)))
        };
        let prompts = actions.iter().filter_map(prompt).collect();
        Self { bindings, prompts }
    }
}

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
    /// Where the mouse or a finger is, in pixels, while it steers.
    pub pointer: Option<Vec2>,
    /// Whether a guarded action waits for a roll across the d-pad to settle.
    pub has_dpad_guard: bool,
    keyboard: Layout,
    pad: Layout,
    holds: Vec<Hold>,
    queue: ActionQueue,
    stick: [i8; 2],
    mouse: Vec2,
    fingers: Fingers,
}

impl SeatInput {
    /// Takes on a player's bindings, for those actions that are in use.
    pub fn bind(
        &mut self,
        keyboard: Bindings,
        pad: Bindings,
        actions: &[Action],
        devices: &Devices,
    ) {
        self.keyboard = Layout::new(keyboard, actions, devices);
        self.pad = Layout::new(pad, actions, devices);
    }

    pub fn binds_key(&self, key: &'static str) -> bool {
        self.keyboard.bindings.binds(Control::Key(key))
    }

    /// What the control for an action is called, on the device that was last used.
    pub fn prompt(&self, action: Action) -> Option<&str> {
        if self.pointer.is_some() {
            for (button, label) in [(MOUSE_LEFT, "Click"), (MOUSE_RIGHT, "Right click")] {
                if self
                    .keyboard
                    .bindings
                    .actions_of(button)
                    .any(|bound| bound == action)
                {
                    return Some(label);
                }
            }
        }
        let layout = if self.last_used.is_pad() {
            &self.pad
        } else {
            &self.keyboard
        };
        let (_, label) = layout.prompts.iter().find(|(known, _)| *known == action)?;
        Some(label)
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
                self.stick = tilt;
                if tilt
                    .iter()
                    .any(|tilt| tilt.unsigned_abs() > DELIBERATE_TILT)
                {
                    self.last_used = Source::Pad(pad);
                    self.pointer = None;
                }
            }
            Event::PadLost(pad) => {
                self.release(|hold| hold.source == Source::Pad(pad));
                self.stick = [0; 2];
                self.last_used = Source::Keys;
            }
            _ => {}
        }
    }

    fn press(&mut self, source: Source, control: Control, is_meant: impl Fn(Action) -> bool) {
        let layout = if source.is_pad() {
            &self.pad
        } else {
            &self.keyboard
        };
        for action in layout.bindings.actions_of(control) {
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
                self.pointer = None;
            }
        }
    }

    /// Takes in an event of the mouse or a finger, which only one seat has.
    pub fn pointer_event(&mut self, event: Event, time: f32, info: &Info, regions: &InputRegions) {
        let mouse_is_a_finger =
            info.gestures.is_some() && !self.keyboard.bindings.binds(MOUSE_LEFT);
        let (finger, phase, at) = match event {
            Event::Pointer(at) => {
                self.mouse = at;
                if info.gestures.is_none() && regions.field.is_some() {
                    self.pointer = Some(at);
                    self.last_used = Source::Keys;
                }
                (MOUSE_FINGER, Phase::Moved, at)
            }
            Event::Press {
                control: MOUSE_LEFT,
                ..
            } if mouse_is_a_finger => (MOUSE_FINGER, Phase::Down, self.mouse),
            Event::Release {
                control: MOUSE_LEFT,
                ..
            } => (MOUSE_FINGER, Phase::Up, self.mouse),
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
                self.pointer = Some(at);
            }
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
        self.stick = [0; 2];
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
            input.stick = self.stick;
        }
        if let (Some(pixel), Some(field)) = (self.pointer, regions.field) {
            let point = field.to_units(pixel).round();
            input.pointer = Some([point.x as i16, point.y as i16]);
        }
        input
    }
}
