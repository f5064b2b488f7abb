//! One seat's devices, and what each of them holds.

use afterglow_core::host::InputRegions;
use afterglow_core::host::prelude::*;
use afterglow_core::{Action, Info, Input, Mode};
use glam::Vec2;

use super::queue::Queue;
use super::touch::Fingers;
use super::{Bindings, Controller, Player, Scheme};
use crate::devices::{Control, Device, Devices, Event, Phase};
use crate::store::Settings;

/// A stick takes over from the mouse once it is tilted this far.
const DELIBERATE_TILT: u8 = 25;
/// In a game with gestures, the mouse is a finger with this number.
const MOUSE: u64 = u64::MAX;

pub(super) struct SeatControls {
    pub player: Player,
    pub last_used: Device,
    /// Whether it had a pad and lost it.
    pub unplugged: bool,
    /// In pixels, while it steers.
    pub pointer: Option<Vec2>,
    /// For the keyboard, then for pads.
    bindings: [Bindings; 2],
    prompts: [Vec<(Action, String)>; 2],
    holding: Vec<(Device, Control, Action)>,
    queue: Queue,
    stick: [i8; 2],
    mouse: Vec2,
    fingers: Fingers,
}

fn kind(device: Device) -> usize {
    usize::from(device != Device::Keyboard)
}

impl SeatControls {
    pub fn new(mut player: Player, devices: &Devices) -> Self {
        player.pad = player.pad.filter(|pad| devices.pads.contains(pad));
        let unseated = if player.controller == Controller::Any {
            devices.last_used
        } else {
            Device::Keyboard
        };
        Self {
            last_used: player.pad.map_or(unseated, Device::Pad),
            player,
            unplugged: false,
            pointer: None,
            bindings: Default::default(),
            prompts: Default::default(),
            holding: Vec::with_capacity(32),
            queue: Queue::new(),
            stick: [0; 2],
            mouse: Vec2::ZERO,
            fingers: Fingers::default(),
        }
    }

    pub fn rebind(
        &mut self,
        info: &'static Info,
        mode: &Mode,
        settings: &Settings,
        devices: &Devices,
    ) {
        let profile = settings.profile(self.player.profile.as_deref());
        let in_use = |action| {
            info.actions_in(mode)
                .into_iter()
                .any(|known| known == action)
                && !mode.idle_actions.contains(&action)
        };
        let person = self.player.controller != Controller::Cpu;
        self.bindings = [Scheme::of(self.player.controller), Scheme::Pad].map(|scheme| {
            profile
                .bindings(info, scheme)
                .keeping(|action| person && in_use(action))
        });
        self.prompts = self.bindings.each_ref().map(|bindings| {
            let prompt =
                |action| Some((action, devices.label(bindings.controls_of(action).next()?)));
            info.actions_in(mode)
                .into_iter()
                .filter_map(prompt)
                .collect()
        });
    }

    pub fn binds_key(&self, key: &'static str) -> bool {
        self.bindings[0]
            .actions_of(Control::Key(key))
            .next()
            .is_some()
    }

    pub fn prompt(&self, action: Action) -> Option<&str> {
        let is_bound = |button| {
            self.bindings[0]
                .actions_of(Control::Key(button))
                .any(|bound| bound == action)
        };
        let click = [("MouseLeft", "Click"), ("MouseRight", "Right click")]
            .into_iter()
            .find(|(button, _)| self.pointer.is_some() && is_bound(button));
        let prompt = self.prompts[kind(self.last_used)]
            .iter()
            .find(|(known, _)| *known == action);
        click
            .map(|(_, label)| label)
            .or(prompt.map(|(_, label)| label.as_str()))
    }

    pub fn event(&mut self, event: Event) {
        match event {
            Event::Press {
                device,
                control,
                slip,
            } => {
                for action in self.bindings[kind(device)]
                    .actions_of(control)
                    .filter(|action| !(slip && action.is_guarded()))
                {
                    self.holding.push((device, control, action));
                    self.queue.press(action);
                    self.last_used = device;
                    self.pointer.take_if(|_| {
                        device != Device::Keyboard || action.is_sustained() && !control.is_mouse()
                    });
                }
            }
            Event::Release { device, control } => self.release(|held| held == (device, control)),
            Event::Stick { pad, tilt } => {
                self.stick = tilt;
                if tilt
                    .iter()
                    .any(|tilt| tilt.unsigned_abs() > DELIBERATE_TILT)
                {
                    (self.last_used, self.pointer) = (Device::Pad(pad), None);
                }
            }
            Event::PadLost(pad) => {
                self.release(|(device, _)| device == Device::Pad(pad));
                self.unplugged = self.player.pad.take().is_some();
                (self.stick, self.last_used) = ([0; 2], Device::Keyboard);
            }
            _ => {}
        }
    }

    /// Takes in the mouse and fingers, which only one seat has.
    pub fn point(&mut self, event: Event, time: f32, info: &Info, marks: &InputRegions) {
        const LEFT: Control = Control::Key("MouseLeft");
        let (finger, phase, at) = match event {
            Event::Pointer(at) => {
                self.mouse = at;
                if info.gestures.is_none() && marks.field.is_some() {
                    (self.pointer, self.last_used) = (Some(at), Device::Keyboard);
                }
                (MOUSE, Phase::Moved, at)
            }
            Event::Press { control: LEFT, .. }
                if info.gestures.is_some() && !self.binds_key("MouseLeft") =>
            {
                (MOUSE, Phase::Down, self.mouse)
            }
            Event::Release { control: LEFT, .. } => (MOUSE, Phase::Up, self.mouse),
            Event::Touch { finger, phase, at } => (finger, phase, at),
            _ => return,
        };
        let as_mouse = self.fingers.touch(
            finger,
            phase,
            at,
            time,
            info.gestures.as_ref(),
            marks,
            &mut self.queue,
        );
        for event in as_mouse.into_iter().flatten() {
            self.event(event);
            if let Event::Pointer(at) = event {
                self.pointer = Some(at);
            }
        }
    }

    fn release(&mut self, matches: impl Fn((Device, Control)) -> bool) {
        while let Some(index) = self
            .holding
            .iter()
            .position(|(device, control, _)| matches((*device, *control)))
        {
            let (.., action) = self.holding.remove(index);
            if self.holding.iter().all(|(.., other)| *other != action) {
                self.queue.set(action, false);
            }
        }
    }

    pub fn release_all(&mut self) {
        self.release(|_| true);
        self.fingers.lift_all(&mut self.queue);
        self.stick = [0; 2];
    }

    pub fn settle(&mut self, actions: impl Iterator<Item = Action>) {
        self.queue.forget_waiting();
        self.holding.retain(|(.., action)| action.is_sustained());
        for action in actions {
            self.queue.set(
                action,
                self.holding.iter().any(|(.., held)| *held == action),
            );
        }
    }

    pub fn next(&mut self, info: &Info, marks: &InputRegions) -> Input {
        let mut input = self.queue.next();
        input.stick = if info.stick { self.stick } else { [0; 2] };
        input.pointer = self.pointer.zip(marks.field).map(|(pixel, field)| {
            field
                .to_units(pixel)
                .round()
                .to_array()
                .map(|unit| unit as i16)
        });
        input
    }
}
