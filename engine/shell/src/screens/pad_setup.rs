//! Teaching the arcade a pad's buttons, by pressing each in turn.

use afterglow_core::host::{Button, Control};
use afterglow_core::ui::{Ui, sounds};
use afterglow_core::{Rect, Text, Vec2, ease, vec2};

use super::route::Transition;
use super::screen::{MAX_ANIMATION_STEP, Screen};
use crate::context::Context;
use crate::input::{Event, PadId, PadLayout, Slip, Source};

/// It gives up after this long without a press, so that a pad alone can leave it or start again.
const PATIENCE_SECONDS: f32 = 12.0;
/// The directions, confirm and back cannot be skipped.
const NEEDED_STEPS: usize = 6;
const CONFIRM_STEP: usize = 4;

/// A button, what the player is asked for, and where it is in the picture.
const STEPS: [(Button, &str, Vec2); 12] = [
    (Button::Up, "UP", vec2(-170.0, -44.0)),
    (Button::Down, "DOWN", vec2(-170.0, 44.0)),
    (Button::Left, "LEFT", vec2(-214.0, 0.0)),
    (Button::Right, "RIGHT", vec2(-126.0, 0.0)),
    (Button::South, "THE BOTTOM BUTTON", vec2(170.0, 48.0)),
    (Button::East, "THE RIGHT BUTTON", vec2(218.0, 0.0)),
    (Button::West, "THE LEFT BUTTON", vec2(122.0, 0.0)),
    (Button::North, "THE TOP BUTTON", vec2(170.0, -48.0)),
    (Button::LB, "THE LEFT SHOULDER", vec2(-170.0, -134.0)),
    (Button::RB, "THE RIGHT SHOULDER", vec2(170.0, -134.0)),
    (Button::Select, "SELECT", vec2(-36.0, 30.0)),
    (Button::Start, "START", vec2(36.0, 30.0)),
];

pub(super) struct PadSetup {
    /// Without one, it is the next pad to be pressed.
    pad: Option<PadId>,
    /// What was pressed at each step so far. A step that was skipped has nothing.
    answers: Vec<Option<Button>>,
    idle_seconds: f32,
    is_pad_lost: bool,
}

impl PadSetup {
    pub fn new(pad: Option<PadId>) -> Self {
        Self {
            pad,
            answers: Vec::new(),
            idle_seconds: 0.0,
            is_pad_lost: false,
        }
    }

    fn press(&mut self, context: &mut Context, button: Button) {
        self.idle_seconds = 0.0;
        let Some((wanted, ..)) = STEPS.get(self.answers.len()) else {
            return;
        };
        // A throttle or a loose stick may move at any time, and must not pass for a button.
        let is_stray = button.is_direction()
            && !wanted.is_direction()
            && self.answers.len() < NEEDED_STEPS + 2;
        if !self.answers.contains(&Some(button)) && !is_stray {
            self.answers.push(Some(button));
            context.feedback.play(sounds::CHOOSE);
        } else if self.can_skip() && self.answers[CONFIRM_STEP] == Some(button) {
            self.answers.push(None);
            context.feedback.play(sounds::MOVE);
        }
    }

    fn can_skip(&self) -> bool {
        self.answers.len() >= NEEDED_STEPS
    }

    fn save(&self, context: &mut Context) {
        let Some(model) = self.pad.and_then(|pad| context.devices.model(pad)) else {
            return;
        };
        let mut layout = PadLayout::default();
        for (answer, (meant, ..)) in self.answers.iter().zip(STEPS) {
            if let Some(pressed) = answer {
                layout.set(*pressed, meant);
            }
        }
        context.store.change_state(move |state| {
            state.pads.insert(model.to_string(), layout.clone());
        });
        forget_held_buttons(context);
        context.toasts.show("The pad is ready");
    }

    fn draw_pad(&self, ui: &mut Ui, time: f32) {
        let palette = ui.palette;
        ui.canvas
            .moved(ui.page.centre() + vec2(0.0, 50.0), 1.0, |canvas| {
                let body = Rect::around(Vec2::ZERO, vec2(580.0, 220.0));
                canvas.rect(body, palette.panel()).round(110.0);
                canvas.rect(body, palette.trim).round(110.0).outline(3.0);
                for (step, (button, _, at)) in STEPS.into_iter().enumerate() {
                    let color = match self.answers.get(step) {
                        Some(Some(_)) => palette.muted(),
                        None if step == self.answers.len() => {
                            palette.accent.alpha(0.6 + 0.4 * ease::pulse(time))
                        }
                        _ => palette.muted().alpha(0.2),
                    };
                    let (size, corner) = match button {
                        Button::LB | Button::RB => (vec2(130.0, 26.0), 12.0),
                        Button::Select | Button::Start => (vec2(52.0, 20.0), 10.0),
                        _ if button.is_dpad() => (vec2(42.0, 42.0), 6.0),
                        _ => (vec2(48.0, 48.0), 24.0),
                    };
                    canvas.rect(Rect::around(at, size), color).round(corner);
                }
            });
    }
}

/// A button that is down as its name changes would never be seen to come up.
fn forget_held_buttons(context: &mut Context) {
    context.devices.held.retain(|(source, _)| !source.is_pad());
}

impl Screen for PadSetup {
    fn enter(&mut self, context: &mut Context) {
        forget_held_buttons(context);
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        ui.begin_page("NEW PAD");
        self.draw_pad(ui, context.time);
        self.idle_seconds += ui.seconds.min(MAX_ANIMATION_STEP);
        let Some((_, wanted, _)) = STEPS.get(self.answers.len()) else {
            self.save(context);
            return Transition::Pop;
        };

        let width = ui.content().w;
        let prompt = Text::large(32.0, ui.palette.accent)
            .centred()
            .glow(0.7)
            .within(width);
        ui.canvas.text(
            ui.page.centre() - vec2(0.0, 180.0),
            prompt,
            format_args!("PRESS {wanted}"),
        );
        let advice = if self.can_skip() {
            "If the pad has none, press the bottom button."
        } else {
            "Afterglow asks this once for each make of pad."
        };
        let style = Text::small(30.0, ui.palette.ink).centred().within(width);
        ui.canvas
            .text(ui.page.centre() + vec2(0.0, 215.0), style, advice);
        ui.help = "Pressed the wrong one? Wait a few seconds, and nothing is kept.";

        let has_left = ui.end_page();
        if has_left || self.is_pad_lost || self.idle_seconds > PATIENCE_SECONDS {
            return Transition::Pop;
        }
        Transition::Stay
    }

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        match event {
            Event::Press {
                source: Source::Pad(pad),
                control: Control::Button(button),
                slip,
            } => {
                if *self.pad.get_or_insert(pad) == pad && slip == Slip::None {
                    self.press(context, button);
                }
                true
            }
            Event::PadLost(pad) => {
                self.is_pad_lost |= self.pad == Some(pad);
                false
            }
            _ => false,
        }
    }

    fn names_its_owner(&self) -> bool {
        true
    }

    fn hears_everyone(&self) -> bool {
        true
    }

    fn takes_raw_buttons(&self) -> bool {
        true
    }
}
