//! What a player does in one tick.

use serde::{Deserialize, Serialize};

use crate::MAX_SEATS;

/// What every seat does in one tick.
pub type Inputs = [Input; MAX_SEATS];

/// A named button of a game, with the controls that press it by default.
///
/// Each list of controls is names with spaces between: see `docs/controls.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub(crate) order: u8,
    /// The name in scenarios and settings.
    pub name: &'static str,
    /// The name on screen.
    pub label: &'static str,
    pub(crate) keys: &'static str,
    pub(crate) halves: [&'static str; 2],
    pub(crate) pad: &'static str,
    pub(crate) guarded: bool,
    pub(crate) sustained: bool,
}

impl Action {
    /// An unbound action. `order` is from 0 to 15 and unique in the game.
    ///
    /// Number the actions in the order that a tick applies them. The engine then holds back a press
    /// that would overtake an earlier one.
    pub const fn new(order: u8, name: &'static str, label: &'static str) -> Self {
        assert!(order < 16, "a game has at most 16 actions");
        Self {
            order,
            name,
            label,
            keys: "",
            halves: ["", ""],
            pad: "",
            guarded: false,
            sustained: false,
        }
    }

    /// The keys and mouse buttons of a player who has the keyboard alone.
    pub const fn keys(self, keys: &'static str) -> Self {
        Self { keys, ..self }
    }

    /// The keys of two players who share the keyboard.
    pub const fn halves(self, wasd: &'static str, arrows: &'static str) -> Self {
        Self {
            halves: [wasd, arrows],
            ..self
        }
    }

    /// The pad's buttons.
    pub const fn pad(self, pad: &'static str) -> Self {
        Self { pad, ..self }
    }

    /// A slip would be costly: a bouncing pad button or a roll across the d-pad must not press it.
    pub const fn guarded(self) -> Self {
        Self {
            guarded: true,
            ..self
        }
    }

    /// It is meant to be held, so holding it through a countdown counts from the first tick.
    pub const fn sustained(self) -> Self {
        Self {
            sustained: true,
            ..self
        }
    }

    pub(crate) const fn bit(&self) -> u16 {
        1 << self.order
    }
}

/// The names of the controls that press an action until the player rebinds it.
#[derive(Clone, Copy, Debug)]
pub struct DefaultControls {
    /// For a player who has the keyboard alone.
    pub keys: &'static str,
    /// For the player on the left of a shared keyboard.
    pub wasd: &'static str,
    /// For the player on its right.
    pub arrows: &'static str,
    /// For a pad.
    pub pad: &'static str,
}

/// What the engine reads of an action.
pub trait ActionExt {
    /// Its place in the order that a tick applies the actions.
    fn order(&self) -> u8;

    /// What it is bound to at first.
    fn default_controls(&self) -> DefaultControls;

    /// See [`Action::guarded`].
    fn is_guarded(&self) -> bool;

    /// See [`Action::sustained`].
    fn is_sustained(&self) -> bool;
}

impl ActionExt for Action {
    fn order(&self) -> u8 {
        self.order
    }

    fn default_controls(&self) -> DefaultControls {
        let [wasd, arrows] = self.halves;
        DefaultControls {
            keys: self.keys,
            wasd,
            arrows,
            pad: self.pad,
        }
    }

    fn is_guarded(&self) -> bool {
        self.guarded
    }

    fn is_sustained(&self) -> bool {
        self.sustained
    }
}

/// One seat's controls in one tick. This is all that a replay records of a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub(crate) held: u16,
    #[serde(skip)]
    pressed: u16,
    /// The stick's tilt to the right and downward, each from -100 to 100.
    pub stick: [i8; 2],
    /// Where the mouse or finger is, while it is the device in use, in the units of
    /// [`Canvas::mark_field`](crate::Canvas::mark_field).
    pub pointer: Option<[i16; 2]>,
}

/// An input as it crosses a network, which is its buttons alone.
pub trait InputExt {
    /// A bit for each action that is down.
    fn buttons(&self) -> u16;
    /// An input with these down.
    fn of_buttons(buttons: u16) -> Self;
}

impl InputExt for Input {
    fn buttons(&self) -> u16 {
        self.held
    }

    fn of_buttons(buttons: u16) -> Self {
        Self::from_parts(buttons, [0; 2], None)
    }
}

impl Input {
    /// An input as a replay stores it.
    pub(crate) fn from_parts(held: u16, stick: [i8; 2], pointer: Option<[i16; 2]>) -> Self {
        Self {
            held,
            pressed: 0,
            stick,
            pointer,
        }
    }

    /// What a replay stores of this input. Presses follow from what was held a tick before.
    pub(crate) fn without_presses(self) -> Self {
        Self { pressed: 0, ..self }
    }

    /// Whether the action is down.
    pub fn held(&self, action: Action) -> bool {
        self.held & action.bit() != 0
    }

    /// Whether the action went down in this tick.
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed & action.bit() != 0
    }

    /// The same input with an action down or up.
    #[must_use]
    pub fn with(mut self, action: Action, down: bool) -> Self {
        self.held = if down {
            self.held | action.bit()
        } else {
            self.held & !action.bit()
        };
        self
    }

    /// The same input as the tick after `previous` sees it, with its presses worked out.
    #[must_use]
    pub fn after(self, previous: Self) -> Self {
        Self {
            pressed: self.held & !previous.held,
            ..self
        }
    }
}
