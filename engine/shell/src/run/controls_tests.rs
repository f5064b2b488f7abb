//! Events in, inputs out.

use afterglow_core::host::{
    Button, Control, InputRegions, Inputs, Run, Space, TickSource, Timeline,
};
use afterglow_core::{Action, Gestures, Info, Input, Random, Rect, Setup, vec2};

use super::controls::Controls;
use crate::input::Phase::{Cancelled, Down, Moved, Up};
use crate::input::{Devices, Event, Phase, Slip, Source};
use crate::roster::{Entrant, Roster};
use crate::store::Settings;
use crate::test_game::GAMES;

const TURN: Action = Action::new(0, "turn", "")
    .keys("Up X")
    .halves("W", "Up")
    .pad("East");
const LEFT: Action = Action::new(1, "left", "")
    .keys("Left")
    .halves("A", "Left")
    .pad("Left")
    .sustained();
const RIGHT: Action = Action::new(2, "right", "")
    .keys("Right")
    .pad("Right")
    .sustained();
const SOFT: Action = Action::new(3, "soft", "")
    .keys("Down MouseRight")
    .sustained();
const HARD: Action = Action::new(4, "hard", "")
    .keys("Space MouseLeft")
    .pad("Up South")
    .guarded();
const ACTIONS: &[Action] = &[TURN, LEFT, RIGHT, SOFT, HARD];
const GESTURES: Gestures = Gestures {
    step: 10.0,
    drag_left: LEFT,
    drag_right: RIGHT,
    drag_down: SOFT,
    swipe_up: HARD,
    tap: TURN,
};
const WITH_GESTURES: Info = Info {
    actions: ACTIONS,
    gestures: Some(GESTURES),
    ..Info::DEFAULT
};
const WITH_POINTER: Info = Info {
    actions: ACTIONS,
    stick: true,
    ..Info::DEFAULT
};

struct Seats {
    controls: Controls,
    roster: Roster,
}

impl Seats {
    fn new(info: &'static Info, sources: &[Source]) -> Self {
        let mut roster = Roster::new(sources.iter().copied().map(Entrant::guest).collect());
        let mut controls = Controls::new(
            info,
            &info.modes[0],
            &mut roster,
            &Settings::default(),
            &Devices::default(),
        );
        controls.set_regions(&InputRegions {
            countdowns: Default::default(),
            focus: None,
            text_field: None,
            pointer_range: None,
            field: Some(Space {
                origin: vec2(0.0, 0.0),
                scale: 2.0,
            }),
            buttons: vec![(Rect::new(900.0, 0.0, 100.0, 100.0), SOFT)],
        });
        Self { controls, roster }
    }

    fn solo() -> Self {
        Self::new(&WITH_GESTURES, &[Source::Any])
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.controls.event(event, 0.0, &mut self.roster);
        }
    }

    fn next(&mut self) -> Inputs {
        self.controls.next_inputs()
    }

    /// What the first seat presses after these events.
    fn after(&mut self, events: impl IntoIterator<Item = Event>) -> String {
        self.send(events);
        presses((0..100).map(|_| self.next()[0]))
    }

    /// Each touch is a time in milliseconds, a finger, a phase and a pixel. A step is 20 pixels.
    fn after_touches(&mut self, touches: &[(u32, u64, Phase, f32, f32)]) -> String {
        for &(time, finger, phase, x, y) in touches {
            let event = Event::Touch {
                finger,
                phase,
                at: vec2(x, y),
            };
            self.controls
                .event(event, time as f32 / 1000.0, &mut self.roster);
        }
        self.after([])
    }
}

/// The presses in some ticks, in the order that a game applies them.
fn presses(inputs: impl IntoIterator<Item = Input>) -> String {
    let mut input = Input::default();
    let mut names = Vec::new();
    for next in inputs {
        input = next.after(input);
        names.extend(
            ACTIONS
                .iter()
                .filter(|action| input.pressed(**action))
                .map(|action| action.name),
        );
    }
    names.join(" ")
}

fn down(key: &'static str) -> Event {
    Event::key(key, true)
}

fn press(pad: usize, button: Button) -> Event {
    Event::switch(Source::Pad(pad), Control::Button(button), true)
}

/// Notes the first seat's input at each tick.
struct InputLog {
    seats: Seats,
    run: Run,
    inputs: Vec<Input>,
}

impl TickSource for InputLog {
    fn run(&self) -> &Run {
        &self.run
    }

    fn play_tick(&mut self) {
        self.inputs.push(self.seats.next()[0]);
    }
}

