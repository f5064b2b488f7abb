//! The Gamepad API, which has no events and is read at each frame.

use std::collections::BTreeMap;
use std::time::Duration;

use afterglow_core::host::{Button, Rumble};
use afterglow_core::json;
use afterglow_shell::input::{Event, PadId, PadModel};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Gamepad, GamepadButton, GamepadMappingType};

use super::dom;
use crate::devices::{PadFilter, Reading};

/// The buttons of a pad that the browser knows, by their numbers.
const STANDARD_BUTTONS: [Button; 16] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LB,
    Button::RB,
    Button::LT,
    Button::RT,
    Button::Select,
    Button::Start,
    Button::LS,
    Button::RS,
    Button::Up,
    Button::Down,
    Button::Left,
    Button::Right,
];

// web-sys has these only among its unstable APIs.
#[wasm_bindgen]
extern "C" {
    type RumblingPad;
    #[wasm_bindgen(method, getter, js_name = vibrationActuator)]
    fn motors(this: &RumblingPad) -> Option<Motors>;

    type Motors;
    #[wasm_bindgen(method, catch, js_name = playEffect)]
    fn play_effect(this: &Motors, kind: &str, effect: &JsValue)
    -> Result<js_sys::Promise, JsValue>;
}

struct Pad {
    name: String,
    filter: PadFilter,
    /// The last readings, since only changes are passed on.
    buttons: Vec<f32>,
    axes: Vec<f32>,
}

#[derive(Default)]
pub(super) struct Pads(BTreeMap<PadId, Pad>);

/// A browser shows a pad only once it has been pressed, and some show none on a page without TLS.
fn connected() -> Vec<Gamepad> {
    let slots = dom::window().navigator().get_gamepads().unwrap_or_default();
    let pads = slots
        .iter()
        .filter(JsValue::is_object)
        .map(Gamepad::unchecked_from_js);
    pads.filter(Gamepad::connected).collect()
}

fn axes_of(gamepad: &Gamepad) -> Vec<f32> {
    let axes = gamepad.axes();
    axes.iter()
        .map(|axis| axis.as_f64().unwrap_or_default() as f32)
        .collect()
}

fn is_mapped(gamepad: &Gamepad) -> bool {
    gamepad.mapping() == GamepadMappingType::Standard
}

/// Chromium's names end in `Vendor: 054c Product: 09cc)`, and the others' start with `054c-09cc-`.
fn model_of(gamepad: &Gamepad) -> PadModel {
    let name = gamepad.id();
    let ids = name.split_once("Vendor: ").map_or(&*name, |(_, ids)| ids);
    let mut numbers = ids
        .split(['-', ' ', ')'])
        .filter_map(|word| u16::from_str_radix(word, 16).ok());
    PadModel {
        vendor: numbers.next().unwrap_or_default(),
        product: numbers.next().unwrap_or_default(),
        is_mapped: is_mapped(gamepad),
    }
}

impl Pads {
    pub fn poll(&mut self, now: Duration, mut emit: impl FnMut(Event)) {
        let gamepads = connected();
        self.0.retain(|number, pad| {
            let is_there = gamepads
                .iter()
                .any(|gamepad| gamepad.index() as PadId == *number && gamepad.id() == pad.name);
            if !is_there {
                emit(Event::PadLost(*number));
            }
            is_there
        });
        for gamepad in gamepads {
            let number = gamepad.index() as PadId;
            let pad = self.0.entry(number).or_insert_with(|| {
                log::info!("pad {number} is {}", gamepad.id());
                emit(Event::PadModel(number, model_of(&gamepad)));
                emit(Event::PadFound(number));
                Pad {
                    name: gamepad.id(),
                    filter: PadFilter::default(),
                    buttons: Vec::new(),
                    axes: axes_of(&gamepad),
                }
            });
            pad.read_buttons(&gamepad, now);
            pad.read_axes(&gamepad, now);
            pad.filter.flush(number, now, &mut emit);
        }
    }

    pub fn rumble(&self, pad: PadId, rumble: Rumble) {
        let gamepad = connected()
            .into_iter()
            .find(|gamepad| gamepad.index() as PadId == pad);
        let Some(motors) =
            gamepad.and_then(|gamepad| gamepad.unchecked_into::<RumblingPad>().motors())
        else {
            return;
        };
        let effect = json!({
            "duration": rumble.milliseconds,
            "weakMagnitude": rumble.strength,
            "strongMagnitude": rumble.strength.powi(2),
        });
        let effect = js_sys::JSON::parse(&effect.to_string()).unwrap_or_default();
        spawn_local(async move {
            dom::settle(motors.play_effect("dual-rumble", &effect))
                .await
                .ok();
        });
    }
}

impl Pad {
    fn read_buttons(&mut self, gamepad: &Gamepad, now: Duration) {
        let buttons = gamepad.buttons();
        self.buttons.resize(buttons.length() as usize, 0.0);
        for (index, button) in buttons.iter().enumerate() {
            let depth = button.unchecked_into::<GamepadButton>().value() as f32;
            if std::mem::replace(&mut self.buttons[index], depth) == depth {
                continue;
            }
            if !is_mapped(gamepad) {
                self.filter
                    .read(Reading::Button(Button::Raw(index as u32), depth), now);
            } else if let Some(button) = STANDARD_BUTTONS.get(index) {
                self.filter.read(Reading::Button(*button, depth), now);
            }
        }
    }

    fn read_axes(&mut self, gamepad: &Gamepad, now: Duration) {
        let before = std::mem::replace(&mut self.axes, axes_of(gamepad));
        for (index, &value) in self.axes.iter().enumerate() {
            if before.get(index) == Some(&value) {
                continue;
            }
            if index < 2 {
                self.filter.read(Reading::Stick(index, value), now);
            } else if !is_mapped(gamepad) {
                // Any axis of an unknown pad may turn out to be its d-pad.
                let ends = [
                    Button::AxisLow(index as u32),
                    Button::AxisHigh(index as u32),
                ];
                self.filter.read(Reading::Axis(ends, value), now);
            }
        }
    }
}
