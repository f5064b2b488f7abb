//! One pad's raw readings as clean presses: dead zones, hysteresis, and marks on bounces and rolls.

use std::time::Duration;

use afterglow_core::host::{Button, Control};
use afterglow_shell::input::{Event, PadId, Source};

/// A press this soon after the same button, or another of the d-pad, changed is a slip.
const SETTLING: Duration = Duration::from_millis(30);
// An axis presses past the first and lets go under the second, so that it cannot chatter.
const PRESS_DEPTH: f32 = 0.55;
const RELEASE_DEPTH: f32 = 0.35;
/// A stick at rest wobbles by about this much.
const DEAD_ZONE: f32 = 0.08;
/// The buttons that each axis of the stick stands for, the negative one first.
const STICK_ENDS: [[Button; 2]; 2] = [
    [Button::StickLeft, Button::StickRight],
    [Button::StickUp, Button::StickDown],
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Reading {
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
}

#[derive(Debug)]
struct Change {
    button: Button,
    is_down: bool,
    is_slip: bool,
}

#[derive(Debug, Default)]
pub(super) struct PadFilter {
    stick: [f32; 2],
    /// The tilt that was last passed on.
    tilt: [i8; 2],
    /// Each button that has been used.
    buttons: Vec<ButtonState>,
    changes: Vec<Change>,
}

fn is_dpad(button: Button) -> bool {
    matches!(
        button,
        Button::Left | Button::Right | Button::Up | Button::Down
    )
}

impl PadFilter {
    /// Takes in a reading, with the time that the driver gives it.
    pub fn read(&mut self, reading: Reading, time: Duration) {
        match reading {
            Reading::Button(button, depth) => self.set_button(button, depth, time),
            Reading::Axis(ends, value) => self.set_axis(ends, value, time),
            Reading::Stick(axis, value) => self.set_stick(axis, value, time),
        }
        self.mark_diagonals();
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
        let is_slip = self.buttons.iter().any(|other| {
            let is_related = other.button == button || (is_dpad(other.button) && is_dpad(button));
            is_related && time.abs_diff(other.since) <= SETTLING
        });
        self.changes.push(Change {
            button,
            is_down,
            is_slip,
        });
        self.buttons.retain(|state| state.button != button);
        self.buttons.push(ButtonState {
            button,
            is_down,
            since: time,
        });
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
        self.stick[moved_axis] = value;
        for (axis, ends) in STICK_ENDS.into_iter().enumerate() {
            let is_stronger = self.stick[axis].abs() >= self.stick[1 - axis].abs();
            let is_pressed = ends.iter().any(|end| self.is_down(*end));
            let value = if is_stronger || is_pressed {
                self.stick[axis]
            } else {
                0.0
            };
            self.set_axis(ends, value, time);
        }
    }

    /// A diagonal arrives as two readings, so the second has to mark the first.
    fn mark_diagonals(&mut self) {
        let held_directions = || {
            self.buttons
                .iter()
                .filter(|state| state.is_down && is_dpad(state.button))
        };
        if held_directions().count() < 2 {
            return;
        }
        for change in &mut self.changes {
            if change.is_down && held_directions().any(|state| state.button == change.button) {
                change.is_slip = true;
            }
        }
    }

    /// Passes on what the readings since the last call come to.
    pub fn flush(&mut self, pad: PadId, mut emit: impl FnMut(Event)) {
        let source = Source::Pad(pad);
        for change in self.changes.drain(..) {
            let control = Control::Button(change.button);
            if change.is_down {
                emit(Event::Press {
                    source,
                    control,
                    slip: change.is_slip,
                });
            } else {
                emit(Event::Release { source, control });
            }
        }
        let tilt = self.stick.map(to_percent);
        if tilt != self.tilt {
            self.tilt = tilt;
            emit(Event::Stick { pad, tilt });
        }
    }
}

fn to_percent(value: f32) -> i8 {
    if value.abs() < DEAD_ZONE {
        0
    } else {
        (value.clamp(-1.0, 1.0) * 100.0).round() as i8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn presses(readings: impl IntoIterator<Item = Reading>) -> Vec<String> {
        let (mut filter, mut seen) = (PadFilter::default(), Vec::new());
        for (reading, second) in readings.into_iter().zip(0..) {
            filter.read(reading, Duration::from_secs(second));
            filter.flush(0, |event| match event {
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

    /// The presses that are no slips, when buttons go down or up at times in milliseconds.
    fn firm_presses(changes: &[(u64, Button, f32)]) -> Vec<Button> {
        let mut filter = PadFilter::default();
        let mut presses = Vec::new();
        for together in changes.chunk_by(|a, b| a.0 == b.0) {
            for &(time, button, depth) in together {
                filter.read(Reading::Button(button, depth), Duration::from_millis(time));
            }
            filter.flush(0, |event| {
                if let Event::Press {
                    control: Control::Button(button),
                    slip: false,
                    ..
                } = event
                {
                    presses.push(button);
                }
            });
        }
        presses
    }

    #[test]
    fn a_button_that_bounces_is_pressed_once() {
        for button in [Button::South, Button::Up] {
            let edges = |times: [u64; 4]| {
                firm_presses(&[0, 1, 2, 3].map(|edge| (times[edge], button, [1.0, 0.0][edge % 2])))
            };
            assert_eq!(edges([0, 4, 9, 90]), [button]);
            assert_eq!(edges([0, 90, 119, 124]), [button]);
            assert_eq!(edges([0, 40, 80, 120]), [button, button]);
        }
    }

    #[test]
    fn rolling_across_the_dpad_is_a_slip() {
        use Button::{Left, Right, Up};
        let over_the_top = [
            (0, Left, 1.0),
            (100, Up, 1.0),
            (150, Left, 0.0),
            (200, Right, 1.0),
            (250, Up, 0.0),
        ];
        assert_eq!(firm_presses(&over_the_top), [Left]);
        assert_eq!(
            firm_presses(&[(0, Left, 1.0), (100, Left, 0.0), (115, Up, 1.0)]),
            [Left]
        );
        assert_eq!(firm_presses(&[(0, Up, 1.0), (0, Right, 1.0)]), []);
        assert_eq!(
            firm_presses(&[(0, Left, 1.0), (60, Left, 0.0), (110, Up, 1.0)]),
            [Left, Up]
        );
    }

    #[test]
    fn a_dpad_may_be_an_axis() {
        let hat = [-1.0, 1.0, 0.0].map(|value| Reading::Axis([Button::Left, Button::Right], value));
        assert_eq!(presses(hat), ["+Left", "-Left", "+Right", "-Right"]);
    }
}
