//! Fingers: on-screen buttons, a game's gestures, or a stand-in for the mouse.

use afterglow_core::host::InputRegions;
use afterglow_core::{Action, Gestures, Vec2};

use super::event::{Event, MOUSE_LEFT, MOUSE_RIGHT, Phase};
use super::queue::ActionQueue;
use super::source::Source;

/// A tap ends within this many seconds, and within this share of a step from where it began.
const TAP_SECONDS: f32 = 0.35;
const TAP_STEPS: f32 = 0.45;
/// A swipe rises this many steps within this many seconds.
const SWIPE_STEPS: f32 = 1.6;
const SWIPE_SECONDS: f32 = 0.2;
/// One leap of a finger counts for no more steps than this.
const MOST_STEPS: f32 = 40.0;

/// One report of a finger.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub finger: u64,
    pub phase: Phase,
    /// Where the finger is, in pixels.
    pub at: Vec2,
    /// The seconds since the program started.
    pub time: f32,
}

#[derive(Debug, Default)]
pub(super) struct Fingers(Vec<Finger>);

#[derive(Debug)]
struct Finger {
    role: Role,
    /// Whether it was alone on the field when it came down. A second finger may tap but not drag.
    leads: bool,
    landing: Touch,
    has_strayed: bool,
    /// Where the last step was counted.
    anchor: Vec2,
    /// The lowest place of late. A swipe is measured from it.
    low_point: Touch,
}

#[derive(Clone, Copy, Debug)]
enum Role {
    Button(Action),
    Field,
    /// It has swiped, and does nothing more until it is lifted.
    Spent,
}

impl Fingers {
    /// Presses what a touch presses. In a game without gestures, returns what the mouse would have done.
    pub fn touch(
        &mut self,
        touch: Touch,
        gestures: Option<&Gestures>,
        regions: &InputRegions,
        queue: &mut ActionQueue,
    ) -> [Option<Event>; 2] {
        if touch.phase == Phase::Down {
            self.land(touch, regions);
        }
        let mut as_mouse = [None; 2];
        let Some(index) = self
            .0
            .iter()
            .position(|finger| finger.landing.finger == touch.finger)
        else {
            return as_mouse;
        };
        let finger = &mut self.0[index];
        match (finger.role, gestures.zip(regions.field)) {
            (Role::Button(action), _) if touch.phase == Phase::Down => queue.press(action),
            (Role::Button(action), _) => queue.set(action, touch.phase == Phase::Moved),
            (Role::Field, Some((gestures, field))) => {
                finger.gesture(touch, gestures, gestures.step * field.scale, queue)
            }
            (Role::Field, None) => as_mouse = finger.as_mouse(touch),
            (Role::Spent, _) => {}
        }
        if matches!(touch.phase, Phase::Up | Phase::Cancelled) {
            self.0.remove(index);
        }
        as_mouse
    }

    fn land(&mut self, touch: Touch, regions: &InputRegions) {
        let button = regions
            .buttons
            .iter()
            .find(|(area, _)| area.contains(touch.at));
        let leads_on_the_field =
            |other: &Finger| other.leads && !matches!(other.role, Role::Button(_));
        let leads = !self.0.iter().any(leads_on_the_field);
        self.0.push(Finger {
            role: button.map_or(Role::Field, |(_, action)| Role::Button(*action)),
            leads,
            landing: touch,
            has_strayed: false,
            anchor: touch.at,
            low_point: touch,
        });
    }

    pub fn lift_all(&mut self, queue: &mut ActionQueue) {
        for finger in self.0.drain(..) {
            if let Role::Button(action) = finger.role {
                queue.set(action, false);
            }
        }
    }
}

impl Finger {
    /// The leading finger is the pointer and its left button. Another is the right button.
    fn as_mouse(&self, touch: Touch) -> [Option<Event>; 2] {
        let button = if self.leads { MOUSE_LEFT } else { MOUSE_RIGHT };
        let click = Event::switch(Source::Keys, button, touch.phase == Phase::Down);
        [
            self.leads.then_some(Event::Pointer(touch.at)),
            (touch.phase != Phase::Moved).then_some(click),
        ]
    }

    /// `step` is the length of one step of a drag, in pixels.
    fn gesture(&mut self, touch: Touch, gestures: &Gestures, step: f32, queue: &mut ActionQueue) {
        if touch.phase == Phase::Cancelled {
            return;
        }
        if touch.at.distance(self.landing.at) > TAP_STEPS * step {
            self.has_strayed = true;
        }
        let is_brief = touch.time - self.landing.time < TAP_SECONDS;
        if touch.phase == Phase::Up && is_brief && !self.has_strayed {
            queue.tap(gestures.tap);
        }
        if self.leads {
            self.swipe(touch, gestures, step, queue);
            self.drag(touch.at, gestures, step, queue);
        }
    }

    fn swipe(&mut self, touch: Touch, gestures: &Gestures, step: f32, queue: &mut ActionQueue) {
        if touch.at.y >= self.low_point.at.y || touch.time - self.low_point.time > SWIPE_SECONDS {
            self.low_point = touch;
        }
        let rise = self.low_point.at - touch.at;
        if rise.y <= rise.x.abs() {
            return;
        }
        // A thumb on its way up drifts sideways, and that must not count as a drag.
        if rise.y > TAP_STEPS * step {
            self.anchor = touch.at;
        }
        if rise.y > SWIPE_STEPS * step {
            queue.tap(gestures.swipe_up);
            self.role = Role::Spent;
        }
    }

    fn drag(&mut self, at: Vec2, gestures: &Gestures, step: f32, queue: &mut ActionQueue) {
        self.anchor.y = self.anchor.y.min(at.y);
        let steps = ((at - self.anchor) / step.max(1.0)).trunc();
        let steps = steps.clamp(Vec2::splat(-MOST_STEPS), Vec2::splat(MOST_STEPS));
        self.anchor += steps * step;
        let sideways = if steps.x < 0.0 {
            gestures.drag_left
        } else {
            gestures.drag_right
        };
        for _ in 0..steps.x.abs() as u32 {
            queue.tap(sideways);
        }
        for _ in 0..steps.y as u32 {
            queue.tap(gestures.drag_down);
        }
    }
}
