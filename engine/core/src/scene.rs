//! What drawing may know beside the game itself.

use crate::host::DrawParams;
use crate::{Action, Canvas, Effects, Setup, Vec2};

/// The player's choices about the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// The light theme.
    pub light: bool,
    /// Tell things apart by pattern as well as by colour.
    pub patterns: bool,
    /// Whether backgrounds may drift. Off in performance mode and for reduced motion.
    pub parallax: bool,
    /// Performance mode: leave out what covers many pixels and tells the player nothing.
    pub lean: bool,
    /// A share of each shake, from 0 to 1.
    pub shake: f32,
    /// Whether [`Effects::flash`] shows.
    pub flashes: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            light: false,
            patterns: false,
            parallax: true,
            lean: false,
            shake: 1.0,
            flashes: true,
        }
    }
}

/// The moment being drawn, and who is watching.
pub struct Scene<'a> {
    /// How far the frame lies between the previous tick and the latest, from 0 to 1.
    pub blend: f32,
    /// Seconds since the run began. It goes on after the outcome.
    pub time: f32,
    /// The player's choices about the picture.
    pub look: Look,
    /// The best score so far in this mode with these options.
    pub best: Option<u64>,
    /// Whether to draw on-screen buttons: see [`Canvas::mark_button`].
    pub touch: bool,
    pub(crate) stage: &'a DrawParams<'a>,
    pub(crate) setup: &'a Setup,
    pub(crate) effects: &'a Effects,
}

impl Scene<'_> {
    /// What a seat's player is called.
    pub fn name(&self, seat: usize) -> &str {
        self.setup.seats.get(seat).map_or("", |seat| &seat.name)
    }

    /// The control for an action on the device that a seat last used. `None` if no person is playing.
    pub fn prompt(&self, seat: usize, action: Action) -> Option<&str> {
        self.stage.prompts?.prompt(seat, action)
    }

    /// The seat that the mouse is steering, and where it is in the canvas's present units.
    pub fn pointer(&self, canvas: &Canvas) -> Option<(usize, Vec2)> {
        self.stage
            .pointer
            .map(|(seat, pixel)| (seat, canvas.space().to_units(pixel)))
    }

    /// How far a zone is shaken from its place.
    pub fn shake(&self, zone: usize) -> Vec2 {
        self.effects.shake_offset(zone, self.time) * self.look.shake
    }

    /// Draws a zone's particles.
    pub fn particles(&self, canvas: &mut Canvas, zone: usize) {
        self.effects.particles.draw(canvas, zone, self.time);
    }
}
