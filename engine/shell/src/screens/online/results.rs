//! How an online match ended, the room's standings, and the vote on a rematch.

use afterglow_core::host::MenuInput;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Menu, Nav, Ui};
use afterglow_core::{Rect, Summary, Text, Vec2};
use afterglow_net::protocol::{ClientMessage, Refusal, RoomView};
use afterglow_net::{Link, Match};

use super::seats;
use crate::context::Context;
use crate::input::Event;
use crate::run::OnlineSession;
use crate::screens::screen::MAX_ANIMATION_STEP;
use crate::screens::widgets::{MashGuard, Podium, draw_confetti};
use crate::store::ReplayName;

pub(super) enum Choice {
    Queue,
    Room,
    /// With a seat of this screen's own, unless it only watched.
    Review(ReplayName, Option<usize>),
    Watch(ReplayName),
    Leave,
}

pub(super) struct Results {
    headline: &'static str,
    podium: Podium,
    summary: Summary,
    /// Whether somebody at this screen has won, or it only watched.
    is_worth_cheering: bool,
    own_seat: Option<usize>,
    has_review: bool,
    guard: MashGuard,
    menu: Menu,
    age: f32,
}

impl Results {
    pub fn new(game: &Match) -> Self {
        let standings = game.run.standings();
        let own_seats = game.own_seats();
        let has_won = |seat: &usize| standings.get(*seat).is_some_and(|result| result.place == 0);
        Self {
            headline: game.run.outcome().unwrap_or_default().headline,
            podium: Podium::new(&game.run),
            summary: game.run.summary(),
            is_worth_cheering: own_seats.is_empty() || own_seats.iter().any(has_won),
            own_seat: own_seats.first().copied(),
            has_review: game.run.has_review(),
            guard: MashGuard::default(),
            menu: Menu::default(),
            age: 0.0,
        }
    }

    pub fn event(&mut self, event: Event) -> bool {
        self.guard.event(event);
        false
    }

    pub fn frame(
        &mut self,
        context: &Context,
        ui: &mut Ui,
        session: &mut OnlineSession,
    ) -> Option<Choice> {
        self.age += ui.seconds.min(MAX_ANIMATION_STEP);
        self.guard.advance(ui.seconds);
        ui.backdrop();
        if let (Some(color), true) = (self.podium.cheered_color(), self.is_worth_cheering) {
            draw_confetti(ui, self.age, color);
        }
        let mut area = ui.by_shape(
            Rect::new(40.0, 16.0, 1200.0, 680.0),
            Rect::new(30.0, 50.0, 660.0, 1190.0),
        );
        let style = Text::large(32.0, ui.palette.trim)
            .centred()
            .glow(0.9)
            .within(area.w);
        ui.canvas
            .text(area.cut_top(52.0).centre(), style, self.headline);
        self.podium
            .draw_banner(ui, area.cut_top(104.0), &self.summary, self.age);
        let room = session.room().cloned()?;
        let count = room.seats.len().min(afterglow_core::MAX_SEATS);
        let mut side = if ui.is_tall() {
            let with_all_rows = 72.0 * count as f32 + 40.0 + 5.0 * ui.row_pitch();
            area.cut_bottom(with_all_rows.clamp(530.0, 680.0))
        } else {
            area.cut_right(490.0)
        };
        area.cut_right(ui.by_shape(20.0, 0.0));
        area.cut_bottom(ui.by_shape(0.0, 16.0));
        self.podium.draw(ui, area, &self.summary, self.age);

        seats::draw(ui, side.cut_top(72.0 * count as f32), session, &room, count);
        let line = side.cut_top(40.0);
        ui.canvas.text(
            line.at(0.0, 0.5),
            Text::small(28.0, ui.palette.ink).within(line.w),
            status(session, &room),
        );

        let mut opacity = 1.0;
        if self.guard.is_locked() {
            *ui.input() = MenuInput::default();
            opacity = 0.35;
        }
        let choice = ui.transformed(Vec2::ZERO, 1.0, opacity, |ui| {
            ui.list(&mut self.menu, side, |list| {
                rows(
                    context,
                    list,
                    session,
                    &room,
                    self.has_review,
                    self.own_seat,
                )
            })
        });
        if !ui.took(Nav::Back) {
            return choice;
        }
        if session.is_quick_match() && seats::is_ready(&room) {
            session.request(ClientMessage::Ready(false));
            return None;
        }
        Some(if session.is_quick_match() || session.is_over() {
            Choice::Leave
        } else {
            Choice::Room
        })
    }
}

fn status(session: &OnlineSession, room: &RoomView) -> String {
    let ready = room.seats.iter().filter(|seat| seat.is_ready).count();
    if session.connection.link() == Link::Refused(Refusal::Closing) {
        "The server has closed.".into()
    } else if session.is_over() {
        "You are no longer on the server.".into()
    } else if room.seats.len() < 2 {
        "Your rival has left.".into()
    } else if ready > 0 {
        format!("{ready} of {} ready for a rematch.", room.seats.len())
    } else {
        "A rematch starts if all want it.".into()
    }
}

fn rows(
    context: &Context,
    list: &mut List,
    session: &mut OnlineSession,
    room: &RoomView,
    has_review: bool,
    own_seat: Option<usize>,
) -> Option<Choice> {
    let mut choice = None;
    let is_ready = seats::is_ready(room);
    if !session.is_over() {
        if room.seats.len() > 1
            && seats::has_seat(room)
            && list.button(if is_ready { "REMATCH!" } else { "REMATCH?" }, "")
        {
            session.request(ClientMessage::Ready(!is_ready));
        }
        if session.is_quick_match() && list.button("BACK TO THE QUEUE", "") {
            choice = Some(Choice::Queue);
        }
        if !session.is_quick_match() && list.button("BACK TO THE ROOM", "") {
            choice = Some(Choice::Room);
        }
    }
    if let Some(replay) = session.play.as_ref().map(|play| play.replay_name())
        && context.store.has_replay(replay)
    {
        if has_review && list.button("REVIEW", "") {
            choice = Some(Choice::Review(replay.clone(), own_seat));
        }
        if list.button("WATCH THE REPLAY", "") {
            choice = Some(Choice::Watch(replay.clone()));
        }
    }
    if list.button("LEAVE", "") {
        choice = Some(Choice::Leave);
    }
    choice
}
