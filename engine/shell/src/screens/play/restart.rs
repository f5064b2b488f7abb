//! The key or button that restarts a run when it is held.

use afterglow_core::host::Control;
use afterglow_core::ui::{HOLD_SECONDS, Ui};
use afterglow_core::{Rect, vec2};

use crate::context::Context;
use crate::input::menu_bindings::RESTART;
use crate::input::{Event, Phase};
use crate::run::Session;
use crate::screens::screen::MAX_ANIMATION_STEP;

/// A sprinter restarts often, so a run of one seat takes less than a match does.
const SOLO_SECONDS: f32 = 0.5;

#[derive(Default)]
pub(super) struct RestartHold {
    /// There are none while it is not held.
    seconds: Option<f32>,
}

impl RestartHold {
    pub fn is_held(&self) -> bool {
        self.seconds.is_some()
    }

    pub fn begin(&mut self) {
        self.seconds = Some(0.0);
    }

    pub fn cancel(&mut self) {
        self.seconds = None;
    }

    /// Returns whether the event began a hold.
    pub fn event(&mut self, context: &Context, session: &Session, event: Event) -> bool {
        let roster = session.roster();
        let is_alone = roster.people().count() <= 1;
        let is_own_device = event
            .pad()
            .is_none_or(|pad| roster.seat_of_pad(pad).is_some());
        let is_restart =
            is_own_device && session.controls().menu_action(context, event) == Some(RESTART);
        match event {
            Event::Press { .. } if is_alone && is_restart => {
                self.begin();
                return true;
            }
            Event::Release { control, .. }
                if is_restart || control == Control::Key("MouseLeft") =>
            {
                self.cancel()
            }
            Event::PadLost(_)
            | Event::Touch {
                phase: Phase::Up | Phase::Cancelled,
                ..
            }
            | Event::Focus(false) => self.cancel(),
            _ => {}
        }
        false
    }

    /// Draws the bar that fills while it is held, and returns whether that is full.
    pub fn frame(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let Some(held) = &mut self.seconds else {
            return false;
        };
        *held += ui.seconds.min(MAX_ANIMATION_STEP);
        let needed = if session.roster().entrants.len() > 1 {
            HOLD_SECONDS
        } else {
            SOLO_SECONDS
        };
        let bar = Rect::around(ui.page.centre(), vec2(280.0, 52.0));
        ui.canvas.layer();
        ui.button(bar, "RESTART", true);
        ui.cursor(
            Rect {
                w: bar.w * (*held / needed).clamp(0.08, 1.0),
                ..bar
            },
            ui.palette.accent,
        );
        *held >= needed
    }
}
