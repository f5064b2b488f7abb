//! How one seat looks at check-in.

use afterglow_core::host::CPU_LEVELS;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Ui, WARNING};
use afterglow_core::{Color, Rect, Text, ease, vec2};

use super::board::Board;
use super::rows::{self, Stop};
use crate::input::Source;
use crate::party::Member;
use crate::roster::Driver;
use crate::screens::widgets::{door, draw_person, draw_robot};

const ROW_HEIGHT: f32 = 46.0;
/// A word for each quarter of the CPU's levels.
const SKILLS: [&str; 4] = ["Beginner", "Steady", "Sharp", "Ruthless"];

fn centred_line(ui: &mut Ui, area: Rect, style: Text, text: &str) {
    ui.canvas
        .text(area.centre(), style.centred().within(area.w), text);
}

impl Board<'_> {
    pub(super) fn draw_vacancy(&mut self, ui: &mut Ui, area: Rect, is_first: bool) {
        let palette = ui.palette;
        ui.canvas
            .rect(area, palette.background.mix(Color::BLACK, 0.2))
            .round(6.0)
            .crisp();
        ui.canvas
            .rect(area, palette.muted().alpha(0.35))
            .round(6.0)
            .outline(2.0)
            .crisp();
        let mut inside = area.grow(-8.0);
        centred_line(
            ui,
            inside.cut_top(48.0),
            Text::large(24.0, palette.muted()),
            "VACANT",
        );
        let figure = inside.cut_top(0.3 * area.h);
        ui.canvas.moved(figure.centre(), 5.0, |canvas| {
            draw_person(canvas, vec2(0.0, 0.0), palette.muted().alpha(0.2))
        });
        if !is_first {
            return;
        }
        let blink = 0.7 + 0.3 * ease::pulse(self.context.time * 0.8);
        centred_line(
            ui,
            inside.cut_top(40.0),
            Text::small(30.0, palette.accent.alpha(blink)),
            "TO JOIN, PRESS",
        );
        centred_line(
            ui,
            inside.cut_top(30.0),
            Text::small(24.0, palette.ink),
            "a button on a pad",
        );
        for (half, way) in [
            (Source::Wasd, "Space for W A S D"),
            (Source::Arrows, "Enter for the arrows"),
        ] {
            if self.context.party.holder(half).is_none() {
                centred_line(
                    ui,
                    inside.cut_top(30.0),
                    Text::small(24.0, palette.ink),
                    way,
                );
            }
        }
        if self.context.party.has_room() {
            self.draw_row(ui, Stop::SeatCpu, inside.cut_bottom(ROW_HEIGHT - 4.0));
        }
    }

    /// Draws a card's frame, and returns the room inside it.
    pub(super) fn draw_frame(&self, ui: &mut Ui, area: Rect, member: &Member) -> Rect {
        let is_ready = self
            .lobby
            .visitors
            .get(&member.badge)
            .map_or(!member.is_person(), |visitor| visitor.is_ready);
        ui.canvas
            .rect(area, ui.palette.background.mix(Color::BLACK, 0.3))
            .crisp();
        ui.canvas
            .rect(Rect { h: 90.0, ..area }, member.color().alpha(0.16))
            .fade(1.0);
        ui.canvas
            .tube_frame(area, if is_ready { 4.0 } else { 2.0 }, member.color());
        area.grow(-8.0)
    }

    pub(super) fn draw_card(&mut self, ui: &mut Ui, mut area: Rect, member: &Member) {
        let info = self.lobby.info();
        let heading = area.cut_top(44.0);
        centred_line(
            ui,
            heading,
            Text::large(24.0, member.color()).glow(0.8).or_narrow(),
            &self.context.party.name_of(member.badge),
        );
        let leaving = door::leaving(self.context, &[])
            .into_iter()
            .find(|(leaver, _)| leaver.badge == member.badge);
        let about = area.cut_top(28.0);
        match leaving {
            Some((_, seconds)) if self.context.party.has_company() => {
                ui.hold_progress(about, seconds, WARNING);
                centred_line(
                    ui,
                    about,
                    Text::small(24.0, ui.palette.ink),
                    "HOLD TO LEAVE",
                );
            }
            _ => centred_line(
                ui,
                about,
                Text::small(24.0, ui.palette.muted()),
                &self.about(member),
            ),
        }

        let shows_back = self.lobby.shows_back(member.badge);
        let rows = if shows_back {
            rows::back(info, member)
        } else {
            rows::front(info, member)
        };
        let pitch = ROW_HEIGHT.min(area.h / 8.0).min(area.h / rows.len() as f32);
        let list = area.cut_bottom(pitch * rows.len() as f32 - 4.0);
        for (index, row) in rows.iter().enumerate() {
            self.draw_row(
                ui,
                Stop::Card(member.badge, *row),
                list.row(index, rows.len(), 4.0),
            );
        }
        if !shows_back {
            self.draw_body(ui, area.grow(-4.0), member);
        }
    }

    /// The device and the record of a person, or how good a CPU is.
    fn about(&self, member: &Member) -> String {
        let device = match (&member.driver, self.context.party.source_in_play(member)) {
            (Driver::Cpu(level), _) => {
                return SKILLS
                    [(usize::from(level.saturating_sub(1)) * 2 / 5).min(SKILLS.len() - 1)]
                .into();
            }
            (_, None) => return "From your settings".into(),
            (_, Some(Source::NextPad)) => return "No pad".into(),
            (_, Some(Source::Pad(pad))) => format!("Pad {}", pad + 1),
            (_, Some(Source::Wasd)) => "W A S D".into(),
            (_, Some(Source::Arrows)) => "Arrows".into(),
            _ => "Keyboard".into(),
        };
        match member.tally.wins {
            0 => device,
            1 => format!("{device}, 1 win"),
            wins => format!("{device}, {wins} wins"),
        }
    }

    /// What is special about the seat, over its controls or its face.
    fn draw_body(&self, ui: &mut Ui, mut area: Rect, member: &Member) {
        let info = self.lobby.info();
        let options = member.options(info);
        let is_pressing = member.device().is_some_and(|device| {
            self.context
                .devices
                .held
                .iter()
                .any(|(held, _)| *held == device || !(held.is_pad() || device.is_pad()))
        });
        let special = Vec::from_iter(
            rows::seat_options(info).filter(|opt| options.get(*opt) != opt.default_value()),
        );
        let lights_height = 22.0 * info.actions_in(self.lobby.config.mode).len() as f32;
        let has_room_for_both = area.h >= lights_height + 24.0 * special.len() as f32;
        if has_room_for_both || !is_pressing {
            for opt in special {
                centred_line(
                    ui,
                    area.cut_top(24.0),
                    Text::small(24.0, ui.palette.trim),
                    &format!("{} {}", opt.label.to_uppercase(), opt.show(&options)),
                );
            }
        }
        let scale = (area.h / 150.0).min(1.0);
        match (&member.driver, self.context.party.source_in_play(member)) {
            (Driver::Cpu(level), _) => ui.canvas.moved(area.centre(), scale, |canvas| {
                draw_robot(canvas, member.color(), *level)
            }),
            (_, None) => ui.canvas.moved(area.centre(), scale, |canvas| {
                draw_robot(canvas, member.color(), *CPU_LEVELS.end())
            }),
            (_, Some(Source::NextPad)) => {
                let note = "Sits out until a pad is back. Press any button on it.";
                ui.canvas.paragraph(
                    area.at(0.5, 0.3),
                    area.w,
                    Text::small(26.0, ui.palette.ink).centred(),
                    note,
                );
            }
            (_, Some(source)) if area.h >= lights_height => {
                self.draw_lights(ui, area, source, member)
            }
            _ => ui.canvas.moved(area.centre(), 5.0 * scale, |canvas| {
                draw_person(canvas, vec2(0.0, 0.0), member.color())
            }),
        }
    }

    /// Each control lights up while it is held, so that two people can test one keyboard.
    fn draw_lights(&self, ui: &mut Ui, area: Rect, source: Source, member: &Member) {
        let info = self.lobby.info();
        let devices = &self.context.devices;
        let device = if source.is_pad() {
            source
        } else {
            Source::Keys
        };
        let bindings = self
            .context
            .store
            .settings()
            .profile(member.driver.profile())
            .bindings(info, source);
        let actions = info.actions_in(self.lobby.config.mode);
        for (index, &action) in actions.iter().enumerate() {
            let line = area.row(index, actions.len().max(6), 0.0);
            let mut color = ui.palette.muted();
            if bindings
                .controls_of(action)
                .any(|control| devices.held.contains(&(device, control)))
            {
                ui.canvas.rect(line, member.color().alpha(0.3)).round(4.0);
                color = ui.palette.ink;
            }
            let style = Text::small(24.0, color);
            let taken = ui.canvas.text(line.at(0.02, 0.5), style, action.label);
            if let Some(control) = bindings.controls_of(action).next() {
                ui.canvas.text(
                    line.at(0.98, 0.5),
                    style.right().within(line.w - taken - 12.0),
                    devices.label(source, control),
                );
            }
        }
    }
}
