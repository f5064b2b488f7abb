//! The check-in for fingers. Cards have no room for rows that large, so all the rows are in one list.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Hit, List, Menu, Ui};
use afterglow_core::{Rect, Text, Vec2};

use super::board::{Board, Face};
use super::rows::{self, Row, Stop};
use crate::party::Member;
use crate::roster::Driver;
use crate::screens::widgets::{draw_person, draw_robot};

const GAP: f32 = 12.0;

impl Board<'_> {
    /// Draws the seats, and the rows that one person can reach. It returns what they pressed.
    pub(super) fn draw_for_fingers(
        &self,
        ui: &mut Ui,
        menu: &mut Menu,
        person: &Member,
    ) -> Option<(Stop, Hit)> {
        let mut area = ui.content();
        let seats = if ui.is_tall() {
            area.cut_top(190.0)
        } else {
            area.cut_left(440.0)
        };
        area.cut_top(ui.by_shape(0.0, 20.0));
        area.cut_left(ui.by_shape(24.0, 0.0));
        self.draw_seats(ui, seats);

        let lobby = self.lobby;
        let focus = lobby.visitors.get(&person.badge)?.focus;
        let mut stops = rows::reachable(
            lobby.info(),
            lobby.config.mode,
            &self.context.party,
            person,
            focus,
        );
        // The way out is the page's own, and a queue is for pads that are passed round.
        stops.retain(|stop| !matches!(stop, Stop::Menus | Stop::AddToQueue));
        stops.sort_by_key(|stop| !matches!(stop, Stop::Card(_, Row::Ready)));
        ui.list(menu, area, |list| {
            let mut pressed = None;
            for stop in stops {
                if let Some(hit) = self.add_row(list, stop, person) {
                    pressed = Some((stop, hit));
                }
            }
            pressed
        })
    }

    fn add_row(&self, list: &mut List, stop: Stop, person: &Member) -> Option<Hit> {
        let party = &self.context.party;
        let accent = list.ui.palette.accent;
        let (label, face) = self.face(stop);
        let label = match stop {
            Stop::Mode => "Mode".into(),
            Stop::Card(_, Row::Handle) => "Handle".into(),
            Stop::Card(badge, Row::Option(opt)) => {
                let options = party.member(badge)?.options(self.lobby.info());
                return list.value(opt.label, opt.show(&options), accent, "");
            }
            Stop::Card(badge, Row::Remove) => {
                let is_held = list.hold_button(format_args!("REMOVE {}", party.name_of(badge)), "");
                return is_held.then_some(Hit::Confirm);
            }
            Stop::Card(badge, Row::Level | Row::More) if badge != person.badge => {
                party.name_of(badge)
            }
            _ => label.into(),
        };
        match face {
            Face::Dial(value) => list.value(label, value, accent, ""),
            Face::Button(text) => list
                .button(format!("{label} {text}").trim(), "")
                .then_some(Hit::Confirm),
        }
    }

    fn draw_seats(&self, ui: &mut Ui, area: Rect) {
        let count = self.lobby.config.mode.seats;
        let columns = ui.by_shape(count.min(2), count);
        let seated = self.context.party.seated();
        for index in 0..count {
            let card = area
                .row(index / columns, count.div_ceil(columns), GAP)
                .column(index % columns, columns, GAP);
            let Some(member) = seated.get(index) else {
                let muted = ui.palette.muted();
                ui.canvas
                    .rect(card, muted.alpha(0.35))
                    .round(6.0)
                    .outline(2.0)
                    .crisp();
                ui.canvas
                    .text(card.centre(), Text::small(30.0, muted).centred(), "VACANT");
                continue;
            };
            let mut inside = self.draw_frame(ui, card, member);
            let style = Text::small(30.0, member.color())
                .centred()
                .within(inside.w)
                .at_least(22.5);
            ui.canvas.text(
                inside.cut_top(40.0).centre(),
                style,
                self.context.party.name_of(member.badge),
            );
            let scale = (inside.h / 170.0).min(1.0);
            match member.driver {
                Driver::Cpu(level) => ui.canvas.moved(inside.centre(), scale, |canvas| {
                    draw_robot(canvas, member.color(), level)
                }),
                _ => ui.canvas.moved(inside.centre(), 5.0 * scale, |canvas| {
                    draw_person(canvas, Vec2::ZERO, member.color())
                }),
            }
        }
    }
}
