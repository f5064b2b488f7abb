//! Fingers: on-screen buttons, a game's gestures, or a stand-in for the mouse.

use afterglow_core::host::InputRegions;
use afterglow_core::{Action, Gestures};
use glam::Vec2;

use super::queue::Queue;
use crate::devices::{Event, Phase};

/// A tap ends within this many seconds, and within this share of a step from where it began.
const TAP: (f32, f32) = (0.35, 0.45);
/// A swipe rises this many steps within this many seconds.
const SWIPE: (f32, f32) = (1.6, 0.2);

#[derive(Debug, Default)]
pub(super) struct Fingers(Vec<Finger>);

#[derive(Debug)]
struct Finger {
    id: u64,
    role: Role,
    /// Whether it was alone on the field when it came down. A second finger may tap but not drag.
    leads: bool,
    landed: (Vec2, f32),
    strayed: bool,
    /// Where the last step was counted.
    anchor: Vec2,
    /// The lowest place of late, and when it was there. A swipe is measured from it.
    low_point: (Vec2, f32),
}

#[derive(Clone, Copy, Debug)]
enum Role {
    Button(Action),
    Field,
    /// It has swiped, and does nothing more to the next piece.
    Spent,
}

impl Fingers {
    /// Presses what a touch presses. In a game without gestures, returns what the mouse would have done.
    #[expect(
        clippy::too_many_arguments,
        reason = "a touch, and all that gives it meaning"
    )]
    pub fn touch(
        &mut self,
        id: u64,
        phase: Phase,
        at: Vec2,
        time: f32,
        gestures: Option<&Gestures>,
        marks: &InputRegions,
        queue: &mut Queue,
    ) -> [Option<Event>; 2] {
        if phase == Phase::Down {
            let button = marks.buttons.iter().find(|(area, _)| area.contains(at));
            let role = button.map_or(Role::Field, |(_, action)| Role::Button(*action));
            let leads = self
                .0
                .iter()
                .all(|other| matches!(other.role, Role::Button(_)) || !other.leads);
            self.0.push(Finger {
                id,
                role,
                leads,
                landed: (at, time),
                strayed: false,
                anchor: at,
                low_point: (at, time),
            });
        }
        let Some(index) = self.0.iter().position(|finger| finger.id == id) else {
            return [None; 2];
        };
        let (finger, mut as_mouse) = (&mut self.0[index], [None; 2]);
        match (finger.role, gestures.zip(marks.field)) {
            (Role::Button(action), _) if phase == Phase::Down => queue.press(action),
            (Role::Button(action), _) => queue.set(action, phase == Phase::Moved),
            (Role::Field, Some((gestures, field))) => finger.gesture(
                phase,
                at,
                time,
                gestures,
                gestures.step * field.scale,
                queue,
            ),
            (Role::Field, None) => {
                let button = if finger.leads {
                    "MouseLeft"
                } else {
                    "MouseRight"
                };
                as_mouse = [
                    finger.leads.then_some(Event::Pointer(at)),
                    (phase != Phase::Moved).then(|| Event::key(button, phase == Phase::Down)),
                ];
            }
            (Role::Spent, _) => {}
        }
        if matches!(phase, Phase::Up | Phase::Cancelled) {
            self.0.remove(index);
        }
        as_mouse
    }

    pub fn lift_all(&mut self, queue: &mut Queue) {
        for finger in self.0.drain(..) {
            if let Role::Button(action) = finger.role {
                queue.set(action, false);
            }
        }
    }
}

impl Finger {
    /// `step` is in pixels.
    fn gesture(
        &mut self,
        phase: Phase,
        at: Vec2,
        time: f32,
        gestures: &Gestures,
        step: f32,
        queue: &mut Queue,
    ) {
        if phase == Phase::Cancelled {
            return;
        }
        self.strayed |= at.distance(self.landed.0) > TAP.1 * step;
        if phase == Phase::Up && !self.strayed && time - self.landed.1 < TAP.0 {
            queue.tap(gestures.tap);
        }
        if !self.leads {
            return;
        }

        if at.y >= self.low_point.0.y || time - self.low_point.1 > SWIPE.1 {
            self.low_point = (at, time);
        }
        let rise = self.low_point.0 - at;
        if rise.y > rise.x.abs() {
            // A thumb on its way up drifts sideways, and that must not move the piece before it drops.
            if rise.y > TAP.1 * step {
                self.anchor = at;
            }
            if rise.y > SWIPE.0 * step {
                queue.tap(gestures.swipe_up);
                self.role = Role::Spent;
            }
        }

        self.anchor.y = self.anchor.y.min(at.y);
        let steps = ((at - self.anchor) / step.max(1.0))
            .trunc()
            .clamp(Vec2::splat(-40.0), Vec2::splat(40.0));
        self.anchor += steps * step;
        let sideways = if steps.x < 0.0 {
            gestures.drag_left
        } else {
            gestures.drag_right
        };
        (0..steps.x.abs() as u32).for_each(|_| queue.tap(sideways));
        (0..steps.y as u32).for_each(|_| queue.tap(gestures.drag_down));
    }
}