/// Each tick's input when timed events meet frames at some rate.
fn at_rate(rate: u32, events: &[(f32, Event)]) -> Vec<Input> {
    let setup = Setup {
        seats: vec![Default::default()],
        ..Setup::default()
    };
    let run = Run::new(GAMES[0], &setup).unwrap();
    let mut timeline = Timeline::new(InputLog {
        seats: Seats::solo(),
        run,
        inputs: Vec::new(),
    });
    let mut events = events.iter().peekable();
    for frame in 1..=rate * 30 {
        while let Some((_, event)) = events.next_if(|(time, _)| *time < frame as f32 / rate as f32)
        {
            timeline.source.seats.send([*event]);
        }
        timeline.advance(1.0 / rate as f32, 1.0);
    }
    timeline.source.inputs
}

#[test]
fn the_same_taps_arrive_in_the_same_order_at_any_frame_rate() {
    for seed in 0..20 {
        let mut random = Random::new(seed, 0);
        let mut time = 0.0;
        let mut events = Vec::new();
        let mut typed = Vec::new();
        for _ in 0..300 {
            let which = random.below(5) as usize;
            for is_down in [true, false] {
                // Many are shorter than a tick.
                time += [0.001, 0.003, 0.02, 0.09][random.below(4) as usize];
                events.push((
                    time,
                    Event::key(["Up", "Left", "Right", "Down", "Space"][which], is_down),
                ));
            }
            typed.push(ACTIONS[which].name);
        }
        for rate in [20, 60, 144, 1000] {
            assert_eq!(
                presses(at_rate(rate, &events)),
                typed.join(" "),
                "seed {seed} at {rate}"
            );
        }
    }
}

#[test]
fn a_hold_is_as_long_as_it_was_to_within_a_frame() {
    for rate in [20, 60, 144, 1000] {
        let inputs = at_rate(
            rate,
            &[(0.513, down("Left")), (0.913, Event::key("Left", false))],
        );
        let held = inputs.iter().filter(|input| input.held(LEFT)).count() as u32;
        assert!(
            held.abs_diff(48) <= 120_u32.div_ceil(rate),
            "{held} ticks at {rate}"
        );
    }
}

#[test]
fn a_hard_drop_and_then_a_shift_in_one_frame_keep_their_order() {
    assert_eq!(
        Seats::solo().after([down("Space"), down("Left")]),
        "hard left"
    );
    // The other way round they can share a tick.
    let mut seats = Seats::solo();
    seats.send([down("Left"), down("Space")]);
    assert_eq!(presses([seats.next()[0]]), "left hard");
}

#[test]
fn two_keys_for_one_action_each_press_it() {
    assert_eq!(Seats::solo().after([down("Up"), down("X")]), "turn turn");
}

#[test]
fn nothing_stays_held_after_losing_focus_or_a_pad() {
    for (held, loss) in [
        (down("Left"), Event::Focus(false)),
        (press(0, Button::Left), Event::PadLost(0)),
    ] {
        let mut seats = Seats::solo();
        seats.send([held]);
        assert!(seats.next()[0].held(LEFT));
        seats.send([loss]);
        assert_eq!(seats.next()[0], Input::default());
    }
}

#[test]
fn a_countdown_keeps_a_held_direction_and_no_drop() {
    let mut seats = Seats::solo();
    seats.send([down("Space"), down("Left")]);
    seats.controls.settle();
    assert_eq!(seats.after([]), "left");
}

#[test]
fn a_slip_presses_only_what_is_not_guarded() {
    let slip = |button| Event::Press {
        source: Source::Pad(0),
        control: Control::Button(button),
        slip: Slip::Roll,
    };
    assert_eq!(
        Seats::solo().after([slip(Button::Up), slip(Button::Right)]),
        "right"
    );
    let settled = [Button::Up, Button::Right].map(|button| Event::Settled(0, button));
    assert_eq!(Seats::solo().after(settled), "hard");
}

#[test]
fn two_people_share_a_keyboard() {
    let mut seats = Seats::new(&WITH_GESTURES, &[Source::Wasd, Source::Arrows]);
    seats.send([down("A"), down("Up")]);
    assert_eq!(
        seats.next().map(|input| presses([input])),
        ["left", "turn", "", ""]
    );
}

