//! gilrs, on a thread of its own so that no hot-plug waits for a frame and a pad can wake the window.

mod filter;

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::time::{Duration, UNIX_EPOCH};

use afterglow_core::host::Rumble;
use gilrs::{Axis, EventType, Gilrs, GilrsBuilder, ff};

use afterglow_core::host::Button;
use afterglow_shell::input::Event;
use filter::{PadFilter, Reading};

/// The longest that a rumble waits to be started. The motors themselves move in steps of 50 ms.
const RUMBLE_WAIT: Duration = Duration::from_millis(25);

pub(crate) struct Pads {
    rumbles: SyncSender<(usize, Rumble)>,
}

impl Pads {
    /// Starts passing on the events of every pad. Where the system has no pad support there are none.
    pub fn watch(emit: impl FnMut(Event) + Send + 'static) -> Self {
        let (rumbles, requests) = mpsc::sync_channel(16);
        std::thread::spawn(move || match open() {
            Ok(gilrs) => watch(gilrs, &requests, emit),
            Err(cause) => log::warn!("playing without pads: {cause}"),
        });
        Self { rumbles }
    }

    pub fn rumble(&self, pad: usize, rumble: Rumble) {
        self.rumbles.try_send((pad, rumble)).ok();
    }
}

fn open() -> Result<Gilrs, String> {
    // Our own filter takes the place of these, and sees the d-pad in either form.
    GilrsBuilder::new()
        .with_default_filters(false)
        .build()
        .map_err(|error| error.to_string())
}

pub(crate) fn pad_names() -> Result<Vec<String>, String> {
    Ok(open()?
        .gamepads()
        .map(|(_, pad)| pad.name().into())
        .collect())
}

fn watch(mut gilrs: Gilrs, rumbles: &Receiver<(usize, Rumble)>, mut emit: impl FnMut(Event)) {
    let mut filters = HashMap::<usize, PadFilter>::new();
    // An effect stops when its handle is dropped.
    let mut effects = HashMap::new();
    // Not every system announces the pads that were there at the start.
    for (id, _) in gilrs.gamepads() {
        emit(Event::PadFound(id.into()));
    }
    loop {
        let mut next = gilrs.next_event_blocking(Some(RUMBLE_WAIT));
        while let Some(event) = next {
            let pad = event.id.into();
            match event.event {
                EventType::Connected => emit(Event::PadFound(pad)),
                EventType::Disconnected => {
                    filters.remove(&pad);
                    emit(Event::PadLost(pad));
                }
                other => {
                    let time = event.time.duration_since(UNIX_EPOCH).unwrap_or_default();
                    if let Some(reading) = reading(other) {
                        filters.entry(pad).or_default().read(reading, time);
                    }
                }
            }
            next = gilrs.next_event();
        }
        for (pad, filter) in &mut filters {
            filter.flush(*pad, &mut emit);
        }
        loop {
            match rumbles.try_recv() {
                Ok((pad, rumble)) => {
                    effects.insert(pad, start_rumble(&mut gilrs, pad, rumble));
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return,
            }
        }
    }
}

fn reading(event: EventType) -> Option<Reading> {
    Some(match event {
        EventType::ButtonChanged(known, depth, code) => {
            Reading::Button(button(known).unwrap_or(Button::Raw(code.into_u32())), depth)
        }
        EventType::AxisChanged(Axis::LeftStickX, value, _) => Reading::Stick(0, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => Reading::Stick(1, -value),
        EventType::AxisChanged(Axis::DPadX, value, _) => {
            Reading::Axis([Button::Left, Button::Right], value)
        }
        EventType::AxisChanged(Axis::DPadY, value, _) => {
            Reading::Axis([Button::Down, Button::Up], value)
        }
        EventType::AxisChanged(Axis::LeftZ, value, _) => Reading::Button(Button::LT, value),
        EventType::AxisChanged(Axis::RightZ, value, _) => Reading::Button(Button::RT, value),
        _ => return None,
    })
}

fn button(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Known;
    Some(match button {
        Known::South => Button::South,
        Known::East => Button::East,
        Known::West => Button::West,
        Known::North => Button::North,
        Known::DPadLeft => Button::Left,
        Known::DPadRight => Button::Right,
        Known::DPadUp => Button::Up,
        Known::DPadDown => Button::Down,
        Known::LeftTrigger => Button::LB,
        Known::RightTrigger => Button::RB,
        Known::LeftTrigger2 => Button::LT,
        Known::RightTrigger2 => Button::RT,
        Known::LeftThumb => Button::LS,
        Known::RightThumb => Button::RS,
        Known::Select => Button::Select,
        Known::Start => Button::Start,
        _ => return None,
    })
}

fn start_rumble(gilrs: &mut Gilrs, pad: usize, rumble: Rumble) -> Option<ff::Effect> {
    let (id, _) = gilrs
        .gamepads()
        .find(|(id, found)| usize::from(*id) == pad && found.is_ff_supported())?;
    let length = ff::Ticks::from_ms(rumble.milliseconds.max(50));
    let motor = |kind| ff::BaseEffect {
        kind,
        scheduling: ff::Replay {
            play_for: length,
            ..Default::default()
        },
        ..Default::default()
    };
    // A tick is mostly the light motor, and a blow brings in the heavy one.
    let magnitude = |share: f32| (share * f32::from(u16::MAX)) as u16;
    let mut builder = ff::EffectBuilder::new();
    builder.add_effect(motor(ff::BaseEffectType::Weak {
        magnitude: magnitude(rumble.strength),
    }));
    builder.add_effect(motor(ff::BaseEffectType::Strong {
        magnitude: magnitude(rumble.strength.powi(2)),
    }));
    let effect = builder
        .repeat(ff::Repeat::For(length))
        .gamepads(&[id])
        .finish(gilrs)
        .ok()?;
    effect.play().ok()?;
    Some(effect)
}
