//! The menu over a paused run. Where several people play, it belongs to whoever paused.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Menu, Nav, Ui, WARNING};
use afterglow_core::{Opt, Rect, Seating, Text, Vec2, vec2};

use crate::context::Context;
use crate::input::{MenuOwner, Source};
use crate::run::Session;

const WIDTH: f32 = 460.0;
/// Notes wrap at this width.
const NOTE_WIDTH: f32 = 680.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PauseChoice {
    Resume,
    Guide,
    Restart,
    EndRun,
    Settings,
    /// These are for the player of a seat.
    Controls(usize),
    Handling(usize),
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Choice(PauseChoice),
    Option(Opt),
    Join,
    Leave,
    Wait,
    SeatCpu(usize),
    DropOut(usize),
}

pub(super) struct PauseMenu {
    pub owner: MenuOwner,
    menu: Menu,
    /// The seat that the first rows were about in the last frame.
    lost_seat: Option<usize>,
    /// The cursor of the question that comes before a long run is restarted.
    question: Option<Menu>,
}

fn draw_note(ui: &mut Ui, anchor: Vec2, style: Text, text: &str) {
    ui.canvas
        .paragraph(anchor, NOTE_WIDTH, style.centred(), text);
}

fn draw_title(ui: &mut Ui, anchor: Vec2, title: &str) {
    ui.canvas.text(
        anchor,
        Text::large(56.0, ui.palette.trim.mix(ui.palette.ink, 0.3))
            .glow(1.0)
            .centred()
            .within(NOTE_WIDTH),
        title,
    );
}

impl PauseMenu {
    pub fn new(owner: MenuOwner) -> Self {
        Self {
            owner,
            menu: Menu::default(),
            lost_seat: None,
            question: None,
        }
    }

    /// The seat of whoever works the menu. Of two at one keyboard, it is the one who has just pressed.
    fn own_seat(&self, context: &Context, session: &Session) -> Option<usize> {
        let roster = session.roster();
        match self.owner {
            MenuOwner::Device(Source::Pad(pad)) => roster.seat_of_pad(pad),
            MenuOwner::Device(_) => {
                let first_typist = roster
                    .people()
                    .find(|(_, source)| !source.is_pad())
                    .map(|(seat, _)| seat);
                context
                    .menu_source
                    .and_then(|half| roster.seat_with(half))
                    .or(first_typist)
            }
            MenuOwner::Everyone | MenuOwner::Vacant => None,
        }
    }

    fn rows(&self, context: &Context, session: &Session) -> Vec<Row> {
        let run = session.run();
        let mut rows = match session.seat_without_pad() {
            Some(seat) if session.roster().people().count() > 1 => {
                vec![Row::Wait, Row::SeatCpu(seat), Row::DropOut(seat)]
            }
            Some(_) => vec![Row::Wait],
            None => vec![Row::Choice(PauseChoice::Resume)],
        };
        rows.extend(
            run.mode()
                .options
                .iter()
                .copied()
                .filter(Opt::is_live)
                .map(Row::Option),
        );
        if session.has_room() {
            rows.push(Row::Join);
        } else if run.mode().seating == Seating::DropIn && session.seat_without_pad().is_none() {
            rows.push(Row::Leave);
        }
        let first_person = session.roster().people().next().map_or(0, |(seat, _)| seat);
        let seat = self.own_seat(context, session).unwrap_or(first_person);
        if rows.len() > 1 && rows[0] == Row::Wait {
            rows.extend([PauseChoice::Restart, PauseChoice::Quit].map(Row::Choice));
            return rows;
        }
        let mut choices = vec![PauseChoice::Guide, PauseChoice::Restart];
        if session.has_score_so_far() {
            choices.push(PauseChoice::EndRun);
        }
        choices.push(PauseChoice::Settings);
        // A phone has little room, and Settings leads to both.
        if !context.devices.is_handheld {
            choices.push(PauseChoice::Controls(seat));
            if !run.cabinet().info.handling_options().is_empty() {
                choices.push(PauseChoice::Handling(seat));
            }
        }
        choices.push(PauseChoice::Quit);
        rows.extend(choices.into_iter().map(Row::Choice));
        rows
    }