#[test]
fn a_returning_pad_gets_its_seat_back() {
    use Event::{PadFound, PadLost};
    let mut seats = Seats::new(&WITH_GESTURES, &[Source::NextPad; 3]);
    let mut pads_after = |events: &[Event]| {
        seats.send(events.iter().copied());
        seats
            .roster
            .people()
            .map(|(_, source)| source.pad())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        pads_after(&[0, 1, 2].map(PadFound)),
        [Some(0), Some(1), Some(2)]
    );
    assert_eq!(
        pads_after(&[PadLost(1), PadFound(7)]),
        [Some(0), Some(7), Some(2)]
    );
    assert_eq!(
        pads_after(&[PadLost(0), PadLost(2), PadFound(0), PadFound(2)]),
        [None, Some(7), None]
    );
    assert_eq!(
        pads_after(&[7, 2, 0].map(|pad| press(pad, Button::South))),
        [Some(2), Some(7), Some(0)]
    );
}

#[test]
fn the_last_device_moved_steers() {
    let mut seats = Seats::new(&WITH_POINTER, &[Source::Any]);
    let mut pointer_after = |event| {
        seats.send([event]);
        seats.next()[0].pointer
    };
    assert_eq!(
        pointer_after(Event::Pointer(vec2(100.0, 40.0))),
        Some([50, 20])
    );
    assert_eq!(pointer_after(down("Space")), Some([50, 20]));
    assert_eq!(
        pointer_after(Event::Stick {
            pad: 0,
            tilt: [10, 0]
        }),
        Some([50, 20])
    );
    assert_eq!(pointer_after(down("Left")), None);
}

#[test]
fn a_drag_presses_once_for_each_step() {
    let path = [
        (0, 1, Down, 300.0, 300.0),
        (100, 1, Moved, 365.0, 298.0),
        (200, 1, Moved, 338.0, 301.0),
        (300, 1, Up, 338.0, 342.0),
    ];
    assert_eq!(
        Seats::solo().after_touches(&path),
        "right right right left soft soft"
    );
}

#[test]
fn a_tap_turns_and_a_long_rest_does_not() {
    let tap = [(0, 1, Down, 300.0, 300.0), (90, 1, Up, 303.0, 298.0)];
    assert_eq!(Seats::solo().after_touches(&tap), "turn");
    let rest = [(0, 1, Down, 300.0, 300.0), (900, 1, Up, 300.0, 300.0)];
    assert_eq!(Seats::solo().after_touches(&rest), "");
}

#[test]
fn only_a_quick_swipe_up_drops_and_only_once() {
    let swipe = |milliseconds_a_step: u32| {
        let touch = |step: u32| {
            let phase = if step == 0 { Down } else { Moved };
            (
                step * milliseconds_a_step,
                1,
                phase,
                300.0 + 7.0 * step as f32,
                300.0 - 12.0 * step as f32,
            )
        };
        Seats::solo().after_touches(&(0..12).map(touch).collect::<Vec<_>>())
    };
    assert_eq!(swipe(16), "hard");
    assert!(!swipe(150).contains("hard"));
}

#[test]
fn a_second_finger_taps_and_presses_buttons_but_does_not_drag() {
    let touches = [
        (0, 1, Down, 300.0, 300.0),
        (10, 2, Down, 500.0, 300.0),
        (20, 1, Moved, 321.0, 300.0),
        (60, 2, Up, 500.0, 300.0),
        (70, 3, Down, 500.0, 300.0),
        (80, 3, Up, 400.0, 300.0),
        (90, 4, Down, 950.0, 50.0),
        (99, 1, Moved, 341.0, 300.0),
    ];
    assert_eq!(
        Seats::solo().after_touches(&touches),
        "right turn soft right"
    );
}

#[test]
fn a_cancelled_finger_taps_nothing_and_holds_nothing() {
    let mut seats = Seats::solo();
    let touches = [
        (0, 1, Down, 300.0, 300.0),
        (10, 2, Down, 950.0, 50.0),
        (50, 1, Cancelled, 300.0, 300.0),
        (50, 2, Cancelled, 950.0, 50.0),
    ];
    assert_eq!(seats.after_touches(&touches), "soft");
    assert_eq!(seats.next()[0], Input::default());
}

#[test]
fn without_gestures_fingers_are_the_mouse() {
    let mut seats = Seats::new(&WITH_POINTER, &[Source::Any]);
    let touches = [
        (0, 1, Down, 300.0, 300.0),
        (10, 2, Down, 100.0, 100.0),
        (20, 1, Moved, 400.0, 300.0),
    ];
    assert_eq!(seats.after_touches(&touches), "hard soft");
    assert_eq!(seats.next()[0].pointer, Some([200, 150]));
}
