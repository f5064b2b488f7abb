//! The menu over a paused run.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Menu, Nav, Ui, WARNING};
use afterglow_core::{Opt, Rect, Seating, Text, vec2};

use crate::context::Context;
use crate::input::Source;
use crate::run::Session;

/// The rows that every run has.
const COMMON_ROWS: usize = 6;
const ROW_HEIGHT: f32 = 48.0;

#[derive(Clone, Copy)]
pub(super) enum PauseChoice {
    Resume,
    Guide,
    Restart,
    EndRun,
    Settings,
    Controls,
    Quit,
}

#[derive(Default)]
pub(super) struct PauseMenu {
    menu: Menu,
    /// The cursor of the question that comes before a long run is restarted.
    question: Option<Menu>,
}

fn live_options(session: &Session) -> impl Iterator<Item = Opt> + use<> {
    session
        .run()
        .mode()
        .options
        .iter()
        .copied()
        .filter(Opt::is_live)
}

impl PauseMenu {
    pub fn frame(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Option<PauseChoice> {
        if self.question.is_some() {
            return self.ask_about_restart(ui, session);
        }
        let has_drop_in = session.run().mode().seating == Seating::DropIn;
        let extra_rows = usize::from(has_drop_in) + usize::from(session.has_score_so_far());
        let rows = COMMON_ROWS + live_options(session).count() + extra_rows;
        let area = Rect::around(
            ui.page.centre() + vec2(0.0, 30.0),
            vec2(440.0, ROW_HEIGHT * rows as f32),
        );
        let centred = |style: Text| style.centred().within(680.0);
        let title = centred(Text::large(56.0, ui.palette.trim).glow(1.0));
        ui.canvas
            .text(area.at(0.5, 0.0) - vec2(0.0, 70.0), title, "PAUSED");

        let choice = ui.list(&mut self.menu, area, |list| {
            fill_rows(context, list, session)
        });

        let below = area.at(0.5, 1.0) + vec2(0.0, 30.0);
        if let Some(seat) = session.roster().seat_with(Source::NextPad) {
            let name = &session.run().setup().seats[seat].name;
            ui.canvas.text(
                below,
                centred(Text::large(20.0, WARNING)),
                format_args!("{name} HAS NO PAD"),
            );
            let advice = "Plug it in, or claim the seat with any button.";
            ui.canvas.text(
                below + vec2(0.0, 36.0),
                centred(Text::small(28.0, ui.palette.ink)),
                advice,
            );
        } else {
            ui.canvas.text(
                below,
                centred(Text::small(28.0, ui.palette.muted())),
                ui.help,
            );
        }

        if ui.took(Nav::Back) {
            return Some(PauseChoice::Resume);
        }
        // With several people, one of them should not end everyone's match by a slip.
        let is_costly = session.is_long() || session.roster().people().count() > 1;
        if matches!(choice, Some(PauseChoice::Restart)) && is_costly {
            self.question = Some(Menu::default());
            return None;
        }
        choice
    }

    fn ask_about_restart(&mut self, ui: &mut Ui, session: &Session) -> Option<PauseChoice> {
        let area = Rect::around(
            ui.page.centre() + vec2(0.0, 60.0),
            vec2(440.0, ROW_HEIGHT * 2.0),
        );
        let title = Text::large(56.0, ui.palette.trim)
            .glow(1.0)
            .centred()
            .within(680.0);
        ui.canvas
            .text(area.at(0.5, 0.0) - vec2(0.0, 120.0), title, "RESTART?");
        let cost = if session.is_long() && session.has_score_so_far() {
            "This run ends here, and its score is entered."
        } else {
            "This run ends here, and cannot be continued."
        };
        let style = Text::small(30.0, ui.palette.ink).centred().within(680.0);
        ui.canvas
            .text(area.at(0.5, 0.0) - vec2(0.0, 44.0), style, cost);
        let [no, yes] = ui.list(self.question.as_mut()?, area, |list| {
            [
                list.button("NO, GO BACK", ""),
                list.button("YES, RESTART", ""),
            ]
        });
        if no || yes || ui.took(Nav::Back) {
            self.question = None;
        }
        yes.then_some(PauseChoice::Restart)
    }
}

/// It promises only what is on the disk.
fn quit_help(context: &Context, session: &Session) -> &'static str {
    if !session.can_be_continued() {
        ""
    } else if context.store.is_run_saved(session.replay_name()) {
        "Continue brings you back to this moment."
    } else {
        "This moment is not saved yet."
    }
}

fn fill_rows(context: &mut Context, list: &mut List, session: &mut Session) -> Option<PauseChoice> {
    let mut choice = None;
    if list.button("RESUME", "") {
        choice = Some(PauseChoice::Resume);
    }
    for opt in live_options(session) {
        let mut options = session.run().setup().options.clone();
        if list.option(opt, &mut options) {
            session.set_option(opt, options.get(opt));
        }
    }
    if session.has_room() {
        if list.button(
            "ADD PLAYER 2",
            "On another pad, or on half of the keyboard. A pad's top button ◓ joins too.",
        ) {
            session.join(context, None);
        }
    } else if session.run().mode().seating == Seating::DropIn
        && list.button("PLAYER 2 LEAVES", "The run goes on with one player.")
    {
        session.leave(context);
    }

    let end_run = (
        PauseChoice::EndRun,
        "END RUN",
        "This run ends here, and its score is entered.",
    );
    let mut rows = vec![
        (
            PauseChoice::Guide,
            "GUIDE",
            "The controls, and what everything is.",
        ),
        (
            PauseChoice::Restart,
            "RESTART",
            "This run ends, and another begins.",
        ),
        (
            PauseChoice::Settings,
            "SETTINGS",
            "Changes apply to this run too.",
        ),
        (
            PauseChoice::Controls,
            "CONTROLS",
            "Change the keys and buttons.",
        ),
        (PauseChoice::Quit, "QUIT", quit_help(context, session)),
    ];
    if session.has_score_so_far() {
        rows.insert(2, end_run);
    }
    for (row, label, help) in rows {
        if list.button(label, help) {
            choice = Some(row);
        }
    }
    choice
}
