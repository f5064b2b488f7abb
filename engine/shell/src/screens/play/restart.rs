//! The key or button that restarts a run when it is held, or a quick one when it is tapped.

use afterglow_core::host::Control;
use afterglow_core::ui::{HOLD_SECONDS, Ui};
use afterglow_core::{Rect, Text, vec2};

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
    /// Whether it has been pressed since the last frame, though it may be up again.
    is_tapped: bool,
}

/// Says which key or button tries a quick run again. A finger has the toolbar.
pub(super) fn draw_offer(ui: &mut Ui, context: &Context, session: &Session) {
    let source = context.devices.last_used;
    let bindings = context.store.settings().menus.of(source);
    let Some(control) = bindings.controls_of(RESTART).next() else {
        return;
    };
    if !session.is_quick() || ui.is_for_fingers() {
        return;
    }
    let what = if session.run().mode().is_training {
        "Start over"
    } else {
        "Retry"
    };
    let label = context.devices.label(source, control);
    let corner = ui.bounds.at(1.0, 1.0) - vec2(14.0, 18.0);
    let style = Text::small(26.0, ui.palette.muted()).right();
    let width = ui
        .canvas
        .text(corner, style, format_args!("{label} {what}"));
    let plate = Rect::new(corner.x - width - 8.0, corner.y - 14.0, width + 16.0, 28.0);
    ui.canvas.rect(plate, ui.palette.panel()).round(8.0);
}

impl RestartHold {
    pub fn is_held(&self) -> bool {
        self.seconds.is_some()
    }

    pub fn begin(&mut self) {
        self.seconds = Some(0.0);
        self.is_tapped = true;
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
        if std::mem::take(&mut self.is_tapped) && session.is_quick() {
            return true;
        }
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
