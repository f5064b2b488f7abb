//! Asks before something that cannot be undone, or offers what can be done with a thing.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Menu, Ui};
use afterglow_core::{Rect, Text, vec2};

use super::route::{Question, Transition};
use super::screen::Screen;
use crate::context::Context;

const TEXT_HEIGHT: f32 = 150.0;

pub(super) struct QuestionScreen {
    question: Question,
    menu: Menu,
}

impl QuestionScreen {
    pub fn new(question: Question) -> Self {
        Self {
            question,
            menu: Menu::default(),
        }
    }
}

impl Screen for QuestionScreen {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let question = &mut self.question;
        if let Some(info) = question.game {
            ui.set_game(info);
        }
        ui.begin_page(&question.title);
        let mut content = ui.content();
        let text = content.cut_top(ui.by_shape(TEXT_HEIGHT, TEXT_HEIGHT * 1.6));
        let rows = Rect {
            w: content.w.min(640.0),
            ..content
        };
        let mut chosen = None;
        ui.arriving(ui.age, |ui| {
            let style = Text::small(32.0, ui.palette.ink);
            ui.canvas.paragraph(
                text.at(0.0, 0.0) + vec2(0.0, 30.0),
                text.w,
                style,
                &question.text,
            );
            ui.list(&mut self.menu, rows, |list| {
                for (index, answer) in question.answers.iter().enumerate() {
                    let is_chosen = if answer.needs_hold {
                        list.hold_button(answer.label, answer.help)
                    } else {
                        list.button(answer.label, answer.help)
                    };
                    if is_chosen {
                        chosen = Some(index);
                    }
                }
            });
        });
        if ui.end_page() {
            return Transition::Pop;
        }
        match chosen {
            Some(index) => (question.answers[index].act)(context),
            None => Transition::Stay,
        }
    }
}
