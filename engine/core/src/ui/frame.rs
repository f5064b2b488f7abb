//! The engine's side of a [`Ui`]: starting a frame, and reading what came of it.

pub use super::state::{MenuInput, PadLabels, UiFrame};

use super::state::Ui;
use crate::{Canvas, Info, Palette, Rect, Tone, Vec2, vec2};

const WIDE_PAGE: Vec2 = vec2(1280.0, 720.0);
const TALL_PAGE: Vec2 = vec2(720.0, 1280.0);
/// A window narrower than this for its height gets the tall page.
const TALL_BELOW_ASPECT: f32 = 0.9;

/// No page has room for larger targets. They are 44 pixels high in a window of 330.
const LARGEST_TARGET: f32 = 96.0;

/// What only the engine does with a [`Ui`].
pub trait UiExt<'a> {
    /// Starts a frame in the arcade's own colours, and picks the canvas's units.
    fn new(canvas: &'a mut Canvas, frame: UiFrame) -> Self;

    /// Takes on a game's colours and backdrop.
    fn set_game(&mut self, info: &Info);

    /// What the player did, less what has been taken.
    fn input(&mut self) -> &mut MenuInput;

    /// The sound that answers this frame's press.
    fn sound(&self) -> &'static [Tone];

    /// What the buttons of the pad in use are called. There are none on the keyboard.
    fn pad_labels(&self) -> Option<PadLabels>;

    /// What the key or button that goes back is called.
    fn back_label(&self) -> &'static str {
        self.pad_labels().map_or("Esc", |labels| labels.back)
    }

    /// A button's label after the name of a key that does the same. A finger has no use for that.
    fn with_key(&self, key: &str, label: &str) -> String;
}

impl<'a> UiExt<'a> for Ui<'a> {
    fn new(canvas: &'a mut Canvas, frame: UiFrame) -> Self {
        let size = if canvas.aspect() < TALL_BELOW_ASPECT {
            TALL_PAGE
        } else {
            WIDE_PAGE
        };
        let bounds = canvas.fit(size);
        Self {
            bounds,
            least_target: (frame.least_target * canvas.pixel())
                .ceil()
                .min(LARGEST_TARGET),
            page: Rect::new(0.0, 0.0, size.x, size.y),
            canvas,
            palette: Palette::ARCADE,
            seconds: frame.seconds,
            age: frame.age,
            help: "",
            frame,
            backdrop: None,
            sound: &[],
        }
    }

    fn set_game(&mut self, info: &Info) {
        self.palette = info.palette(self.frame.look.light);
        self.backdrop = info.backdrop;
    }

    fn input(&mut self) -> &mut MenuInput {
        &mut self.frame.input
    }

    fn sound(&self) -> &'static [Tone] {
        self.sound
    }

    fn pad_labels(&self) -> Option<PadLabels> {
        self.frame.on_pad.then_some(self.frame.pad_labels)
    }

    fn with_key(&self, key: &str, label: &str) -> String {
        if self.is_for_fingers() && !self.frame.on_pad {
            label.into()
        } else {
            format!("{key} {label}")
        }
    }
}
