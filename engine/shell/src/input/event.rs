//! The one door by which the players' devices reach the shell.

use afterglow_core::Vec2;
use afterglow_core::host::{Button, Control};

use super::pad_model::PadModel;
use super::source::{PadId, Source};

pub(super) const MOUSE_LEFT: Control = Control::Key("MouseLeft");
pub(super) const MOUSE_RIGHT: Control = Control::Key("MouseRight");

/// What is [typed](Event::Typed) to take a letter back.
pub const BACKSPACE: char = '\u{8}';
/// What a phone's keyboard types to end the text. No key of a real one does.
pub const DONE: char = '\u{ffff}';

/// Something that a device or the window did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key or a button went down. The mouse counts as part of the keyboard.
    Press {
        /// The keyboard or a pad.
        source: Source,
        /// Which key or button.
        control: Control,
        /// Whether it looks like an accident.
        slip: Slip,
    },
    /// A direction that was pressed in a [roll](Slip::Roll) has proved to be meant.
    Settled(PadId, Button),
    /// A key or a button came up.
    Release {
        /// The keyboard or a pad.
        source: Source,
        /// Which key or button.
        control: Control,
    },
    /// What the player's layout prints on a key. It comes before the key's first press at the latest.
    Legend {
        /// The key, named by its place on a US keyboard.
        key: &'static str,
        /// What it types.
        letter: char,
    },
    /// Which key a key stands for now, as Caps Lock may for Escape. It comes just before the press.
    Alias {
        /// The key, named by its place on a US keyboard.
        key: &'static str,
        /// The key that it stands for, which is most often itself.
        means: &'static str,
    },
    /// A character was typed.
    Typed(char),
    /// A letter was pressed with Ctrl, or with Command on a Mac. Its key may be pressed too.
    Command(Command),
    /// A pad's stick moved.
    Stick {
        /// Which pad.
        pad: PadId,
        /// The tilt to the right and downward, each from -100 to 100.
        tilt: [i8; 2],
    },
    /// What kind of pad is about to be found.
    PadModel(PadId, PadModel),
    /// A pad was plugged in.
    PadFound(PadId),
    /// A pad was unplugged, or its battery died.
    PadLost(PadId),
    /// The mouse moved to this pixel.
    Pointer(Vec2),
    /// The wheel turned by this many lines, downward.
    Wheel(f32),
    /// A finger did something.
    Touch {
        /// A number that the finger keeps until it is lifted.
        finger: u64,
        /// What it did.
        phase: Phase,
        /// Where it is, in pixels.
        at: Vec2,
    },
    /// The window gained or lost the focus.
    Focus(bool),
}

/// What every program does for Ctrl and a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Command {
    Copy,
    Paste,
    Undo,
    Redo,
}

impl Command {
    /// The command of a key. It goes by what the key types, or by its place if that is not Latin.
    pub fn of(typed: &str, key: &str, has_shift: bool) -> Option<Self> {
        let letter = if typed.is_ascii() { typed } else { key };
        match letter.to_ascii_lowercase().as_str() {
            "c" => Some(Self::Copy),
            "v" => Some(Self::Paste),
            "z" if !has_shift => Some(Self::Undo),
            "z" | "y" => Some(Self::Redo),
            _ => None,
        }
    }
}

/// A way in which a press may be an accident. [Guarded](afterglow_core::Action::guarded) actions ignore those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// It is a clean press.
    None,
    /// The same button came up a moment ago.
    Bounce,
    /// Another direction of the d-pad is down, or changed a moment ago.
    Roll,
}

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It landed.
    Down,
    /// It slid.
    Moved,
    /// It was lifted.
    Up,
    /// The system took it for a gesture of its own.
    Cancelled,
}

impl Event {
    /// A clean press or a release.
    pub fn switch(source: Source, control: Control, down: bool) -> Self {
        if down {
            Self::Press {
                source,
                control,
                slip: Slip::None,
            }
        } else {
            Self::Release { source, control }
        }
    }

    /// A press or a release of a key or of a mouse button.
    pub fn key(key: &'static str, down: bool) -> Self {
        Self::switch(Source::Keys, Control::Key(key), down)
    }

    /// The event with its place multiplied, for a canvas that is coarser than the window.
    #[must_use]
    pub fn scaled(mut self, by: f32) -> Self {
        if let Self::Pointer(at) | Self::Touch { at, .. } = &mut self {
            *at *= by;
        }
        self
    }

    /// The event with its key or button replaced.
    #[must_use]
    pub(crate) fn map_control(mut self, replace: impl FnOnce(Control) -> Control) -> Self {
        match &mut self {
            Self::Press { control, .. } | Self::Release { control, .. } => {
                *control = replace(*control)
            }
            Self::Settled(_, button) => {
                if let Control::Button(new) = replace(Control::Button(*button)) {
                    *button = new;
                }
            }
            _ => {}
        }
        self
    }

    /// The pad that it is about.
    pub(crate) fn pad(self) -> Option<PadId> {
        match self {
            Self::Press { source, .. } | Self::Release { source, .. } => source.pad(),
            Self::Stick { pad, .. }
            | Self::Settled(pad, _)
            | Self::PadFound(pad)
            | Self::PadLost(pad) => Some(pad),
            _ => None,
        }
    }
}
