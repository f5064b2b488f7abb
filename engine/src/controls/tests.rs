//! Devices in, inputs out, with no window.

use std::time::Duration;

use afterglow_core::host::{InputRegions, Space};
use afterglow_core::{Action, Gestures, Info, Input, Random, Rect, vec2};

use super::{Controller, Controls, Player};
use crate::clock::Ticker;
use crate::devices::{Button, Control, Device, Devices, Event, PadFilter, Phase, Reading};
use crate::store::Settings;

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

fn controls(info: &'static Info, controllers: &[Controller]) -> Controls {
    let players = controllers.iter().copied().map(Player::guest).collect();
    let mut controls = Controls::new(
        info,
        &info.modes[0],
        players,
        &Settings::default(),
        &Devices::default(),
    );
    let field = Some(Space {
        origin: vec2(0.0, 0.0),
        scale: 2.0,
    });
    controls.set_marks(&InputRegions {
        focus: None,
        field,
        buttons: vec![(Rect::new(900.0, 0.0, 100.0, 100.0), SOFT)],
    });
    controls
}

fn solo() -> Controls {
    controls(&WITH_GESTURES, &[Controller::Any])
}

/// The presses in some ticks, in the order that a game applies them.
fn presses(inputs: impl IntoIterator<Item = Input>) -> String {
    let mut previous = Input::default();
    let pressed = inputs.into_iter().flat_map(|input| {
        previous = input.after(previous);
        ACTIONS
            .iter()
            .filter(move |action| previous.pressed(**action))
            .map(|action| action.name)
    });
    pressed.collect::<Vec<_>>().join(" ")
}

fn after(controls: &mut Controls, events: impl IntoIterator<Item = Event>) -> String {
    events
        .into_iter()
        .for_each(|event| controls.event(event, 0.0));
    presses((0..100).map(|_| controls.next()[0]))
}

fn tap(key: &'static str) -> [Event; 2] {
    [true, false].map(|down| Event::key(key, down))
}

fn press(pad: usize, button: Button) -> Event {
    Event::Press {
        device: Device::Pad(pad),
        control: Control::Button(button),
        slip: false,
    }
}

/// Each tick's input when timed events meet frames at some rate.
fn at_rate(rate: u32, events: &[(f32, Event)]) -> Vec<Input> {
    let (mut controls, mut ticker, mut inputs) = (solo(), Ticker::default(), Vec::new());
    let mut events = events.iter().peekable();
    for frame in 1..=rate * 30 {
        while let Some((time, event)) =
            events.next_if(|(time, _)| *time < frame as f32 / rate as f32)
        {
            controls.event(*event, *time);
        }
        inputs.extend((0..ticker.advance(1.0 / rate as f32, 1.0)).map(|_| controls.next()[0]));
    }
    inputs
}

