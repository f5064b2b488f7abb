//! Which stick or pointer steers a seat. A device takes over only by deliberate movement.

use afterglow_core::host::PointerRange;
use afterglow_core::{Vec2, vec2};

use super::source::{PadId, Source};

/// A stick takes over once it is tilted further than this, out of 100.
const DELIBERATE_TILT: u8 = 33;
/// One that was left tilted has to move this far as well.
const DELIBERATE_PUSH: u8 = 20;
/// The mouse takes over once it has moved this many pixels.
const DELIBERATE_TRAVEL: f32 = 12.0;
/// The pointer moves at most this many times as far as the mouse.
const MOST_GAIN: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
struct Stick {
    pad: PadId,
    tilt: [i8; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Steering {
    /// Where the game is told that the mouse or a finger is, in pixels, while it steers.
    pub pointer: Option<Vec2>,
    /// While play stands still the mouse is for the menus, and the pointer stays where it is.
    pub is_paused: bool,
    /// Where the mouse really is.
    pub(super) mouse: Vec2,
    /// Where the mouse was when it last had a use.
    mouse_left_at: Vec2,
    stick: Option<Stick>,
    /// The sticks that were tilted when another device took over.
    idle_sticks: Vec<Stick>,
}

impl Steering {
    pub(super) fn tilt(&self) -> [i8; 2] {
        self.stick.map_or([0; 2], |stick| stick.tilt)
    }

    /// Takes note of where the mouse has got to, without steering.
    pub fn place_mouse(&mut self, at: Vec2) {
        self.mouse = at;
        self.mouse_left_at = at;
    }

    /// A key or a pad steers from now on.
    pub(super) fn hand_to(&mut self, source: Source) {
        self.pointer = None;
        self.mouse_left_at = self.mouse;
        self.idle_sticks
            .extend(self.stick.take_if(|stick| Source::Pad(stick.pad) != source));
    }

    /// The mouse or a finger steers from now on.
    pub(super) fn point_at(&mut self, at: Vec2) {
        self.hand_to(Source::Keys);
        self.pointer = Some(at);
    }

    /// Returns whether that stick steers.
    pub(super) fn stick_moved(&mut self, pad: PadId, tilt: [i8; 2]) -> bool {
        if self.stick.is_none_or(|stick| stick.pad != pad) {
            let is_tilted = tilt
                .iter()
                .any(|tilt| tilt.unsigned_abs() > DELIBERATE_TILT);
            let is_where_it_was_left = self.idle_sticks.iter().any(|idle| {
                idle.pad == pad
                    && (0..2).all(|axis| idle.tilt[axis].abs_diff(tilt[axis]) < DELIBERATE_PUSH)
            });
            if is_where_it_was_left {
                return false;
            }
            self.idle_sticks.retain(|idle| idle.pad != pad);
            if !is_tilted {
                return false;
            }
            self.hand_to(Source::Pad(pad));
        }
        self.stick = Some(Stick { pad, tilt });
        true
    }

    pub(super) fn pad_lost(&mut self, pad: PadId) {
        self.stick.take_if(|stick| stick.pad == pad);
        self.idle_sticks.retain(|idle| idle.pad != pad);
    }

    pub(super) fn centre_stick(&mut self) {
        if let Some(stick) = &mut self.stick {
            stick.tilt = [0; 2];
        }
    }

    /// Returns whether the mouse steers. A click takes over however little it has moved.
    pub(super) fn mouse_moved(
        &mut self,
        to: Vec2,
        is_click: bool,
        range: Option<PointerRange>,
    ) -> bool {
        if self.is_paused {
            self.place_mouse(to);
            return false;
        }
        let from = std::mem::replace(&mut self.mouse, to);
        if self.pointer.is_none()
            && !is_click
            && to.distance(self.mouse_left_at) < DELIBERATE_TRAVEL
        {
            return false;
        }
        let Some(PointerRange { area, window }) = range else {
            self.point_at(to);
            return true;
        };
        let [least, most] = [area.at(0.0, 0.0), area.at(1.0, 1.0)];
        let mut pointer = to;
        if let Some(before) = self.pointer {
            let [x, y] = [0, 1].map(|axis| {
                let travel = to[axis] - from[axis];
                let [needed, room] = if travel > 0.0 {
                    [most[axis] - before[axis], window[axis] - 1.0 - from[axis]]
                } else {
                    [before[axis] - least[axis], from[axis]]
                };
                // Where the mouse would meet the window's edge first, the pointer has to go faster.
                travel * (needed / room.max(1.0)).clamp(1.0, MOST_GAIN)
            });
            pointer = before + vec2(x, y);
        }
        self.point_at(pointer.min(most).max(least));
        true
    }
}
