//! A rumble as one of gilrs's effects.

use afterglow_core::host::Rumble;
use gilrs::{GamepadId, Gilrs, ff};

/// The motors move in steps of this many milliseconds.
const STEP: u32 = 50;

/// The rumble lasts for as long as the handle does, at most.
pub(super) fn start(gilrs: &mut Gilrs, pad: GamepadId, rumble: Rumble) -> Option<ff::Effect> {
    if !gilrs.connected_gamepad(pad)?.is_ff_supported() {
        return None;
    }
    let length = ff::Ticks::from_ms(rumble.milliseconds.max(STEP));
    // gilrs plays two steps past an effect's end, and the delay makes those silent.
    let scheduling = ff::Replay {
        play_for: length,
        with_delay: ff::Ticks::from_ms(2 * STEP),
        ..Default::default()
    };
    let motor = |kind| ff::BaseEffect {
        kind,
        scheduling,
        ..Default::default()
    };
    // A tick is mostly the light motor, and a blow brings in the heavy one.
    let magnitude = |share: f32| (share * f32::from(u16::MAX)) as u16;
    let effect = ff::EffectBuilder::new()
        .add_effect(motor(ff::BaseEffectType::Weak {
            magnitude: magnitude(rumble.strength),
        }))
        .add_effect(motor(ff::BaseEffectType::Strong {
            magnitude: magnitude(rumble.strength.powi(2)),
        }))
        .repeat(ff::Repeat::For(length))
        .gamepads(&[pad])
        .finish(gilrs)
        .ok()?;
    effect.play().ok()?;
    Some(effect)
}
