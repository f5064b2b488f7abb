//! What each event sounds like. Everything is in A minor.

use afterglow_core::Wave::{Noise, Saw, Sine, Square, Triangle};
use afterglow_core::{Effects, Tone};

use crate::brick::Kind;
use crate::capsule::Capsule;
use crate::event::Event;

const LAUNCH: &[Tone] = &[Tone::new(Saw, 220.0, 160, 0.14).slide(880.0)];
const REBOUND: &[Tone] = &[Tone::new(Triangle, 330.0, 70, 0.24)];
const RETURN: &[Tone] = &[
    Tone::new(Square, 220.0, 90, 0.14),
    Tone::new(Sine, 165.0, 140, 0.36).slide(110.0),
];
const SHATTER: &[Tone] = &[
    Tone::new(Square, 440.0, 130, 0.11),
    Tone::new(Sine, 880.0, 260, 0.18),
    Tone::new(Noise, 7000.0, 110, 0.14).slide(2500.0),
];
const MISS: &[Tone] = &[
    Tone::new(Saw, 330.0, 650, 0.2).slide(55.0),
    Tone::new(Noise, 1500.0, 500, 0.26).slide(100.0),
];
const VICTORY: &[Tone] = &[
    Tone::new(Saw, 440.0, 180, 0.11).after(150),
    Tone::new(Saw, 523.0, 180, 0.11).after(270),
    Tone::new(Saw, 659.0, 180, 0.11).after(390),
    Tone::new(Saw, 880.0, 900, 0.13).after(510),
    Tone::new(Triangle, 554.0, 900, 0.2).after(510),
];

const CLANG: &[Tone] = &[
    Tone::new(Triangle, 1319.0, 70, 0.1),
    Tone::new(Square, 147.0, 50, 0.07),
];
const CRACK: &[Tone] = &[
    Tone::new(Square, 330.0, 70, 0.1),
    Tone::new(Noise, 4000.0, 60, 0.13),
];
const BLAST: &[Tone] = &[
    Tone::new(Noise, 1800.0, 380, 0.24).slide(90.0),
    Tone::new(Sine, 110.0, 300, 0.32).slide(38.0),
];
const MEND: &[Tone] = &[Tone::new(Sine, 440.0, 140, 0.05).slide(660.0)];
const ZAP: &[Tone] = &[Tone::new(Saw, 1760.0, 120, 0.08).slide(330.0)];
const FIZZ: &[Tone] = &[Tone::new(Saw, 110.0, 180, 0.14).slide(440.0)];
const SLIP: &[Tone] = &[Tone::new(Triangle, 330.0, 160, 0.12).slide(110.0)];
const GIFT: &[Tone] = &[
    Tone::new(Square, 659.0, 90, 0.08),
    Tone::new(Square, 880.0, 90, 0.08).after(60),
    Tone::new(Triangle, 1319.0, 280, 0.18).after(120),
];
const TRAP: &[Tone] = &[
    Tone::new(Saw, 233.0, 160, 0.14),
    Tone::new(Saw, 165.0, 340, 0.16).slide(139.0).after(130),
];
const LIFE: &[Tone] = &[
    Tone::new(Triangle, 880.0, 120, 0.18),
    Tone::new(Triangle, 1047.0, 120, 0.18).after(90),
    Tone::new(Triangle, 1319.0, 120, 0.18).after(180),
    Tone::new(Triangle, 1760.0, 500, 0.2).after(270),
];
const RISE: &[Tone] = &[
    Tone::new(Noise, 300.0, 600, 0.12).slide(6000.0),
    Tone::new(Sine, 220.0, 500, 0.16).slide(440.0),
];
const THUD: &[Tone] = &[
    Tone::new(Square, 165.0, 120, 0.12).slide(110.0),
    Tone::new(Noise, 2500.0, 90, 0.14).slide(600.0),
];
const GROWL: &[Tone] = &[Tone::new(Saw, 440.0, 260, 0.11).slide(82.0)];

/// The minor pentatonic scale, which a streak of bricks climbs.
const SCALE: [f32; 10] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0, 19.0, 22.0];

pub fn play(event: &Event, streak: usize, pan: f32, effects: &mut Effects) {
    let sound = match event {
        Event::Launched(_) => LAUNCH,
        Event::Rebounded(_) => REBOUND,
        Event::Shielded(_) | Event::Recalled(_) => FIZZ,
        Event::Returned(..) => RETURN,
        Event::Clanged(..) => CLANG,
        Event::Cracked(_) => CRACK,
        Event::Broke(_, brick, _) if brick.kind == Kind::Explosive => BLAST,
        Event::Broke(..) => {
            return effects.play_at(SHATTER, pan, SCALE[streak.clamp(1, SCALE.len()) - 1]);
        }
        Event::Mended(_) => MEND,
        Event::Struck(_) | Event::Fired(_) => ZAP,
        Event::Caught(_, Capsule::Life) | Event::EarnedLife => LIFE,
        Event::Caught(_, capsule) if capsule.is_trap() => TRAP,
        Event::Caught(..) => GIFT,
        Event::Missed { was_last: true, .. } => MISS,
        Event::Missed {
            was_last: false, ..
        } => SLIP,
        Event::Cleared => VICTORY,
        Event::NewLevel => RISE,
        Event::Upgraded(_) => LIFE,
        Event::Blasted(_) => BLAST,
        Event::Arced(..) => FIZZ,
        Event::BossHit(..) => THUD,
        Event::BossHealed => MEND,
        Event::BossFired => GROWL,
        Event::Stunned(_) => TRAP,
    };
    effects.play_at(sound, pan, 0.0);
}
