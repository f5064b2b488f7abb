//! One pad's raw readings as clean presses: dead zones, and marks on bounces and rolls.

use std::time::Duration;

use super::{Button, Control, Device, Event};

/// A press this soon after the same button, or another of the d-pad, changed is a slip.
const SETTLING: Duration = Duration::from_millis(30);
/// An axis presses past the first and lets go under the second, so that it cannot chatter.
const PRESS_AND_RELEASE: [f32; 2] = [0.55, 0.35];
/// A stick at rest wobbles by about this much.
const REST: f32 = 0.08;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Reading {
    /// How far a button or trigger is down, from 0 to 1.
    Button(Button, f32),
    /// One axis of the left stick, with 0 to the right and 1 downward.
    Stick(usize, f32),
    /// An axis that stands for two buttons, the negative one first.
    Axis([Button; 2], f32),
}

#[derive(Debug, Default)]
pub(crate) struct PadFilter {
    stick: [f32; 2],
    tilt: [i8; 2],
    /// Each button that has been used: whether it is down, and since when.
    buttons: Vec<(Button, bool, Duration)>,
    changes: Vec<(Button, bool, bool)>,
}

impl PadFilter {
    fn is_down(&self, button: Button) -> bool {
        self.buttons
            .iter()
            .any(|(known, down, _)| *known == button && *down)
    }

    fn set(&mut self, button: Button, depth: f32, time: Duration) {
        let was_down = self.is_down(button);
        let down = depth > PRESS_AND_RELEASE[usize::from(was_down)];
        if down != was_down {
            let unsettled = |&(other, _, since): &(Button, bool, Duration)| {
                (other == button || other.is_dpad() && button.is_dpad())
                    && time.abs_diff(since) <= SETTLING
            };
            self.changes
                .push((button, down, self.buttons.iter().any(unsettled)));
            self.buttons.retain(|(known, ..)| *known != button);
            self.buttons.push((button, down, time));
        }
    }

    /// Takes in a reading, with the time that the driver gives it.
    pub fn read(&mut self, reading: Reading, time: Duration) {
        match reading {
            Reading::Button(button, depth) => self.set(button, depth, time),
            Reading::Axis(ends, value) => self.set_axis(ends, value, time),
            Reading::Stick(axis, value) => {
                self.stick[axis] = value;
                for (axis, ends) in [
                    [Button::StickLeft, Button::StickRight],
                    [Button::StickUp, Button::StickDown],
                ]
                .into_iter()
                .enumerate()
                {
                    // Only the stronger axis may press, so that a sideways flick never drops the piece.
                    let counts = self.stick[axis].abs() >= self.stick[1 - axis].abs()
                        || ends.iter().any(|end| self.is_down(*end));
                    self.set_axis(ends, if counts { self.stick[axis] } else { 0.0 }, time);
                }
            }
        }
        // A diagonal arrives as two readings, so the second has to mark the first.
        if self
            .buttons
            .iter()
            .filter(|(button, down, _)| button.is_dpad() && *down)
            .count()
            > 1
        {
            let presses = self
                .changes
                .iter_mut()
                .filter(|(button, down, _)| *down && button.is_dpad());
            let buttons = &self.buttons;
            for (button, _, slip) in presses {
                *slip |= buttons
                    .iter()
                    .any(|(held, down, _)| held == button && *down);
            }
        }
    }

    fn set_axis(&mut self, [negative, positive]: [Button; 2], value: f32, time: Duration) {
        let [leaving, entering] = if value < 0.0 {
            [positive, negative]
        } else {
            [negative, positive]
        };
        self.set(leaving, 0.0, time);
        self.set(entering, value.abs(), time);
    }

    /// Passes on what the readings since the last call come to.
    pub fn flush(&mut self, pad: usize, mut emit: impl FnMut(Event)) {
        for (button, down, slip) in self.changes.drain(..) {
            let (device, control) = (Device::Pad(pad), Control::Button(button));
            emit(if down {
                Event::Press {
                    device,
                    control,
                    slip,
                }
            } else {
                Event::Release { device, control }
            });
        }
        let tilt = self.stick.map(|value| {
            if value.abs() < REST {
                0
            } else {
                (value.clamp(-1.0, 1.0) * 100.0).round() as i8
            }
        });
        if std::mem::replace(&mut self.tilt, tilt) != tilt {
            emit(Event::Stick { pad, tilt });
        }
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

    #[test]
    fn a_dpad_may_be_an_axis() {
        let hat = [-1.0, 1.0, 0.0].map(|value| Reading::Axis([Button::Left, Button::Right], value));
        assert_eq!(presses(hat), ["+Left", "-Left", "+Right", "-Right"]);
    }
}
