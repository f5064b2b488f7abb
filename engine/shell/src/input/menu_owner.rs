//! Whose presses a menu answers.

use super::{Event, Source};

/// The mouse and fingers work any menu, so that none is ever locked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum MenuOwner {
    #[default]
    Everyone,
    /// Nobody, until someone presses pause.
    Vacant,
    /// The keyboard, or one pad.
    Device(Source),
}

impl MenuOwner {
    /// The owner of the device that a person's source is part of.
    pub fn of(source: Source) -> Self {
        Self::Device(if source.is_pad() {
            source
        } else {
            Source::Keys
        })
    }

    /// Whether an event may work the menu.
    pub fn admits(self, event: Event) -> bool {
        let source = match event {
            Event::Press {
                source, control, ..
            } if !control.is_mouse() => source,
            Event::Typed(_) | Event::Command(_) => Source::Keys,
            _ => return true,
        };
        self == Self::Everyone || self == Self::Device(source)
    }
}
