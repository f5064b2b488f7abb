//! What drawing may know beside the game itself.

use crate::canvas::frame::CanvasExt;
use crate::{Action, Canvas, Color, Effects, MAX_SEATS, Setup, Tally, Vec2};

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

/// Names the controls that a game's prompts show.
pub trait Prompts {
    /// The control for an action on the device that the seat last used.
    fn prompt(&self, seat: usize, action: Action) -> Option<&str>;
}

/// What the engine adds to a game's [`Scene`].
#[derive(Clone, Copy, Default)]
pub struct DrawParams<'a> {
    /// See [`Scene::blend`].
    pub blend: f32,
    /// See [`Scene::look`].
    pub look: Look,
    /// See [`Scene::best`].
    pub best: Option<u64>,
    /// See [`Scene::touch`].
    pub touch: bool,
    /// See [`Scene::own_seat`].
    pub own_seat: Option<usize>,
    /// See [`Scene::is_handheld`].
    pub is_handheld: bool,
    /// The seat that the mouse steers, and where it is in pixels.
    pub pointer: Option<(usize, Vec2)>,
    /// See [`Scene::tally`].
    pub tallies: Option<[Tally; MAX_SEATS]>,
    /// There are none while nobody is playing.
    pub prompts: Option<&'a dyn Prompts>,
}

/// The moment being drawn, and who is watching.
pub struct Scene<'a> {
    /// How far the frame lies between the previous tick and the latest, from 0 to 1.
    pub blend: f32,
    /// Seconds since the run began. It goes on after the outcome.
    pub time: f32,
    /// The player's choices about the picture.
    pub look: Look,
    /// The player's best score so far in this mode with these options.
    pub best: Option<u64>,
    /// Whether to draw on-screen buttons: see [`Canvas::mark_button`].
    pub touch: bool,
    pub(crate) params: &'a DrawParams<'a>,
    pub(crate) setup: &'a Setup,
    pub(crate) effects: &'a Effects,
}

impl Scene<'_> {
    /// What a seat's player is called.
    pub fn name(&self, seat: usize) -> &str {
        self.setup.seats.get(seat).map_or("", |seat| &seat.name)
    }

    /// The colour of a seat's player, who keeps it from match to match.
    pub fn color(&self, seat: usize) -> Color {
        self.setup.color(seat)
    }

    /// What a seat's player had done this evening when the match began. Only a party keeps count.
    pub fn tally(&self, seat: usize) -> Option<Tally> {
        self.params.tallies?.get(seat).copied()
    }

    /// The seat of the person at this screen, if there is exactly one.
    pub fn own_seat(&self) -> Option<usize> {
        self.params.own_seat
    }

    /// Whether the game is being played on the whole screen of a phone or a tablet.
    pub fn is_handheld(&self) -> bool {
        self.params.is_handheld
    }

    /// The control for an action on the device that a seat last used. `None` if no person is playing.
    pub fn prompt(&self, seat: usize, action: Action) -> Option<&str> {
        self.params.prompts?.prompt(seat, action)
    }

    /// The seat that the mouse is steering, and where it is in the canvas's present units.
    pub fn pointer(&self, canvas: &Canvas) -> Option<(usize, Vec2)> {
        let (seat, pixel) = self.params.pointer?;
        Some((seat, canvas.space().to_units(pixel)))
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
