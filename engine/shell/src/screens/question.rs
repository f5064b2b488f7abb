//! Asks before something that cannot be undone, or offers what can be done with a thing.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Menu, Ui};

use super::route::{Question, Transition};
use super::screen::Screen;
use super::widgets::begin_dialog;
use crate::context::Context;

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
        let rows = begin_dialog(ui, &question.title, &question.text, question.answers.len());
        let mut chosen = None;
        ui.arriving(ui.age, |ui| {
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
