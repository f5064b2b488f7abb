//! From devices to each seat's input, tick by tick.

mod bindings;
mod queue;
mod seat;
#[cfg(test)]
mod tests;
mod touch;

use afterglow_core::host::prelude::*;
use afterglow_core::host::{InputRegions, Prompts};
use afterglow_core::{Action, Info, Input, MAX_SEATS, Mode};
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub(crate) use bindings::{Bindings, Scheme};
use seat::SeatControls;

use crate::devices::{Device, Devices, Event};
use crate::store::Settings;

/// What plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Controller {
    /// Every device that no other seat has.
    Any,
    /// The whole keyboard, the mouse and the screen.
    Keys,
    /// The left half of the keyboard.
    Wasd,
    /// The right half of the keyboard.
    Arrows,
    /// A pad: the next free one, unless the seat has been given its own.
    Pad,
    /// Nobody, until a pad that has no seat is pressed.
    Spare,
    /// A CPU player.
    Cpu,
}

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub controller: Controller,
    /// The handle of their profile. A guest has none.
    pub profile: Option<String>,
    /// A pad's number does not outlive the program, so it is never stored.
    #[serde(skip)]
    pub pad: Option<usize>,
    /// The command of an outside bot. No stored file but the settings may start a program.
    #[serde(skip)]
    pub command: Option<String>,
}

impl Player {
    pub fn guest(controller: Controller) -> Self {
        Self {
            controller,
            profile: None,
            pad: None,
            command: None,
        }
    }

    pub fn lacks_pad(&self) -> bool {
        self.controller == Controller::Pad && self.pad.is_none()
    }
}

/// The controls of every seat of a run.
pub(crate) struct Controls {
    info: &'static Info,
    mode: &'static Mode,
    seats: Vec<SeatControls>,
    /// Where things were in the last frame.
    marks: InputRegions,
}

impl Controls {
    pub fn new(
        info: &'static Info,
        mode: &'static Mode,
        players: Vec<Player>,
        settings: &Settings,
        devices: &Devices,
    ) -> Self {
        let seats = players
            .into_iter()
            .map(|player| SeatControls::new(player, devices))
            .collect();
        let mut controls = Self {
            info,
            mode,
            seats,
            marks: InputRegions::default(),
        };
        controls.rebind(settings, devices);
        devices.pads.iter().for_each(|pad| controls.offer(*pad));
        controls
    }

    /// Changes who plays. A seat whose player stays on the same devices keeps what it holds.
    pub fn reseat(&mut self, players: &[Player], settings: &Settings, devices: &Devices) {
        let mut old = std::mem::take(&mut self.seats).into_iter();
        let seat = |player: &Player| {
            old.next()
                .filter(|seat| seat.player == *player)
                .unwrap_or_else(|| SeatControls::new(player.clone(), devices))
        };
        self.seats = players.iter().map(seat).collect();
        self.rebind(settings, devices);
    }

