//! One frame of a screen: what the player did, and the space to draw in.

use crate::canvas::frame::CanvasExt;
use crate::{Canvas, Look, Palette, Rect, Tone, Vec2, ease, vec2};

/// How quickly a cursor closes on its goal, for each second.
const EASING_RATE: f32 = 22.0;
/// After a slow frame an animation goes on from where it was, and does not jump.
const LONGEST_ANIMATION_STEP: f32 = 0.05;
const ARRIVAL_SECONDS: f32 = 0.25;
const ARRIVAL_SLIDE: f32 = 24.0;

/// A press, as a menu understands it on any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the directions name themselves")]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    /// Enter, or a pad's south button.
    Confirm,
    /// Escape, or a pad's east button.
    Back,
    /// Q, or the left shoulder.
    Previous,
    /// E, or the right shoulder.
    Next,
    /// Home.
    First,
    /// End.
    Last,
}

/// What the player did in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct MenuInput {
    /// A frame has at most one press.
    pub nav: Option<Nav>,
    /// Where the mouse or a finger is, in pixels, while it is what was last used.
    pub pointer: Option<Vec2>,
    /// Whether a key or a button that confirms is still down.
    pub is_confirm_held: bool,
    /// Whether the pointer has moved.
    pub moved: bool,
    /// Whether it was clicked or tapped.
    pub clicked: bool,
    /// Whether the mouse's button or a finger is down.
    pub dragging: bool,
    /// How many rows the wheel has scrolled, downward.
    pub scroll: i32,
    /// The pixels that a finger has pulled things up by.
    pub drag: f32,
    /// A finger has swiped sideways, to bring in what lies on this side.
    pub swipe: Option<Nav>,
}

/// What the engine knows of a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct UiFrame {
    /// What the player did.
    pub input: MenuInput,
    /// See [`Ui::seconds`].
    pub seconds: f32,
    /// See [`Ui::age`].
    pub age: f32,
    /// The seconds since the program started.
    pub time: f32,
    /// The player's choices about the picture.
    pub look: Look,
    /// The share of particles that the quality preset allows.
    pub particle_share: f32,
    /// Whether things should jump to their places.
    pub reduced_motion: bool,
    /// Whether a pad was used more lately than the keyboard.
    pub on_pad: bool,
    /// What the buttons of that pad are called.
    pub pad_labels: PadLabels,
    /// Whether the arcade is in a browser.
    pub in_browser: bool,
    /// The least side of anything to be pressed, in pixels. It is 0 unless this is a touch screen.
    pub least_target: f32,
}

/// The names on screen of the pad's buttons that work the menus.
#[derive(Clone, Copy, Debug, Default)]
pub struct PadLabels {
    /// The one that chooses.
    pub confirm: &'static str,
    /// The one that goes back.
    pub back: &'static str,
    /// The one that pauses, and ends typing.
    pub pause: &'static str,
}

/// A screen's canvas and input, for one frame.
#[doc(alias = "gui", alias = "widgets")]
pub struct Ui<'a> {
    /// What to draw on.
    pub canvas: &'a mut Canvas,
    /// The colours of the game whose screen this is.
    pub palette: Palette,
    /// The length of this frame.
    pub seconds: f32,
    /// The seconds since the screen came to the front.
    pub age: f32,
    /// The area to lay a screen out in. It is 1280 by 720, or 720 by 1280 in a tall window.
    pub page: Rect,
    /// The page, and all that is visible round it.
    pub bounds: Rect,
    /// A line about whatever has the focus, for the footer.
    pub help: &'static str,
    pub(super) frame: UiFrame,
    /// The frame's least target, in the page's units.
    pub(super) least_target: f32,
    pub(super) backdrop: Option<fn(&mut Canvas, Rect, f32)>,
    /// The answer to this frame's press.
    pub(super) sound: &'static [Tone],
}

