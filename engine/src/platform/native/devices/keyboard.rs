//! winit's keys, mouse and touches as our events.

use afterglow_shell::input::{Command, Event, Phase};
use glam::vec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::platform::scancode::PhysicalKeyExtScancode;

use crate::platform::native::system;

macro_rules! keys {
    ($($code:ident)*) => { &[$((KeyCode::$code, stringify!($code))),*] };
}

const KEYS: &[(KeyCode, &str)] = keys! {
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
    KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Tab Backspace CapsLock
    Comma Period Slash Backslash Semicolon Quote Backquote BracketLeft BracketRight Minus Equal
    IntlBackslash IntlRo IntlYen ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
    Insert Delete Home End PageUp PageDown ContextMenu F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
};

/// A touchpad scrolls in pixels.
const PIXELS_PER_LINE: f32 = 40.0;
const MOUSE: [(MouseButton, &str); 5] = [
    (MouseButton::Left, "MouseLeft"),
    (MouseButton::Right, "MouseRight"),
    (MouseButton::Middle, "MouseMiddle"),
    (MouseButton::Back, "MouseBack"),
    (MouseButton::Forward, "MouseForward"),
];

/// A key's name in the settings.
fn short_name(name: &str) -> &str {
    name.trim_start_matches("Key")
        .trim_start_matches("Digit")
        .trim_start_matches("Arrow")
}

/// Passes on whatever a window's event means to a player.
pub(crate) fn translate(
    event: &WindowEvent,
    modifiers: ModifiersState,
    mut emit: impl FnMut(Event),
) {
    match *event {
        // Only some systems invent key events at a change of focus, and losing it releases all anyway.
        WindowEvent::KeyboardInput {
            ref event,
            is_synthetic: false,
            ..
        } => translate_key(event, modifiers, emit),
        WindowEvent::MouseInput { state, button, .. } => {
            if let Some((_, name)) = MOUSE.iter().find(|(known, _)| *known == button) {
                emit(Event::key(name, state.is_pressed()));
            }
        }
        WindowEvent::CursorMoved { position, .. } => {
            emit(Event::Pointer(vec2(position.x as f32, position.y as f32)))
        }
        WindowEvent::MouseWheel {
            delta: MouseScrollDelta::LineDelta(_, lines),
            ..
        } => emit(Event::Wheel(-lines)),
        WindowEvent::MouseWheel {
            delta: MouseScrollDelta::PixelDelta(by),
            ..
        } => emit(Event::Wheel(-by.y as f32 / PIXELS_PER_LINE)),
        WindowEvent::Touch(touch) => {
            let phase = match touch.phase {
                TouchPhase::Started => Phase::Down,
                TouchPhase::Moved => Phase::Moved,
                TouchPhase::Ended => Phase::Up,
                TouchPhase::Cancelled => Phase::Cancelled,
            };
            emit(Event::Touch {
                finger: touch.id,
                phase,
                at: vec2(touch.location.x as f32, touch.location.y as f32),
            });
        }
        WindowEvent::Focused(focused) => emit(Event::Focus(focused)),
        _ => {}
    }
}

/// The key that has this meaning on a US keyboard, if it is one that types nothing.
fn alias(meaning: &Key) -> Option<&'static str> {
    let Key::Named(named) = meaning else {
        return None;
    };
    let name = match named {
        NamedKey::Control => "ControlLeft".into(),
        NamedKey::Shift => "ShiftLeft".into(),
        NamedKey::Alt => "AltLeft".into(),
        _ => format!("{named:?}"),
    };
    let (_, known) = KEYS.iter().find(|(_, known)| *known == name)?;
    Some(short_name(known))
}

/// Tells what is printed on every key, on a system that says so before a key is pressed.
pub(crate) fn read_legends(mut emit: impl FnMut(Event)) {
    let Some(letter_on) = system::keyboard_layout() else {
        return;
    };
    use KeyCode::{KeyE, KeyQ, KeyR, KeyT, KeyW, KeyY};
    let letter_of = |code| PhysicalKey::Code(code).to_scancode().and_then(&letter_on);
    let top_row = String::from_iter(
        [KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY]
            .into_iter()
            .filter_map(letter_of),
    );
    log::info!("the letters of the keyboard are {top_row}");
    for (code, name) in KEYS {
        if let Some(letter) = letter_of(*code).filter(|letter| is_printed(*letter)) {
            emit(Event::Legend {
                key: short_name(name),
                letter,
            });
        }
    }
}

fn is_printed(letter: char) -> bool {
    !letter.is_whitespace() && !letter.is_control()
}

fn translate_key(event: &KeyEvent, modifiers: ModifiersState, mut emit: impl FnMut(Event)) {
    let known = KEYS
        .iter()
        .find(|(code, _)| PhysicalKey::Code(*code) == event.physical_key);
    // Auto-shift belongs to the game, so the system's repeats only ever type.
    if !event.repeat
        && let Some((_, name)) = known
    {
        let key = short_name(name);
        let legend = event
            .key_without_modifiers()
            .to_text()
            .and_then(|text| text.parse::<char>().ok());
        if let Some(letter) = legend.filter(|letter| is_printed(*letter)) {
            emit(Event::Legend { key, letter });
        }
        if event.state.is_pressed() {
            emit(Event::Alias {
                key,
                means: alias(&event.logical_key).unwrap_or(key),
            });
        }
        emit(Event::key(key, event.state.is_pressed()));
    }
    if !event.state.is_pressed() {
        return;
    }
    // Windows reports AltGr, which types, as Ctrl and Alt together.
    if modifiers.super_key() || (modifiers.control_key() && !modifiers.alt_key()) {
        let typed = event.key_without_modifiers();
        let name = known.map_or("", |(_, name)| short_name(name));
        if let Some(command) = Command::of(
            typed.to_text().unwrap_or_default(),
            name,
            modifiers.shift_key(),
        ) {
            emit(Event::Command(command));
        }
        return;
    }
    for letter in event.text.as_deref().unwrap_or_default().chars() {
        emit(Event::Typed(letter));
    }
}