#[test]
fn the_same_taps_arrive_in_the_same_order_at_any_frame_rate() {
    for seed in 0..20 {
        let (mut random, mut time, mut events, mut typed) =
            (Random::new(seed, 0), 0.0, Vec::new(), Vec::new());
        for _ in 0..300 {
            let which = random.below(5) as usize;
            for event in tap(["Up", "Left", "Right", "Down", "Space"][which]) {
                // Many are shorter than a tick.
                time += [0.001, 0.003, 0.02, 0.09][random.below(4) as usize];
                events.push((time, event));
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
            &[
                (0.513, Event::key("Left", true)),
                (0.913, Event::key("Left", false)),
            ],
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
        after(
            &mut solo(),
            [Event::key("Space", true), Event::key("Left", true)]
        ),
        "hard left"
    );
    // The other way round they can share a tick.
    let mut controls = solo();
    ["Left", "Space"]
        .into_iter()
        .for_each(|key| controls.event(Event::key(key, true), 0.0));
    assert_eq!(presses([controls.next()[0]]), "left hard");
}

#[test]
fn two_keys_for_one_action_each_press_it() {
    assert_eq!(
        after(&mut solo(), [Event::key("Up", true), Event::key("X", true)]),
        "turn turn"
    );
}

#[test]
fn nothing_stays_held_after_losing_focus_or_a_pad() {
    for (held, loss) in [
        (Event::key("Left", true), Event::Focus(false)),
        (press(0, Button::Left), Event::PadLost(0)),
    ] {
        let mut controls = solo();
        controls.event(held, 0.0);
        assert!(controls.next()[0].held(LEFT));
        controls.event(loss, 0.0);
        assert_eq!(controls.next()[0], Input::default());
    }
}

#[test]
fn a_countdown_keeps_a_held_direction_and_no_drop() {
    let mut controls = solo();
    ["Space", "Left"]
        .into_iter()
        .for_each(|key| controls.event(Event::key(key, true), 0.0));
    controls.settle();
    assert_eq!(after(&mut controls, []), "left");
}

/// What a pad's buttons, each going down or up at a time in milliseconds, come to.
fn through_a_pad(changes: &[(u64, Button, f32)]) -> String {
    let (mut filter, mut events) = (PadFilter::default(), Vec::new());
    for together in changes.chunk_by(|a, b| a.0 == b.0) {
        together.iter().for_each(|&(time, button, depth)| {
            filter.read(Reading::Button(button, depth), Duration::from_millis(time))
        });
        filter.flush(0, |event| events.push(event));
    }
    after(&mut solo(), events)
}

#[test]
fn a_pad_button_that_bounces_drops_once() {
    for button in [Button::South, Button::Up] {
        let edges = |times: [u64; 4]| {
            through_a_pad(&[0, 1, 2, 3].map(|edge| (times[edge], button, [1.0, 0.0][edge % 2])))
        };
        assert_eq!(edges([0, 4, 9, 90]), "hard");
        assert_eq!(edges([0, 90, 119, 124]), "hard");
        assert_eq!(edges([0, 40, 80, 120]), "hard hard");
    }
}

#[test]
fn rolling_across_the_dpad_never_drops() {
    use Button::{Left, Right, Up};
    let over_the_top = [
        (0, Left, 1.0),
        (100, Up, 1.0),
        (150, Left, 0.0),
        (200, Right, 1.0),
        (250, Up, 0.0),
    ];
    assert_eq!(through_a_pad(&over_the_top), "left right");
    assert_eq!(
        through_a_pad(&[(0, Left, 1.0), (100, Left, 0.0), (115, Up, 1.0)]),
        "left"
    );
    assert_eq!(through_a_pad(&[(0, Up, 1.0), (0, Right, 1.0)]), "right");
    assert_eq!(
        through_a_pad(&[(0, Left, 1.0), (60, Left, 0.0), (110, Up, 1.0)]),
        "left hard"
    );
}

#[test]
fn two_people_share_a_keyboard() {
    let mut controls = controls(&WITH_GESTURES, &[Controller::Wasd, Controller::Arrows]);
    ["A", "Up"]
        .into_iter()
        .for_each(|key| controls.event(Event::key(key, true), 0.0));
    assert_eq!(
        controls.next().map(|input| presses([input])),
        ["left", "turn", "", ""]
    );
}

#[test]
fn a_returning_pad_gets_its_seat_back() {
    let mut controls = controls(&WITH_GESTURES, &[Controller::Pad; 3]);
    let mut seats_after = |events: &[Event]| {
        events.iter().for_each(|event| controls.event(*event, 0.0));
        controls
            .players()
            .map(|player| player.pad)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        seats_after(&[0, 1, 2].map(Event::PadFound)),
        [Some(0), Some(1), Some(2)]
    );
    assert_eq!(
        seats_after(&[Event::PadLost(1), Event::PadFound(7)]),
        [Some(0), Some(7), Some(2)]
    );
    assert_eq!(
        seats_after(&[
            Event::PadLost(0),
            Event::PadLost(2),
            Event::PadFound(0),
            Event::PadFound(2)
        ]),
        [None, Some(7), None]
    );
    assert_eq!(
        seats_after(&[7, 2, 0].map(|pad| press(pad, Button::South))),
        [Some(2), Some(7), Some(0)]
    );
}

#[test]
fn the_last_device_moved_steers() {
    let mut controls = controls(&WITH_POINTER, &[Controller::Any]);
    let mut pointer_after = |event| {
        controls.event(event, 0.0);
        controls.next()[0].pointer
    };
    assert_eq!(
        pointer_after(Event::Pointer(vec2(100.0, 40.0))),
        Some([50, 20])
    );
    assert_eq!(pointer_after(Event::key("Space", true)), Some([50, 20]));
    assert_eq!(
        pointer_after(Event::Stick {
            pad: 0,
            tilt: [10, 0]
        }),
        Some([50, 20])
    );
    assert_eq!(pointer_after(Event::key("Left", true)), None);
}

/// Each touch is a time in milliseconds, a finger, a phase and a pixel. A step is 20 pixels.
fn touched(controls: &mut Controls, touches: &[(u32, u64, Phase, f32, f32)]) -> String {
    for &(time, finger, phase, x, y) in touches {
        controls.event(
            Event::Touch {
                finger,
                phase,
                at: vec2(x, y),
            },
            time as f32 / 1000.0,
        );
    }
    after(controls, [])
}

use Phase::{Cancelled, Down, Moved, Up};

#[test]
fn a_drag_presses_once_for_each_step() {
    let path = [
        (0, 1, Down, 300.0, 300.0),
        (100, 1, Moved, 365.0, 298.0),
        (200, 1, Moved, 338.0, 301.0),
        (300, 1, Up, 338.0, 342.0),
    ];
    assert_eq!(
        touched(&mut solo(), &path),
        "right right right left soft soft"
    );
}

#[test]
fn a_tap_turns_and_a_long_rest_does_not() {
    assert_eq!(
        touched(
            &mut solo(),
            &[(0, 1, Down, 300.0, 300.0), (90, 1, Up, 303.0, 298.0)]
        ),
        "turn"
    );
    assert_eq!(
        touched(
            &mut solo(),
            &[(0, 1, Down, 300.0, 300.0), (900, 1, Up, 300.0, 300.0)]
        ),
        ""
    );
}

#[test]
fn only_a_quick_swipe_up_drops_and_only_once() {
    let rising = |pace: u32| {
        (0..12).map(move |n| {
            (
                n * pace,
                1,
                if n == 0 { Down } else { Moved },
                300.0 + 7.0 * n as f32,
                300.0 - 12.0 * n as f32,
            )
        })
    };
    assert_eq!(
        touched(&mut solo(), &rising(16).collect::<Vec<_>>()),
        "hard"
    );
    assert!(!touched(&mut solo(), &rising(150).collect::<Vec<_>>()).contains("hard"));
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
    assert_eq!(touched(&mut solo(), &touches), "right turn soft right");
}

#[test]
fn a_cancelled_finger_taps_nothing_and_holds_nothing() {
    let mut controls = solo();
    let touches = [
        (0, 1, Down, 300.0, 300.0),
        (10, 2, Down, 950.0, 50.0),
        (50, 1, Cancelled, 300.0, 300.0),
        (50, 2, Cancelled, 950.0, 50.0),
    ];
    assert_eq!(touched(&mut controls, &touches), "soft");
    assert_eq!(controls.next()[0], Input::default());
}

#[test]
fn without_gestures_fingers_are_the_mouse() {
    let mut controls = controls(&WITH_POINTER, &[Controller::Any]);
    let touches = [
        (0, 1, Down, 300.0, 300.0),
        (10, 2, Down, 100.0, 100.0),
        (20, 1, Moved, 400.0, 300.0),
    ];
    assert_eq!(touched(&mut controls, &touches), "hard soft");
    assert_eq!(controls.next()[0].pointer, Some([200, 150]));
}
