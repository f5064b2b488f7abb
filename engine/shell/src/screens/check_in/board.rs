//! The check-in's picture: the cards, and beside them the match's options and the queue.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Ui, WARNING};
use afterglow_core::{Color, Rect, Text, vec2};

use super::lobby::{HandleChoice, Lobby};
use super::rows::{self, Row, Stop};
use crate::context::Context;
use crate::party::{Badge, Member};
use crate::roster::Driver;
use crate::store::Profile;

const GAP: f32 = 14.0;
const MAX_CARD_WIDTH: f32 = 380.0;

/// One frame's drawing, and where it has put things.
pub(super) struct Board<'a> {
    pub context: &'a Context,
    pub lobby: &'a Lobby,
    pub stops: Vec<(Stop, Rect)>,
    /// The cards that are left empty for a handle to be entered on.
    pub naming: Vec<(Badge, Rect)>,
}

/// What a row shows.
pub(super) enum Face {
    Button(String),
    Dial(String),
}

impl<'a> Board<'a> {
    pub fn new(context: &'a Context, lobby: &'a Lobby) -> Self {
        Self {
            context,
            lobby,
            stops: Vec::new(),
            naming: Vec::new(),
        }
    }

    pub fn draw(context: &'a Context, lobby: &'a Lobby, ui: &mut Ui) -> Self {
        let mut board = Self::new(context, lobby);
        let mut cards = ui.by_shape(
            Rect::new(36.0, 104.0, 1208.0, 534.0),
            Rect::new(30.0, 136.0, 660.0, 1040.0),
        );
        let match_rows = rows::of_match(lobby.info(), lobby.config.mode, &context.party);
        let [options, queue] = if ui.is_tall() {
            let below = cards.cut_bottom(226.0).columns(GAP);
            cards.cut_bottom(4.0);
            below
        } else {
            let mut beside = cards.cut_right(280.0);
            cards.cut_right(GAP + 4.0);
            let share = (match_rows.len() as f32 + 1.0) / (match_rows.len() as f32 + 6.0);
            [beside.cut_top(beside.h * share), beside]
        };
        board.draw_cards(ui, cards);
        board.draw_column(ui, options, "THE MATCH", &match_rows);
        board.draw_column(ui, queue, "NEXT UP", &rows::of_queue(&context.party));
        let corner = vec2(ui.by_shape(1244.0, 690.0), ui.page.h - 58.0);
        let width = ui.by_shape(280.0, 220.0);
        board.draw_row(
            ui,
            Stop::Menus,
            Rect::new(corner.x - width, corner.y, width, 44.0),
        );
        board
    }

    fn draw_cards(&mut self, ui: &mut Ui, area: Rect) {
        let count = self.lobby.config.mode.seats;
        let columns = ui.by_shape(count, count.min(2));
        let area = Rect::around(
            area.centre(),
            vec2(area.w.min(MAX_CARD_WIDTH * columns as f32), area.h),
        );
        let seated = self.context.party.seated();
        for index in 0..count {
            let card = area
                .row(index / columns, count.div_ceil(columns), GAP)
                .column(index % columns, columns, GAP);
            let Some(member) = seated.get(index) else {
                self.draw_vacancy(ui, card, index == seated.len());
                continue;
            };
            let inside = self.draw_frame(ui, card, member);
            if self
                .lobby
                .visitors
                .get(&member.badge)
                .is_some_and(|visitor| visitor.naming.is_some())
            {
                self.naming.push((member.badge, inside));
            } else {
                self.draw_card(ui, inside, member);
            }
        }
    }

    fn draw_column(&mut self, ui: &mut Ui, mut area: Rect, heading: &str, stops: &[Stop]) {
        if stops.is_empty() {
            return;
        }
        ui.canvas.text(
            area.cut_top(36.0).at(0.02, 0.5),
            Text::small(30.0, ui.palette.trim),
            heading,
        );
        let pitch = (area.h / stops.len() as f32).min(46.0);
        for stop in stops {
            let place = area.cut_top(pitch);
            self.draw_row(
                ui,
                *stop,
                Rect {
                    h: pitch - 4.0,
                    ..place
                },
            );
        }
    }

