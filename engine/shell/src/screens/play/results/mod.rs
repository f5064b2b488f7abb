//! How a run ended, and what to do next.

mod choices;
mod evening;
mod graph;
mod solo;

use afterglow_core::host::MenuInput;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::Ui;
use afterglow_core::{Rect, Seating, Summary, Text, vec2};
pub(super) use choices::Choice;
use choices::Choices;
use solo::Solo;

use crate::context::Context;
use crate::input::{Event, Source};
use crate::party::Handover;
use crate::run::{Placing, Session};
use crate::screens::screen::MAX_ANIMATION_STEP;
use crate::screens::sounds::RECORD;
use crate::screens::widgets::{MashGuard, Podium, door, draw_confetti};

enum Body {
    Solo(Solo),
    Versus(Podium),
}

pub(super) struct Results {
    headline: &'static str,
    body: Body,
    summary: Summary,
    /// The seats that change hands before the next match. There are none unless the party played.
    handovers: Option<Vec<Handover>>,
    choices: Choices,
    has_several_seats: bool,
    guard: MashGuard,
    age: f32,
}

impl Results {
    pub fn new(
        context: &mut Context,
        session: &Session,
        placing: Placing,
        handovers: Option<Vec<Handover>>,
    ) -> Self {
        let run = session.run();
        let has_several_seats = run.setup().seats.len() > 1;
        let summary = run.summary();
        // Players who share one score share one result.
        let body = if has_several_seats && run.mode().seating != Seating::DropIn {
            Body::Versus(Podium::new(run))
        } else {
            Body::Solo(Solo::new(session, placing, &summary))
        };
        if matches!(&body, Body::Solo(solo) if solo.is_worth_cheering) {
            context.feedback.play(RECORD);
        }
        Self {
            headline: session.outcome().unwrap_or_default().headline,
            body,
            choices: Choices::new(run, handovers.is_some(), summary.again),
            summary,
            handovers,
            has_several_seats,
            guard: MashGuard::default(),
            age: 0.0,
        }
    }

    /// Returns whether the event is used up.
    pub fn event(&mut self, context: &mut Context, event: Event) -> bool {
        if self.has_several_seats {
            self.guard.event(event);
        }
        // Someone who has the keyboard confirms with either of the keys that join.
        let is_keyboard_taken = context.party.presser(Source::Keys).is_some();
        match door::joiner(context, event) {
            Some(source) if self.handovers.is_some() && (source.is_pad() || !is_keyboard_taken) => {
                door::join(context, source);
                true
            }
            _ => false,
        }
    }

    /// A replay that could not be saved cannot be watched.
    pub fn frame(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        has_replay: bool,
    ) -> Option<Choice> {
        self.age += ui.seconds.min(MAX_ANIMATION_STEP);
        self.guard.advance(ui.seconds);
        if let Some(handovers) = &self.handovers
            && door::let_out(context, ui, handovers)
            && context.party.people().next().is_none()
        {
            return Some(Choice::Leave);
        }

        let mut area = ui.by_shape(
            Rect::new(40.0, 16.0, 1200.0, 660.0),
            Rect::new(30.0, 50.0, 660.0, 1180.0),
        );
        let style = Text::large(32.0, ui.palette.trim)
            .centred()
            .glow(0.9)
            .within(area.w);
        ui.canvas
            .text(area.cut_top(52.0).centre(), style, self.headline);
        let buttons = area.cut_bottom(ui.by_shape(
            ui.target(52.0),
            if ui.is_for_fingers() { 210.0 } else { 250.0 },
        ));
        area.cut_bottom(ui.by_shape(if self.handovers.is_some() { 40.0 } else { 22.0 }, 22.0));
        self.draw_body(context, ui, area);

        let mut opacity = 1.0;
        if self.guard.is_locked() {
            *ui.input() = MenuInput::default();
            opacity = 0.35;
        }
        if let Some(handovers) = &self.handovers {
            evening::draw_footer(
                context,
                ui,
                buttons.at(0.5, 1.0) + vec2(0.0, 22.0),
                handovers,
            );
        }
        ui.transformed(vec2(0.0, 0.0), 1.0, opacity, |ui| {
            self.choices.frame(context, ui, buttons, has_replay)
        })
    }

    fn draw_body(&self, context: &Context, ui: &mut Ui, mut area: Rect) {
        let podium = match &self.body {
            Body::Versus(podium) => podium,
            Body::Solo(solo) => {
                if solo.is_worth_cheering {
                    draw_confetti(ui, self.age, solo::GOLD);
                }
                return solo.draw(ui, area, &self.summary, self.age);
            }
        };
        if let Some(color) = podium.cheered_color() {
            draw_confetti(ui, self.age, color);
        }
        podium.draw_banner(ui, area.cut_top(104.0), &self.summary, self.age);
        let mut side = if ui.is_tall() {
            area.cut_bottom(area.h - 380.0)
        } else {
            area.cut_right(490.0)
        };
        area.cut_right(ui.by_shape(20.0, 0.0));
        area.cut_bottom(ui.by_shape(0.0, 12.0));
        podium.draw(ui, area, &self.summary, self.age);
        if let Some(handovers) = &self.handovers {
            evening::draw(context, ui, &mut side, handovers);
        }
        if let Some(graph) = &self.summary.graph
            && side.h > graph::LEAST_HEIGHT
        {
            graph::draw(ui, side, graph, &[], self.age);
        }
    }
}