    /// Reads each player's bindings again.
    pub fn rebind(&mut self, settings: &Settings, devices: &Devices) {
        self.seats
            .iter_mut()
            .for_each(|seat| seat.rebind(self.info, self.mode, settings, devices));
    }

    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.seats.iter().map(|seat| &seat.player)
    }

    /// The seats that no CPU plays.
    pub fn people(&self) -> impl Iterator<Item = (usize, &Player)> {
        self.players()
            .enumerate()
            .filter(|(_, player)| player.controller != Controller::Cpu)
    }

    /// The seat that a pad plays.
    pub fn seat_of(&self, pad: usize) -> Option<usize> {
        let own = self.players().position(|player| player.pad == Some(pad));
        own.or(self
            .players()
            .position(|player| player.controller == Controller::Any))
    }

    /// The pad that a seat is being played with.
    pub fn pad_of(&self, seat: usize) -> Option<usize> {
        match self.seats.get(seat)?.last_used {
            Device::Pad(pad) => Some(pad),
            Device::Keyboard => None,
        }
    }

    pub fn binds_key(&self, key: &'static str) -> bool {
        self.seats.iter().any(|seat| seat.binds_key(key))
    }

    /// The seat that the mouse steers, and where it is in pixels.
    pub fn pointer(&self) -> Option<(usize, Vec2)> {
        self.seats
            .iter()
            .enumerate()
            .find_map(|(index, seat)| Some((index, seat.pointer?)))
    }

    /// The devices for a lone player and a newcomer: on the pad that asks to join, or else on the same kind.
    pub fn split_for_two(&self, asking: Option<usize>, devices: &Devices) -> [Player; 2] {
        let (first, own) = (&self.seats[0].player, self.pad_of(0));
        let on = |controller, pad| Player {
            controller,
            pad,
            ..first.clone()
        };
        let guest = |controller, pad| Player {
            pad,
            ..Player::guest(controller)
        };
        match asking.or(devices
            .pads
            .iter()
            .copied()
            .find(|pad| own.is_some_and(|own| own != *pad)))
        {
            pad @ Some(_) => [first.clone(), guest(Controller::Pad, pad)],
            None if own.is_some() => [on(Controller::Pad, own), guest(Controller::Keys, None)],
            None => [on(Controller::Wasd, None), guest(Controller::Arrows, None)],
        }
    }

    pub fn set_marks(&mut self, marks: &InputRegions) {
        self.marks.field = marks.field;
        self.marks.buttons.clone_from(&marks.buttons);
    }

    /// Gives a pad to the first seat that lacks one, unless it has a seat.
    fn offer(&mut self, pad: usize) {
        if self.players().all(|player| player.pad != Some(pad))
            && let Some(seat) = self.seats.iter_mut().find(|seat| seat.player.lacks_pad())
        {
            (seat.player.pad, seat.last_used, seat.unplugged) =
                (Some(pad), Device::Pad(pad), false);
        }
    }

    /// Takes in an event that happened at a time in seconds.
    pub fn event(&mut self, event: Event, time: f32) {
        let pad = match event {
            Event::Press {
                device: Device::Pad(pad),
                ..
            } => {
                let in_use = self
                    .seats
                    .iter()
                    .any(|seat| seat.last_used == Device::Pad(pad));
                if let Some(spare) = self
                    .seats
                    .iter_mut()
                    .find(|seat| !in_use && seat.player.controller == Controller::Spare)
                {
                    spare.player.controller = Controller::Pad;
                }
                self.offer(pad);
                pad
            }
            Event::Release {
                device: Device::Pad(pad),
                ..
            }
            | Event::Stick { pad, .. }
            | Event::PadLost(pad) => pad,
            // Two pads of one make cannot be told apart, so if both were lost each claims its seat with a press.
            Event::PadFound(_) if self.seats.iter().filter(|seat| seat.unplugged).count() > 1 => {
                return;
            }
            Event::PadFound(pad) => return self.offer(pad),
            Event::Focus(_) => return self.release_all(),
            _ => {
                let at_keyboard = |seat: &&mut SeatControls| {
                    !matches!(
                        seat.player.controller,
                        Controller::Pad | Controller::Spare | Controller::Cpu
                    )
                };
                for (index, seat) in self.seats.iter_mut().filter(at_keyboard).enumerate() {
                    seat.event(event);
                    if index == 0 {
                        seat.point(event, time, self.info, &self.marks);
                    }
                }
                return;
            }
        };
        if let Some(seat) = self.seat_of(pad) {
            self.seats[seat].event(event);
        }
    }

    /// Makes up for a time in which no events were passed on.
    pub fn catch_up(&mut self, devices: &Devices) {
        self.release_all();
        self.drop_pads(|pad| !devices.pads.contains(pad));
    }

    /// Takes some pads out of their seats, as if they were unplugged.
    pub fn drop_pads(&mut self, is_gone: impl Fn(&usize) -> bool) {
        let gone: Vec<_> = self
            .players()
            .filter_map(|player| player.pad)
            .filter(is_gone)
            .collect();
        gone.into_iter()
            .for_each(|pad| self.event(Event::PadLost(pad), 0.0));
    }

    fn release_all(&mut self) {
        self.seats.iter_mut().for_each(SeatControls::release_all);
    }

    /// Forgets what was pressed while play stood still. What is meant to be held stays held.
    pub fn settle(&mut self) {
        self.seats
            .iter_mut()
            .for_each(|seat| seat.settle(self.info.actions_in(self.mode).into_iter()));
    }

    /// Every seat's input for the next tick.
    pub fn next(&mut self) -> [Input; MAX_SEATS] {
        std::array::from_fn(|seat| {
            self.seats
                .get_mut(seat)
                .map(|seat| seat.next(self.info, &self.marks))
                .unwrap_or_default()
        })
    }
}

impl Prompts for Controls {
    fn prompt(&self, seat: usize, action: Action) -> Option<&str> {
        self.seats.get(seat)?.prompt(action)
    }
}
