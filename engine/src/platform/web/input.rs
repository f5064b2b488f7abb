//! The page's keys, mouse and touches as our events. Places are in CSS pixels from the stage's corner.

use afterglow_core::host::Control;
use afterglow_shell::input::{BACKSPACE, Command, Event, Phase};
use glam::{Vec2, vec2};
use wasm_bindgen::JsValue;
use web_sys::{KeyboardEvent, MouseEvent, TouchEvent, WheelEvent};

use super::{dom, text_field};

/// In the order of the numbers that a page knows them by.
const MOUSE_BUTTONS: [&str; 5] = [
    "MouseLeft",
    "MouseMiddle",
    "MouseRight",
    "MouseBack",
    "MouseForward",
];
/// These reload the page, fill the screen and open the browser's tools.
const BROWSERS_KEYS: [&str; 3] = ["F5", "F11", "F12"];
const TOUCH_PHASES: [(&str, Phase); 4] = [
    ("touchstart", Phase::Down),
    ("touchmove", Phase::Moved),
    ("touchend", Phase::Up),
    ("touchcancel", Phase::Cancelled),
];
/// A notch of a wheel scrolls a page by about this much.
const PIXELS_PER_LINE: f64 = 100.0;

/// Passes on whatever a player does, from now on.
pub(super) fn listen(emit: impl Fn(Event) + Clone + 'static) {
    listen_to_keys(emit.clone());
    listen_to_mouse(emit.clone());
    listen_to_fingers(emit.clone());
    listen_to_focus(emit.clone());
    text_field::listen(emit);
}

fn listen_to_keys(emit: impl Fn(Event) + Clone + 'static) {
    for (name, is_down) in [("keydown", true), ("keyup", false)] {
        let emit = emit.clone();
        dom::listen(&dom::window(), name, move |event| {
            translate_key(&event, is_down, &emit)
        });
    }
}

/// A key's name in the settings, from its name in a page.
fn key_named(name: &str) -> Option<&'static str> {
    let short = name
        .trim_start_matches("Key")
        .trim_start_matches("Digit")
        .trim_start_matches("Arrow");
    match Control::key_named(short)? {
        Control::Key(key) => Some(key),
        Control::Button(_) => None,
    }
}

/// The key that has this meaning on a US keyboard, if it is one that types nothing.
fn alias(meaning: &str) -> Option<&'static str> {
    match meaning {
        "Control" | "Shift" | "Alt" => key_named(&format!("{meaning}Left")),
        _ if meaning.chars().count() > 1 => key_named(meaning),
        _ => None,
    }
}

fn translate_key(event: &KeyboardEvent, is_down: bool, emit: &impl Fn(Event)) {
    let key = key_named(&event.code());
    let meaning = event.key();
    let letter = meaning.parse::<char>().ok();
    if !is_down {
        if let Some(key) = key {
            emit(Event::key(key, false));
        }
        return;
    }
    // Windows reports AltGr, which types, as Ctrl and Alt together.
    let is_command = event.meta_key()
        || (event.ctrl_key() && !event.alt_key() && letter.is_some_and(char::is_alphanumeric));
    // The browser itself pastes, with no need to ask the player's leave.
    if is_command
        && let Some(command) = Command::of(&meaning, key.unwrap_or_default(), event.shift_key())
        && command != Command::Paste
    {
        event.prevent_default();
        emit(Event::Command(command));
    }
    if is_command || key.is_some_and(|key| BROWSERS_KEYS.contains(&key)) {
        return;
    }
    event.prevent_default();

    // Auto-shift belongs to the game, so the system's repeats only ever type.
    if !event.repeat()
        && let Some(key) = key
    {
        let legend = letter.and_then(|letter| letter.to_lowercase().next());
        if let Some(letter) = legend
            && !letter.is_whitespace()
            && !event.shift_key()
            && !event.alt_key()
        {
            emit(Event::Legend { key, letter });
        }
        emit(Event::Alias {
            key,
            means: alias(&meaning).unwrap_or(key),
        });
        emit(Event::key(key, true));
    }
    if meaning == "Backspace" || meaning == "Delete" {
        emit(Event::Typed(BACKSPACE));
    } else if let Some(letter) = letter {
        emit(Event::Typed(letter));
    }
}

fn place(x: i32, y: i32) -> Vec2 {
    let stage = dom::stage().get_bounding_client_rect();
    vec2(x as f32 - stage.x() as f32, y as f32 - stage.y() as f32)
}

fn listen_to_mouse(emit: impl Fn(Event) + Clone + 'static) {
    let stage = dom::stage();
    let window = dom::window();
    // A button that is let go outside the window is still told to the window.
    for (target, name, is_down) in [
        (stage.as_ref(), "mousedown", true),
        (window.as_ref(), "mouseup", false),
    ] {
        let emit = emit.clone();
        dom::listen(target, name, move |event: MouseEvent| {
            if let Some(button) = MOUSE_BUTTONS.get(event.button() as usize) {
                emit(Event::Pointer(place(event.client_x(), event.client_y())));
                emit(Event::key(button, is_down));
            }
        });
    }
    dom::listen(&stage, "contextmenu", |event: MouseEvent| {
        event.prevent_default()
    });
    let on_move = emit.clone();
    dom::listen(&window, "mousemove", move |event: MouseEvent| {
        on_move(Event::Pointer(place(event.client_x(), event.client_y())));
    });
    dom::listen(&stage, "wheel", move |event: WheelEvent| {
        // Every browser counts in pixels for a page that does not ask for the unit.
        emit(Event::Wheel((event.delta_y() / PIXELS_PER_LINE) as f32));
    });
}

fn listen_to_fingers(emit: impl Fn(Event) + Clone + 'static) {
    for (name, phase) in TOUCH_PHASES {
        let emit = emit.clone();
        dom::listen(&dom::stage(), name, move |event: TouchEvent| {
            // Otherwise the browser would scroll, zoom, select, or make up a click.
            if event.cancelable() {
                event.prevent_default();
            }
            let touches = event.changed_touches();
            for touch in (0..touches.length()).filter_map(|index| touches.get(index)) {
                emit(Event::Touch {
                    finger: touch.identifier() as u64,
                    phase,
                    at: place(touch.client_x(), touch.client_y()),
                });
            }
        });
    }
}

fn listen_to_focus(emit: impl Fn(Event) + Clone + 'static) {
    for (name, has_focus) in [("focus", true), ("blur", false)] {
        let emit = emit.clone();
        dom::listen(&dom::window(), name, move |_: JsValue| {
            emit(Event::Focus(has_focus))
        });
    }
    // A phone that is locked, or turns to another app, may say only this.
    dom::listen(&dom::document(), "visibilitychange", move |_: JsValue| {
        emit(Event::Focus(!dom::document().hidden()));
    });
}
