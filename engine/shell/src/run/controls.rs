//! Routes each event to the seat whose device it came from.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Control, InputRegions, Inputs, Prompts};
use afterglow_core::{Action, Info, MAX_SEATS, Mode, Vec2};

use crate::context::Context;
use crate::input::menu_bindings::PAUSE;
use crate::input::{Devices, Event, PadId, SeatInput, Slip, Source, finger_label};
use crate::roster::Roster;
use crate::store::Settings;
use crate::store::options::DPAD_GUARD;

/// What is held and pressed in every seat. The [`Roster`] says whose devices are whose.
pub(crate) struct Controls {
    info: &'static Info,
    actions: Vec<Action>,
    seats: [SeatInput; MAX_SEATS],
    /// The seats whose pad has been unplugged, and not replaced.
    has_lost_pad: [bool; MAX_SEATS],
    /// An action that each seat holds whatever is pressed, such as giving up.
    pub forced: [Option<Action>; MAX_SEATS],
    /// Where things were in the last frame.
    regions: InputRegions,
}

impl Controls {
    /// Hands the pads that are plugged in to the seats that wait for one.
    pub fn new(
        info: &'static Info,
        mode: &Mode,
        roster: &mut Roster,
        settings: &Settings,
        devices: &Devices,
    ) -> Self {
        let mut controls = Self {
            info,
            actions: info.actions_in(mode),
            seats: Default::default(),
            has_lost_pad: [false; MAX_SEATS],
            forced: [None; MAX_SEATS],
            regions: InputRegions::default(),
        };
        for (seat, source) in roster.people() {
            controls.reset_seat(seat, source, devices);
        }
        for pad in &devices.pads {
            controls.offer_pad(*pad, roster);
        }
        controls.rebind(roster, settings);
        controls
    }

    /// Forgets all that a seat holds, for a player who has come to other devices.
    pub fn reset_seat(&mut self, seat: usize, source: Source, devices: &Devices) {
        self.seats[seat] = SeatInput::default();
        self.has_lost_pad[seat] = false;
        self.seats[seat].steering.place_mouse(devices.mouse);
        self.seats[seat].last_used = match source {
            Source::Any => devices.last_used,
            Source::Pad(_) => source,
            _ => Source::Keys,
        };
    }