    pub fn frame(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Option<PauseChoice> {
        if self.question.is_some() {
            return self.ask_about_restart(ui, session);
        }
        // The rows move when a pad goes or returns, so the cursor goes back to the harmless one.
        if std::mem::replace(&mut self.lost_seat, session.seat_without_pad()) != self.lost_seat {
            self.menu = Menu::default();
        }
        let rows = self.rows(context, session);
        let area = Rect::around(
            ui.page.centre() + vec2(0.0, 30.0),
            vec2(
                WIDTH,
                (ui.row_pitch() * rows.len() as f32).min(ui.page.h - 190.0),
            ),
        );
        draw_title(
            ui,
            area.at(0.5, 0.0)
                - vec2(
                    0.0,
                    if self.lost_seat.is_some() {
                        124.0
                    } else {
                        100.0
                    },
                ),
            "PAUSED",
        );
        self.draw_owner(context, ui, session, area);

        let opacity = if self.owner == MenuOwner::Vacant && ui.pointer().is_none() {
            0.5
        } else {
            1.0
        };
        let chosen = ui.transformed(vec2(0.0, 0.0), 1.0, opacity, |ui| {
            ui.list(&mut self.menu, area, |list| {
                let mut chosen = None;
                for row in rows {
                    if add_row(context, list, session, row) {
                        chosen = Some(row);
                    }
                }
                chosen
            })
        });
        draw_note(
            ui,
            area.at(0.5, 1.0) + vec2(0.0, 20.0),
            Text::small(28.0, ui.palette.muted()),
            ui.help,
        );
        if ui.took(Nav::Back) {
            return Some(PauseChoice::Resume);
        }
        self.act(context, session, chosen?)
    }

    fn act(
        &mut self,
        context: &mut Context,
        session: &mut Session,
        row: Row,
    ) -> Option<PauseChoice> {
        match row {
            Row::Choice(PauseChoice::Restart)
                if session.is_long() && session.roster().entrants.len() == 1 =>
            {
                self.question = Some(Menu::default())
            }
            Row::Choice(choice) => return Some(choice),
            Row::Join => session.join(context, None),
            Row::Leave => session.leave(context),
            Row::SeatCpu(seat) => {
                session.seat_stand_in(context, seat);
                return Some(PauseChoice::Resume);
            }
            Row::DropOut(seat) => {
                session.drop_out(context, seat);
                return Some(PauseChoice::Resume);
            }
            Row::Option(_) | Row::Wait => {}
        }
        None
    }

    /// Says whose menu it is, and whose pad has gone.
    fn draw_owner(&self, context: &Context, ui: &mut Ui, session: &Session, list: Rect) {
        let setup = session.run().setup();
        let mut anchor = list.at(0.5, 0.0) - vec2(0.0, 38.0);
        if let Some(seat) = session.seat_without_pad() {
            let others = session
                .roster()
                .people()
                .filter(|(_, source)| *source == Source::NextPad)
                .count()
                - 1;
            let more = if others > 0 {
                format!(", LIKE {others} MORE")
            } else {
                String::new()
            };
            draw_note(
                ui,
                anchor - vec2(0.0, 18.0),
                Text::small(36.0, WARNING),
                &format!("{} HAS NO PAD{more}", setup.seats[seat].name),
            );
            anchor.y += 16.0;
        }
        let is_shared_keyboard = session.roster().seat_with(Source::Wasd).is_some()
            && self.owner == MenuOwner::Device(Source::Keys);
        let Some(general) = context.describe_owner(self.owner) else {
            return;
        };
        let (text, color) = match self.own_seat(context, session) {
            Some(seat) if !is_shared_keyboard => (
                format!("{} has the menu", setup.seats[seat].name),
                setup.color(seat),
            ),
            _ => (general, ui.palette.ink),
        };
        let color = if ui.canvas.is_light() {
            ui.palette.ink
        } else {
            color
        };
        draw_note(ui, anchor, Text::small(32.0, color), &text);
    }

    fn ask_about_restart(&mut self, ui: &mut Ui, session: &Session) -> Option<PauseChoice> {
        let area = Rect::around(
            ui.page.centre() + vec2(0.0, 60.0),
            vec2(WIDTH, ui.row_pitch() * 2.0),
        );
        draw_title(ui, area.at(0.5, 0.0) - vec2(0.0, 120.0), "RESTART?");
        let cost = if session.has_score_so_far() {
            "This run ends here, and its score is entered."
        } else {
            "This run ends here, and cannot be continued."
        };
        draw_note(
            ui,
            area.at(0.5, 0.0) - vec2(0.0, 44.0),
            Text::small(30.0, ui.palette.ink),
            cost,
        );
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

/// Returns whether the row was chosen. What would end something for others has to be held.
fn add_row(context: &Context, list: &mut List, session: &mut Session, row: Row) -> bool {
    let has_company = session.roster().people().count() > 1 || context.party.has_company();
    let is_match = session.roster().entrants.len() > 1 || has_company;
    let (label, help, needs_hold) = match row {
        Row::Option(opt) => {
            let mut options = session.run().setup().options.clone();
            if list.option(opt, &mut options) {
                session.set_option(opt, options.get(opt));
            }
            return false;
        }
        Row::Join => (
            "ADD PLAYER 2",
            "On another pad, or on half of the keyboard. A pad's top button ◓ joins too.",
            false,
        ),
        Row::Leave => (
            "PLAYER 2 LEAVES",
            "The run goes on with one player.",
            has_company,
        ),
        Row::Wait => (
            "WAIT FOR THE PAD",
            "Plug it back in, or press a button on a spare pad.",
            false,
        ),
        Row::SeatCpu(_) if session.is_ranked() => (
            "LET A CPU PLAY",
            "It plays until the pad is back. The run then enters no score.",
            false,
        ),
        Row::SeatCpu(_) => ("LET A CPU PLAY", "It plays until the pad is back.", false),
        Row::DropOut(_) => ("DROP OUT", "Play goes on without them.", true),
        Row::Choice(PauseChoice::Resume) => ("RESUME", "", false),
        Row::Choice(PauseChoice::Guide) => {
            ("GUIDE", "The controls, and what everything is.", false)
        }
        Row::Choice(PauseChoice::Restart) => {
            ("RESTART", "This run ends, and another begins.", is_match)
        }
        Row::Choice(PauseChoice::EndRun) => (
            "END RUN",
            "This run ends here, and its score is entered.",
            has_company,
        ),
        Row::Choice(PauseChoice::Settings) => ("SETTINGS", "Changes apply to this run too.", false),
        Row::Choice(PauseChoice::Controls(_)) => {
            ("CONTROLS", "Change your keys and buttons.", false)
        }
        Row::Choice(PauseChoice::Handling(_)) => {
            ("HANDLING", "Change how your controls respond.", false)
        }
        Row::Choice(PauseChoice::Quit) => ("QUIT", quit_help(context, session), has_company),
    };
    if needs_hold {
        list.hold_button(label, help)
    } else {
        list.button(label, help)
    }
}
