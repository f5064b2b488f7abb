//! The conformance suite against games that each have one flaw.

use std::sync::atomic::{AtomicU32, Ordering};

use afterglow_core::conformance::check;
use afterglow_core::{
    Action, Bot, Canvas, Color, Game, Info, Input, Outcome, Scene, Setup, SetupError, vec2,
};

const NONE: u8 = 0;
const MISTYPED_KEY: u8 = 1;
const NO_MODES: u8 = 2;
const ENDS_AT_ONCE: u8 = 3;
const NO_EVENTS: u8 = 4;
const BROKEN_BOT: u8 = 5;
const HIDDEN_STATE: u8 = 6;

const PRESS: Action = Action::new(0, "press", "Press").keys("Space").pad("South");
const SOUND: Info = Info {
    id: "counter",
    actions: &[PRESS],
    ..Info::DEFAULT
};

#[derive(Clone, serde::Serialize)]
struct Counter<const FLAW: u8> {
    presses: u32,
}

impl<const FLAW: u8> Game for Counter<FLAW> {
    const INFO: &'static Info = match FLAW {
        MISTYPED_KEY => &Info {
            actions: &[PRESS.keys("Spcae")],
            ..SOUND
        },
        NO_MODES => &Info {
            modes: &[],
            ..SOUND
        },
        _ => &SOUND,
    };
    type Event = u32;
    type View = ();

    fn new(_: &Setup) -> Result<Self, SetupError> {
        Ok(Self { presses: 0 })
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<u32>) {
        if inputs[0].pressed(PRESS) && FLAW != NO_EVENTS {
            static ALL_PRESSES: AtomicU32 = AtomicU32::new(0);
            self.presses += 1;
            if FLAW == HIDDEN_STATE {
                self.presses = ALL_PRESSES.fetch_add(1, Ordering::Relaxed);
            }
            events.push(self.presses);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (FLAW == ENDS_AT_ONCE).then_some(Outcome {
            headline: "OVER",
            winner: None,
            score: None,
        })
    }

    fn draw(&self, _: &(), canvas: &mut Canvas, _: &Scene) {
        canvas.circle(vec2(10.0, 10.0), 5.0, Color::WHITE);
    }

    fn bot(&self, _: usize, _: u8, _: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Idler))
    }
}

struct Idler;

impl<const FLAW: u8> Bot<Counter<FLAW>> for Idler {
    fn input(&mut self, _: &Counter<FLAW>) -> Input {
        assert!(FLAW != BROKEN_BOT, "the bot is broken");
        Input::default()
    }
}

#[test]
fn a_sound_game_passes() {
    check::<Counter<NONE>>();
}

#[test]
#[should_panic(expected = "`Spcae`, which is no key")]
fn a_mistyped_key_is_caught() {
    check::<Counter<MISTYPED_KEY>>();
}

#[test]
#[should_panic(expected = "has no modes")]
fn a_game_without_modes_is_caught() {
    check::<Counter<NO_MODES>>();
}

#[test]
#[should_panic(expected = "its runs ended after")]
fn a_game_that_ends_at_once_is_caught() {
    check::<Counter<ENDS_AT_ONCE>>();
}

#[test]
#[should_panic(expected = "no event ever happened")]
fn a_game_in_which_nothing_happens_is_caught() {
    check::<Counter<NO_EVENTS>>();
}

#[test]
#[should_panic(expected = "the bot is broken")]
fn the_bots_are_played() {
    check::<Counter<BROKEN_BOT>>();
}

#[test]
#[should_panic(expected = "counter standard with seed 0")]
fn state_outside_the_game_is_caught() {
    check::<Counter<HIDDEN_STATE>>();
}