    /// Reads each player's bindings again.
    pub fn rebind(&mut self, roster: &Roster, settings: &Settings) {
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let entrant = roster.entrants.get(index);
            let Some((entrant, source)) =
                entrant.and_then(|entrant| Some((entrant, entrant.driver.source()?)))
            else {
                *seat = SeatInput::default();
                continue;
            };
            let profile = settings.profile(entrant.driver.profile());
            seat.has_dpad_guard = profile.handling.switch(DPAD_GUARD);
            let pad = profile.bindings(self.info, Source::NextPad);
            if source.is_pad() {
                // Its prompts name buttons even while it has no pad.
                seat.bind(pad.clone(), pad, &self.actions);
            } else {
                seat.bind(profile.bindings(self.info, source), pad, &self.actions);
            }
        }
    }

    /// The pad that a seat is being played with.
    pub fn pad_in_use(&self, seat: usize) -> Option<PadId> {
        self.seats.get(seat)?.last_used.pad()
    }

    pub fn is_in_use(&self, pad: PadId) -> bool {
        self.seats
            .iter()
            .any(|seat| seat.last_used == Source::Pad(pad))
    }

    pub fn binds_key(&self, key: &'static str) -> bool {
        self.seats.iter().any(|seat| seat.binds(Control::Key(key)))
    }

    /// What a press or a release does for the arcade in the middle of a run.
    ///
    /// A control that the game uses is the game's. But Escape and a pad's pause button always pause.
    pub fn menu_action(&self, context: &Context, event: Event) -> Option<Action> {
        let (Event::Press {
            source, control, ..
        }
        | Event::Release { source, control }) = event
        else {
            return None;
        };
        if context.devices.meaning(control) == Some(Control::Key("Escape")) {
            return Some(PAUSE);
        }
        let action = context.menu_action(event)?;
        let is_the_games = self.seats.iter().any(|seat| seat.binds(control));
        if is_the_games && !(action == PAUSE && source.is_pad()) {
            return None;
        }
        Some(action)
    }

    pub fn is_pause_press(&self, context: &Context, event: Event) -> bool {
        matches!(
            event,
            Event::Press {
                slip: Slip::None,
                ..
            }
        ) && self.menu_action(context, event) == Some(PAUSE)
    }

    /// The seat that the mouse steers, and where the mouse is in pixels.
    pub fn pointer(&self) -> Option<(usize, Vec2)> {
        let mut seats = self.seats.iter().enumerate();
        seats.find_map(|(index, seat)| Some((index, seat.steering.pointer?)))
    }

    /// While play stands still, the mouse steers nothing.
    pub fn set_paused(&mut self, is_paused: bool) {
        for seat in &mut self.seats {
            seat.steering.is_paused = is_paused;
        }
    }

    pub fn set_regions(&mut self, regions: &InputRegions) {
        // When the window changes, the pointer keeps its place on the field.
        if let (Some(old), Some(new)) = (self.regions.field, regions.field)
            && old != new
        {
            for pointer in self
                .seats
                .iter_mut()
                .filter_map(|seat| seat.steering.pointer.as_mut())
            {
                *pointer = new.to_pixels(old.to_units(*pointer));
            }
        }
        self.regions.pointer_range = regions.pointer_range;
        self.regions.field = regions.field;
        self.regions.buttons.clone_from(&regions.buttons);
    }

    /// Takes in an event that happened at a time in seconds. A pad may take a seat, or lose one.
    pub fn event(&mut self, event: Event, time: f32, roster: &mut Roster) {
        match event {
            Event::Focus(_) => self.release_all(),
            Event::PadFound(pad) => self.pad_found(pad, roster),
            Event::PadLost(pad) => self.pad_lost(pad, roster),
            _ => match event.pad() {
                Some(pad) => self.pad_event(pad, event, roster),
                None => self.keyboard_event(event, time, roster),
            },
        }
    }

    fn pad_event(&mut self, pad: PadId, event: Event, roster: &mut Roster) {
        if matches!(event, Event::Press { .. }) {
            self.offer_pad(pad, roster);
            if let Some(spare) = roster.seat_with(Source::SparePad)
                && !self.is_in_use(pad)
            {
                self.give_pad(pad, spare, roster);
            }
        }
        if let Some(seat) = roster.seat_of_pad(pad) {
            self.seats[seat].event(event);
        }
    }

    /// Everyone at the keyboard hears every key. The first of them has the mouse and the screen.
    fn keyboard_event(&mut self, event: Event, time: f32, roster: &Roster) {
        let at_keyboard = roster.people().filter(|(_, source)| !source.is_pad());
        for (place, (seat, _)) in at_keyboard.enumerate() {
            self.seats[seat].event(event);
            if place == 0 {
                self.seats[seat].pointer_event(event, time, self.info, &self.regions);
            }
        }
    }

    fn pad_found(&mut self, pad: PadId, roster: &mut Roster) {
        // Two pads of one make cannot be told apart, so if both were lost each claims its seat
        // with a press.
        if self.has_lost_pad.iter().filter(|lost| **lost).count() <= 1 {
            self.offer_pad(pad, roster);
        }
    }

    pub fn pad_lost(&mut self, pad: PadId, roster: &mut Roster) {
        let Some(seat) = roster.seat_of_pad(pad) else {
            return;
        };
        self.seats[seat].event(Event::PadLost(pad));
        if roster.entrants[seat].driver.source() == Some(Source::Pad(pad)) {
            roster.entrants[seat].driver.set_source(Source::NextPad);
            self.has_lost_pad[seat] = true;
        }
    }

    /// Gives a pad to the first seat that waits for one, unless it has a seat.
    fn offer_pad(&mut self, pad: PadId, roster: &mut Roster) {
        // Someone who may use any device keeps the pad that is in their hands.
        let seat_of_anyone = roster.seat_with(Source::Any);
        let is_in_hand = seat_of_anyone.is_some_and(|seat| self.pad_in_use(seat) == Some(pad));
        if !roster.is_party
            && !is_in_hand
            && roster.seat_with(Source::Pad(pad)).is_none()
            && let Some(seat) = roster.seat_with(Source::NextPad)
        {
            self.give_pad(pad, seat, roster);
        }
    }

    fn give_pad(&mut self, pad: PadId, seat: usize, roster: &mut Roster) {
        roster.entrants[seat].driver.set_source(Source::Pad(pad));
        self.seats[seat].last_used = Source::Pad(pad);
        self.has_lost_pad[seat] = false;
    }

    /// Makes up for a time in which no events were passed on.
    pub fn catch_up(&mut self, roster: &mut Roster, devices: &Devices) {
        self.release_all();
        for seat in 0..MAX_SEATS {
            self.seats[seat].steering.place_mouse(devices.mouse);
            if let Some(pad) = self.pad_in_use(seat)
                && !devices.pads.contains(&pad)
            {
                self.pad_lost(pad, roster);
            }
        }
    }

    fn release_all(&mut self) {
        for seat in &mut self.seats {
            seat.release_all();
        }
    }

    /// Forgets what was pressed while play stood still. What is meant to be held stays held.
    pub fn settle(&mut self) {
        for seat in &mut self.seats {
            seat.settle(&self.actions);
        }
    }

    /// Every seat's input for the next tick.
    pub fn next_inputs(&mut self) -> Inputs {
        std::array::from_fn(|seat| {
            let input = self.seats[seat].next_input(self.info, &self.regions);
            self.forced[seat].map_or(input, |action| input.with(action, true))
        })
    }
}

/// Each seat's controls, by the names that they have on its own device.
pub(crate) struct SeatPrompts<'a> {
    pub controls: &'a Controls,
    pub devices: &'a Devices,
}

impl Prompts for SeatPrompts<'_> {
    fn prompt(&self, seat: usize, action: Action) -> Option<&str> {
        let seat = self.controls.seats.get(seat)?;
        if self.devices.is_on_touch_screen() && !seat.last_used.is_pad() {
            return finger_label(seat.click_for(action)?);
        }
        Some(self.devices.label(seat.last_used, seat.prompt(action)?))
    }
}
