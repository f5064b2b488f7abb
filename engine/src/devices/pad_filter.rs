//! One pad's raw readings as clean presses: dead zones, hysteresis, and marks on bounces and rolls.

use std::time::Duration;

use afterglow_core::host::{Button, Control};
use afterglow_shell::input::{Event, PadId, Slip, Source};

use super::dead_zone::StickAxis;

/// A press this soon after the same button, or another of the d-pad, changed is a slip.
const SLIP_TIME: Duration = Duration::from_millis(30);
/// A thumb that rolls across the d-pad changes its directions more often than this.
const SETTLING_TIME: Duration = Duration::from_millis(90);
/// A thumb that only brushes a direction on its way off the d-pad does so for less than this.
const SHORTEST_TAP: Duration = Duration::from_millis(45);

// An axis presses past the first and lets go under the second, so that it cannot chatter.
const PRESS_DEPTH: f32 = 0.55;
const RELEASE_DEPTH: f32 = 0.35;

/// The buttons that each axis of the stick stands for, the negative one first.
const STICK_ENDS: [[Button; 2]; 2] = [
    [Button::StickLeft, Button::StickRight],
    [Button::StickUp, Button::StickDown],
];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Reading {
    /// How far a button or trigger is down, from 0 to 1.
    Button(Button, f32),
    /// One axis of the left stick, with 0 to the right and 1 downward.
    Stick(usize, f32),
    /// An axis that stands for two buttons, the negative one first.
    Axis([Button; 2], f32),
}

#[derive(Debug)]
struct ButtonState {
    button: Button,
    is_down: bool,
    since: Duration,
    /// Whether it was pressed in a roll, and has not yet proved to be meant.
    is_in_doubt: bool,
}

#[derive(Debug)]
enum Change {
    Press(Button, Slip),
    /// It was down for this long.
    Release(Button, Duration),
}

#[derive(Debug, Default)]
pub(crate) struct PadFilter {
    stick: [StickAxis; 2],
    /// The tilt that was last passed on.
    tilt: [i8; 2],
    /// Each button that has been used.
    buttons: Vec<ButtonState>,
    changes: Vec<Change>,
    last_dpad_change: Duration,
}

impl PadFilter {
    /// Takes in a reading, with the time that the driver gives it.
    pub fn read(&mut self, reading: Reading, time: Duration) {
        match reading {
            Reading::Button(button, depth) => self.set_button(button, depth, time),
            Reading::Axis(ends, value) => self.set_axis(ends, value, time),
            Reading::Stick(axis, value) => self.set_stick(axis, value, time),
        }
    }

    /// Whether a press may come to count with no further reading.
    #[allow(dead_code, reason = "a page reads its pads at each frame anyway")]
    pub fn is_waiting(&self) -> bool {
        self.buttons
            .iter()
            .any(|state| state.is_down && state.is_in_doubt)
    }

    fn is_down(&self, button: Button) -> bool {
        self.buttons
            .iter()
            .any(|state| state.button == button && state.is_down)
    }

    fn set_button(&mut self, button: Button, depth: f32, time: Duration) {
        let was_down = self.is_down(button);
        let threshold = if was_down { RELEASE_DEPTH } else { PRESS_DEPTH };
        let is_down = depth > threshold;
        if is_down == was_down {
            return;
        }
        let index = self.buttons.iter().position(|state| state.button == button);
        let before = index.map(|index| self.buttons.remove(index));
        let lasted = before
            .as_ref()
            .map_or(Duration::MAX, |state| time.abs_diff(state.since));
        let mut is_in_doubt = before.is_some_and(|state| state.is_in_doubt);
        if !is_down {
            self.changes.push(Change::Release(button, lasted));
        } else if lasted <= SLIP_TIME {
            self.changes.push(Change::Press(button, Slip::Bounce));
        } else {
            is_in_doubt =
                button.is_direction() && time.abs_diff(self.last_dpad_change) <= SLIP_TIME;
            let slip = if is_in_doubt { Slip::Roll } else { Slip::None };
            self.changes.push(Change::Press(button, slip));
        }
        self.buttons.push(ButtonState {
            button,
            is_down,
            since: time,
            is_in_doubt,
        });
        if button.is_direction() {
            self.last_dpad_change = time;
            self.mark_diagonals();
        }
    }