    pub(super) fn draw_row(&mut self, ui: &mut Ui, stop: Stop, area: Rect) {
        self.stops.push((stop, area));
        let has_focus = self
            .lobby
            .visitors
            .values()
            .any(|visitor| visitor.focus == stop);
        let mut style = ui.row(area, has_focus);
        let mut dial = area;
        let (label, face) = self.face(stop);
        if !label.is_empty() {
            let room = dial.cut_left(0.5 * area.w);
            ui.canvas.text(
                room.at(0.0, 0.5) + vec2(8.0, 0.0),
                style.within(room.w - 8.0),
                label.to_uppercase(),
            );
        }
        let member = match stop {
            Stop::Card(badge, _) => self.context.party.member(badge),
            _ => None,
        };
        if let Some(member) = member
            && self.is_lit(member, stop)
        {
            // Dark letters on the full colour would drown in its bloom.
            ui.canvas
                .rect(area, member.color().mix(Color::BLACK, 0.62))
                .round(10.0)
                .crisp();
            style = Text::small(36.0, Color::WHITE);
        }
        ui.hold_progress(
            area,
            if matches!(stop, Stop::Card(_, Row::Remove)) {
                self.lobby.held_seconds(self.context, stop)
            } else {
                0.0
            },
            WARNING,
        );
        match face {
            Face::Button(text) => drop(ui.canvas.text(
                dial.centre(),
                style.centred().within(dial.w - 8.0),
                text,
            )),
            Face::Dial(value) => ui.dial(dial, value, ui.palette.accent, has_focus),
        }
    }

    /// A person who is ready has their colour on that row, and one who waits on their line.
    fn is_lit(&self, member: &Member, stop: Stop) -> bool {
        let is_ready = self
            .lobby
            .visitors
            .get(&member.badge)
            .is_some_and(|visitor| visitor.is_ready);
        let is_waiting = self
            .context
            .party
            .queue()
            .iter()
            .any(|other| other.badge == member.badge);
        is_waiting || (is_ready && stop == Stop::Card(member.badge, Row::Ready))
    }

    /// A row's label, if it has one beside its value, and its face.
    pub(super) fn face(&self, stop: Stop) -> (&'static str, Face) {
        let config = &self.lobby.config;
        let face = match stop {
            Stop::MatchOption(opt) => return (opt.label, Face::Dial(opt.show(&config.options))),
            Stop::Card(badge, row) => match self.context.party.member(badge) {
                Some(member) => self.card_face(member, row),
                None => Face::Button(String::new()),
            },
            Stop::ClearHandicaps => Face::Button("CLEAR HANDICAPS".into()),
            Stop::SeatCpu => Face::Button("SEAT A CPU".into()),
            Stop::Mode => Face::Dial(config.mode.title.to_uppercase()),
            Stop::AddToQueue => Face::Dial(match &self.lobby.newcomer {
                HandleChoice::Guest => "ADD A GUEST".into(),
                HandleChoice::Profile(handle) => format!("ADD {handle}"),
                HandleChoice::New => "ADD A NEW HANDLE".into(),
            }),
            Stop::Menus => Face::Button("TO THE MENUS".into()),
        };
        ("", face)
    }

    fn card_face(&self, member: &Member, row: Row) -> Face {
        let visitor = self.lobby.visitors.get(&member.badge);
        let is_seated = self
            .context
            .party
            .seated()
            .iter()
            .any(|other| other.badge == member.badge);
        let label = match (row, &member.driver) {
            (Row::Handle, _) if visitor.is_some_and(|visitor| visitor.wants_new_handle) => {
                return Face::Dial("NEW HANDLE".into());
            }
            (Row::Handle, driver) => {
                return Face::Dial(driver.profile().unwrap_or(Profile::GUEST).into());
            }
            (Row::Level, Driver::Cpu(level)) => return Face::Dial(format!("LEVEL {level}")),
            (Row::Level, _) => return Face::Dial("OUTSIDE BOT".into()),
            (Row::Option(opt), _) => {
                return Face::Dial(format!(
                    "{} {}",
                    opt.label.to_uppercase(),
                    opt.show(&member.options(self.lobby.info()))
                ));
            }
            (Row::Remove, _) if !is_seated => return Face::Button(member.name()),
            (Row::Remove, _) => "HOLD TO REMOVE",
            (Row::Ready, _) if visitor.is_some_and(|visitor| visitor.is_ready) => "READY!",
            (Row::Ready, _) => "READY?",
            (Row::More, _) => "OPTIONS",
            (Row::Controls, _) => "CONTROLS",
            (Row::Handling, _) => "HANDLING",
            (Row::Done, _) => "DONE",
        };
        Face::Button(label.into())
    }
}
