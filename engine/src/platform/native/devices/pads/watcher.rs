//! The loop of the pads' thread: pads come and go, and what they report becomes events.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use afterglow_core::host::Rumble;
use afterglow_shell::input::{Event, PadId, PadModel};
use gilrs::{EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder, MappingSource, ff};

use super::ignored::IgnoredPads;
use super::rumble;
use super::wiring::{self, Wiring};
use crate::devices::PadFilter;
use crate::platform::native::system;

/// The longest that a rumble waits to be started. The motors themselves move in steps of 50 ms.
const IDLE_WAIT: Duration = Duration::from_millis(25);
/// The same while a press on the d-pad is waiting to count.
const BUSY_WAIT: Duration = Duration::from_millis(4);
/// The same with no pad to rumble. One that is plugged in ends the wait.
const NO_PAD_WAIT: Duration = Duration::from_secs(1);
/// The time from a hot-plug until those that came with it have surely arrived.
const RECOUNT_DELAY: Duration = Duration::from_millis(200);

pub(super) fn open() -> Result<Gilrs, String> {
    // Our own filter takes the place of these, and sees the d-pad in every form.
    GilrsBuilder::new()
        .with_default_filters(false)
        .build()
        .map_err(|error| error.to_string())
}

/// Whether a button is read from an axis, or nothing if the pad lacks it.
fn is_on_axis(pad: &Gamepad, button: gilrs::Button) -> Option<bool> {
    // Only an axis has a dead zone.
    Some(pad.deadzone(pad.button_code(button)?).is_some())
}

pub(super) fn model_of(pad: &Gamepad) -> PadModel {
    let has = |button| pad.button_code(button).is_some();
    let is_known = pad.mapping_source() == MappingSource::SdlMappings
        || (has(gilrs::Button::South) && has(gilrs::Button::Start));
    PadModel {
        vendor: pad.vendor_id().unwrap_or_default(),
        product: pad.product_id().unwrap_or_default(),
        is_mapped: is_known && !wiring::has_broken_dpad(|button| is_on_axis(pad, button)),
    }
}

fn wiring_of(pad: &Gamepad) -> Wiring {
    let guid = format!("{:032x}", u128::from_be_bytes(pad.uuid()));
    let own_mappings = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
    let mapping = wiring::find_mapping(&own_mappings, &guid, system::SDL_PLATFORM);
    Wiring::new(
        mapping,
        |button| is_on_axis(pad, button),
        model_of(pad).is_mapped,
    )
}

fn device_paths(gilrs: &Gilrs) -> BTreeSet<PathBuf> {
    gilrs
        .gamepads()
        .filter_map(|(_, pad)| system::device_path(&pad))
        .collect()
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}

struct Pad {
    /// It stays the same when gilrs is opened again, as gilrs's own number does not.
    number: PadId,
    path: Option<PathBuf>,
    wiring: Wiring,
    filter: PadFilter,
    /// An effect stops when its handle is dropped.
    effect: Option<ff::Effect>,
}

pub(super) struct Watcher<F> {
    gilrs: Gilrs,
    pads: HashMap<GamepadId, Pad>,
    ignored: IgnoredPads,
    recount_at: Option<Instant>,
    emit: F,
}

impl<F: FnMut(Event)> Watcher<F> {
    pub fn new(gilrs: Gilrs, emit: F) -> Self {
        Self {
            gilrs,
            pads: HashMap::new(),
            ignored: IgnoredPads::from_environment(),
            recount_at: None,
            emit,
        }
    }

    /// Runs until the sender of the rumbles is dropped.
    pub fn run(&mut self, rumbles: &Receiver<(PadId, Rumble)>) {
        // Not every system announces the pads that were there at the start.
        self.add_all();
        loop {
            self.read_events();
            if self
                .recount_at
                .take_if(|time| *time <= Instant::now())
                .is_some()
            {
                self.recount();
            }
            loop {
                match rumbles.try_recv() {
                    Ok((number, rumble)) => self.rumble(number, rumble),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => return,
                }
            }
        }
    }

    fn longest_wait(&self) -> Duration {
        if self.pads.values().any(|pad| pad.filter.is_waiting()) {
            BUSY_WAIT
        } else if self.pads.is_empty() && self.recount_at.is_none() {
            NO_PAD_WAIT
        } else {
            IDLE_WAIT
        }
    }

    fn read_events(&mut self) {
        let mut next = self.gilrs.next_event_blocking(Some(self.longest_wait()));
        while let Some(event) = next {
            self.take_event(event);
            next = self.gilrs.next_event();
        }
        let now = since_epoch(SystemTime::now());
        for pad in self.pads.values_mut() {
            pad.filter.flush(pad.number, now, &mut self.emit);
        }
    }

    fn take_event(&mut self, event: gilrs::Event) {
        match event.event {
            EventType::Connected => self.add(event.id),
            EventType::Disconnected => {
                if let Some(pad) = self.pads.remove(&event.id) {
                    (self.emit)(Event::PadLost(pad.number));
                }
            }
            change => {
                if let Some(pad) = self.pads.get_mut(&event.id) {
                    for reading in pad.wiring.readings(change) {
                        pad.filter.read(reading, since_epoch(event.time));
                    }
                }
                return;
            }
        }
        if system::device_path(&self.gilrs.gamepad(event.id)).is_some() {
            self.recount_at = Some(Instant::now() + RECOUNT_DELAY);
        }
    }

    fn add_all(&mut self) {
        let ids: Vec<_> = self.gilrs.gamepads().map(|(id, _)| id).collect();
        for id in ids {
            self.add(id);
        }
    }

    fn add(&mut self, id: GamepadId) {
        let gamepad = self.gilrs.gamepad(id);
        let model = model_of(&gamepad);
        if self.pads.contains_key(&id) || self.ignored.contains(model) {
            return;
        }
        let mut number = 0;
        while self.pads.values().any(|pad| pad.number == number) {
            number += 1;
        }
        log::info!("pad {number} is {} ({model})", gamepad.name());
        let pad = Pad {
            number,
            path: system::device_path(&gamepad),
            wiring: wiring_of(&gamepad),
            filter: PadFilter::default(),
            effect: None,
        };
        self.pads.insert(id, pad);
        (self.emit)(Event::PadModel(number, model));
        (self.emit)(Event::PadFound(number));
    }

    /// On Linux, gilrs hands over only the first of the hot-plugs that arrive together, and keeps
    /// the rest until the next one. So if a fresh look finds other pads, gilrs is opened again.
    fn recount(&mut self) {
        let fresh_look = GilrsBuilder::new()
            .add_included_mappings(false)
            .with_force_feedback(false)
            .build();
        if !fresh_look.is_ok_and(|fresh| device_paths(&fresh) != device_paths(&self.gilrs)) {
            return;
        }
        let Ok(gilrs) = open() else {
            return;
        };
        self.gilrs = gilrs;
        for mut pad in std::mem::take(&mut self.pads).into_values() {
            pad.effect = None;
            let same_pad = self
                .gilrs
                .gamepads()
                .find(|(_, found)| system::device_path(found) == pad.path);
            if let Some((id, _)) = same_pad {
                self.pads.insert(id, pad);
            } else {
                (self.emit)(Event::PadLost(pad.number));
            }
        }
        self.add_all();
        self.recount_at = Some(Instant::now() + RECOUNT_DELAY);
    }

    fn rumble(&mut self, number: PadId, rumble: Rumble) {
        if let Some((id, pad)) = self.pads.iter_mut().find(|(_, pad)| pad.number == number) {
            pad.effect = rumble::start(&mut self.gilrs, *id, rumble);
        }
    }
}