    fn set_axis(&mut self, [negative, positive]: [Button; 2], value: f32, time: Duration) {
        let [leaving, entering] = if value < 0.0 {
            [positive, negative]
        } else {
            [negative, positive]
        };
        self.set_button(leaving, 0.0, time);
        self.set_button(entering, value.abs(), time);
    }

    /// Only the stronger axis may press, so that a sideways flick that sags is never a Down.
    fn set_stick(&mut self, moved_axis: usize, value: f32, time: Duration) {
        self.stick[moved_axis].read(value, time);
        let stick = self.stick.each_ref().map(|axis| axis.value);
        for (axis, ends) in STICK_ENDS.into_iter().enumerate() {
            let is_stronger = stick[axis].abs() >= stick[1 - axis].abs();
            let is_pressed = ends.iter().any(|end| self.is_down(*end));
            let value = if is_stronger || is_pressed {
                stick[axis]
            } else {
                0.0
            };
            self.set_axis(ends, value, time);
        }
    }

    fn held_directions(&self) -> usize {
        self.buttons
            .iter()
            .filter(|state| state.is_down && state.button.is_direction())
            .count()
    }

    /// A diagonal arrives as two readings, so the second has to mark the first.
    fn mark_diagonals(&mut self) {
        if self.held_directions() < 2 {
            return;
        }
        for state in &mut self.buttons {
            for change in &mut self.changes {
                if let Change::Press(button, slip @ Slip::None) = change
                    && *button == state.button
                    && button.is_direction()
                    && state.is_down
                {
                    *slip = Slip::Roll;
                    state.is_in_doubt = true;
                }
            }
        }
    }

    /// Passes on what the readings since the last call come to.
    pub fn flush(&mut self, pad: PadId, now: Duration, mut emit: impl FnMut(Event)) {
        let source = Source::Pad(pad);
        let is_dpad_free = self.held_directions() == 0;
        for change in std::mem::take(&mut self.changes) {
            match change {
                Change::Press(button, slip) => emit(Event::Press {
                    source,
                    control: Control::Button(button),
                    slip,
                }),
                Change::Release(button, lasted) => {
                    // A roll goes on to another direction, so this was a tap.
                    if is_dpad_free && lasted >= SHORTEST_TAP {
                        self.settle(pad, |state| state.button == button, &mut emit);
                    }
                    emit(Event::Release {
                        source,
                        control: Control::Button(button),
                    });
                }
            }
        }
        if now.abs_diff(self.last_dpad_change) >= SETTLING_TIME {
            self.settle(pad, |state| state.is_down, &mut emit);
        }

        let tilt = self.stick.each_mut().map(|axis| axis.tilt(now));
        if tilt != self.tilt {
            self.tilt = tilt;
            emit(Event::Stick { pad, tilt });
        }
    }