impl Ui<'_> {
    /// Whether the window is taller than it is wide.
    pub fn is_tall(&self) -> bool {
        self.page.h > self.page.w
    }

    /// Picks one value for a wide window and another for a tall one.
    pub fn by_shape<T>(&self, wide: T, tall: T) -> T {
        if self.is_tall() { tall } else { wide }
    }

    /// Whether this is a phone or a tablet, where all that is pressed has to fit a finger.
    pub fn is_for_fingers(&self) -> bool {
        self.least_target > 0.0
    }

    /// The side of something to be pressed: the usual one, or on a phone as much as a finger needs.
    pub fn target(&self, usual: f32) -> f32 {
        usual.max(self.least_target)
    }

    /// Picks one text for the keyboard and another for a pad.
    pub fn by_device(&self, keys: &'static str, pad: &'static str) -> &'static str {
        if self.frame.on_pad { pad } else { keys }
    }

    /// Picks one text for a desktop and another for a browser, which has no folders to open.
    pub fn by_platform(&self, desktop: &'static str, browser: &'static str) -> &'static str {
        if self.frame.in_browser {
            browser
        } else {
            desktop
        }
    }

    /// The player's choices about the picture.
    pub fn look(&self) -> Look {
        self.frame.look
    }

    pub(crate) fn particle_share(&self) -> f32 {
        self.frame.particle_share
    }

    /// The seconds for backgrounds to drift by. They stand still where the player wants no motion.
    pub fn drift(&self) -> f32 {
        if self.frame.look.parallax {
            self.frame.time
        } else {
            0.0
        }
    }

    /// Whether this frame's press is `nav`. If so, nothing else will see it.
    pub fn took(&mut self, nav: Nav) -> bool {
        let is_pressed = self.frame.input.nav == Some(nav);
        if is_pressed {
            self.frame.input.nav = None;
        }
        is_pressed
    }

    /// Where the mouse or a finger is, in the canvas's present units, while it is in use.
    pub fn pointer(&self) -> Option<Vec2> {
        let pixel = self.frame.input.pointer?;
        Some(self.canvas.space().to_units(pixel))
    }

    /// Whether the mouse's button or a finger is down.
    pub fn is_dragging(&self) -> bool {
        self.frame.input.dragging
    }

    /// Whether the pointer is in an area.
    pub fn points_at(&self, area: Rect) -> bool {
        self.pointer().is_some_and(|point| area.contains(point))
    }

    /// Whether the pointer moved or clicked in an area. One that lies still does not take the focus.
    pub fn hovers_over(&self, area: Rect) -> bool {
        let input = self.frame.input;
        (input.moved || input.clicked) && self.points_at(area)
    }

    /// Whether an area was clicked or tapped. If so, nothing else will see it.
    pub fn took_click(&mut self, area: Rect) -> bool {
        self.canvas.note_target(area);
        let is_hit = self.frame.input.clicked && self.points_at(area);
        if is_hit {
            self.frame.input.clicked = false;
        }
        is_hit
    }

    /// Answers this frame's press with a sound, such as one of [`sounds`](crate::ui::sounds).
    pub fn play(&mut self, sound: &'static [Tone]) {
        self.sound = sound;
    }

    /// The share of the way to its goal that something eased moves in this frame.
    pub fn easing(&self) -> f32 {
        if self.frame.reduced_motion {
            return 1.0;
        }
        1.0 - (-EASING_RATE * self.seconds.min(LONGEST_ANIMATION_STEP)).exp()
    }

    /// Draws something that has been up for `age` seconds, sliding and fading in.
    pub fn arriving<T>(&mut self, age: f32, draw: impl FnOnce(&mut Ui) -> T) -> T {
        let arrived = ease::out(age / ARRIVAL_SECONDS);
        let slide = if self.frame.reduced_motion {
            0.0
        } else {
            ARRIVAL_SLIDE * (1.0 - arrived)
        };
        self.transformed(vec2(0.0, slide), 1.0, 0.2 + 0.8 * arrived, draw)
    }

    /// Draws something moved, scaled and faded.
    pub fn transformed<T>(
        &mut self,
        origin: Vec2,
        scale: f32,
        opacity: f32,
        draw: impl FnOnce(&mut Ui) -> T,
    ) -> T {
        self.canvas.moved(origin, scale, |canvas| {
            canvas.faded(opacity, |canvas| {
                let mut inner = Ui {
                    canvas,
                    palette: self.palette,
                    seconds: self.seconds,
                    age: self.age,
                    page: self.page,
                    bounds: self.bounds,
                    help: self.help,
                    frame: self.frame,
                    least_target: self.least_target,
                    backdrop: self.backdrop,
                    sound: self.sound,
                };
                let result = draw(&mut inner);
                self.frame = inner.frame;
                self.sound = inner.sound;
                self.help = inner.help;
                result
            })
        })
    }
}