    fn settle(
        &mut self,
        pad: PadId,
        is_meant: impl Fn(&ButtonState) -> bool,
        mut emit: impl FnMut(Event),
    ) {
        for state in &mut self.buttons {
            if state.is_in_doubt && is_meant(state) {
                state.is_in_doubt = false;
                emit(Event::Settled(pad, state.button));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn presses(readings: impl IntoIterator<Item = Reading>) -> Vec<String> {
        let mut filter = PadFilter::default();
        let mut seen = Vec::new();
        for (reading, second) in readings.into_iter().zip(0..) {
            filter.read(reading, Duration::from_secs(second));
            filter.flush(0, Duration::from_secs(second), |event| match event {
                Event::Press { control, .. } => seen.push(format!("+{control}")),
                Event::Release { control, .. } => seen.push(format!("-{control}")),
                _ => {}
            });
        }
        seen
    }

    #[test]
    fn a_stick_that_wobbles_round_its_threshold_presses_once() {
        let wobble = [0.2, 0.5, 0.6, 0.5, 0.6, 0.4, 0.6, 0.3, 0.5, -0.9]
            .map(|value| Reading::Stick(0, value));
        assert_eq!(
            presses(wobble),
            ["+StickRight", "-StickRight", "+StickLeft"]
        );
    }

    #[test]
    fn a_sideways_flick_that_sags_does_not_press_down() {
        assert_eq!(
            presses([Reading::Stick(0, 0.8), Reading::Stick(1, 0.6)]),
            ["+StickRight"]
        );
    }

    /// The times at which a guarded action on a button is pressed. All are in milliseconds.
    fn firm_presses(guarded: Button, changes: &[(u64, Button, f32)]) -> Vec<u64> {
        let mut filter = PadFilter::default();
        let mut times = Vec::new();
        for time in 0..1000 {
            let now = Duration::from_secs(100) + Duration::from_millis(time);
            for &(_, button, depth) in changes.iter().filter(|change| change.0 == time) {
                filter.read(Reading::Button(button, depth), now);
            }
            filter.flush(0, now, |event| {
                let press = Event::switch(Source::Pad(0), Control::Button(guarded), true);
                if event == press || event == Event::Settled(0, guarded) {
                    times.push(time);
                }
            });
        }
        times
    }

    #[test]
    fn a_button_that_bounces_is_pressed_once() {
        for button in [Button::South, Button::Up] {
            let edges = |times: [u64; 4]| {
                firm_presses(
                    button,
                    &[0, 1, 2, 3].map(|edge| (times[edge], button, [1.0, 0.0][edge % 2])),
                )
            };
            assert_eq!(edges([0, 4, 9, 90]), [0]);
            assert_eq!(edges([0, 90, 119, 124]), [0]);
            assert_eq!(edges([0, 40, 80, 120]), [0, 80]);
        }
    }

    #[test]
    fn a_roll_through_up_and_a_brush_against_it_press_nothing() {
        use Button::{Left, Right, Up};
        let over_the_top = [
            (0, Left, 1.0),
            (100, Up, 1.0),
            (150, Left, 0.0),
            (200, Right, 1.0),
            (250, Up, 0.0),
        ];
        let with_no_diagonal = [
            (0, Left, 1.0),
            (100, Left, 0.0),
            (100, Up, 1.0),
            (160, Up, 0.0),
            (160, Right, 1.0),
        ];
        let brush = [
            (0, Left, 1.0),
            (100, Up, 1.0),
            (110, Left, 0.0),
            (130, Up, 0.0),
        ];
        for changes in [&over_the_top[..], &with_no_diagonal, &brush] {
            assert_eq!(firm_presses(Up, changes), [0; 0], "{changes:?}");
        }
    }

    #[test]
    fn an_up_that_stays_down_after_a_slide_counts_once() {
        use Button::{Left, Right, Up};
        let after_left = |rest: &[_]| firm_presses(Up, &[&[(0, Left, 1.0)], rest].concat());
        assert_eq!(after_left(&[(100, Up, 1.0), (500, Up, 0.0)]), [190]);
        assert_eq!(
            after_left(&[(100, Left, 0.0), (115, Up, 1.0), (500, Up, 0.0)]),
            [205]
        );
        assert_eq!(
            after_left(&[(100, Left, 0.0), (115, Up, 1.0), (175, Up, 0.0)]),
            [175]
        );
        assert_eq!(
            after_left(&[(100, Up, 1.0), (104, Up, 0.0), (109, Up, 1.0)]),
            [199]
        );
        assert_eq!(after_left(&[(60, Left, 0.0), (110, Up, 1.0)]), [110]);
        assert_eq!(firm_presses(Up, &[(0, Up, 1.0), (0, Right, 1.0)]), [90]);
    }

    #[test]
    fn a_dpad_may_be_an_axis() {
        let hat = [-1.0, 1.0, 0.0].map(|value| Reading::Axis([Button::Left, Button::Right], value));
        assert_eq!(presses(hat), ["+Left", "-Left", "+Right", "-Right"]);
    }
}
