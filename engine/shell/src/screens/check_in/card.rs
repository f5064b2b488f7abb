//! How one seat looks at check-in.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::Ui;
use afterglow_core::{Color, Info, Rect, Text, Vec2, ease, vec2};

use super::lobby::{Lobby, Occupant, Row, Stop};
use crate::context::Context;
use crate::input::Source;
use crate::roster::Driver;
use crate::store::Profile;

const ROW_HEIGHT: f32 = 50.0;
/// A word for each quarter of the CPU's levels.
const SKILLS: [&str; 4] = ["Beginner", "Steady", "Sharp", "Ruthless"];

pub(super) struct Card<'a> {
    pub context: &'a Context,
    pub info: &'static Info,
    pub lobby: &'a Lobby,
    pub index: usize,
    pub area: Rect,
}

impl Card<'_> {
    /// Draws the card, and returns where each of its rows is.
    pub fn draw(&self, ui: &mut Ui) -> Vec<(Stop, Rect)> {
        let occupant = self.lobby.occupant(self.index);
        let opacity = if occupant.is_some() { 1.0 } else { 0.6 };
        ui.canvas
            .rect(self.area, ui.palette.panel().alpha(opacity))
            .round(4.0)
            .crisp();
        match occupant {
            Some(occupant) => self.draw_occupant(ui, occupant),
            None => self.draw_vacancy(ui),
        }

        let rows = self.lobby.rows(self.index);
        let mut top = self.area.bottom() - 8.0 - ROW_HEIGHT * rows.len() as f32;
        let mut places = Vec::new();
        for row in rows {
            let stop = Stop {
                card: self.index,
                row,
            };
            let place = Rect::new(
                self.area.x + 12.0,
                top,
                self.area.w - 24.0,
                ROW_HEIGHT - 6.0,
            );
            self.draw_row(ui, stop, place);
            places.push((stop, place));
            top += ROW_HEIGHT;
        }
        places
    }

    fn color(&self) -> Color {
        Color::SEATS[self.lobby.seat_of(self.index)]
    }

    /// A centred line of text, some way down from the card's top.
    fn line(&self, ui: &mut Ui, down: f32, style: Text, text: &str) {
        let anchor = self.area.at(0.5, 0.0) + vec2(0.0, down);
        ui.canvas
            .text(anchor, style.centred().within(self.area.w - 24.0), text);
    }

    fn draw_vacancy(&self, ui: &mut Ui) {
        let palette = ui.palette;
        ui.canvas
            .rect(self.area, palette.muted().alpha(0.35))
            .round(4.0)
            .outline(2.0)
            .crisp();
        self.line(
            ui,
            46.0,
            Text::large(24.0, palette.muted().alpha(0.6)),
            "VACANT",
        );
        let blink = 0.55 + 0.45 * ease::pulse(self.context.time * 0.8);
        self.line(
            ui,
            150.0,
            Text::large(16.0, palette.accent.alpha(blink)),
            "TO JOIN, PRESS",
        );

        let mut ways = vec!["a button on a pad"];
        for (half, way) in [
            (Source::Wasd, "Space for W A S D"),
            (Source::Arrows, "Enter for the arrows"),
        ] {
            if self.lobby.card_of(half).is_none() {
                ways.push(way);
            }
        }
        for (index, way) in ways.into_iter().enumerate() {
            self.line(
                ui,
                194.0 + 34.0 * index as f32,
                Text::small(28.0, palette.ink),
                way,
            );
        }
    }

    fn draw_occupant(&self, ui: &mut Ui, occupant: &Occupant) {
        let tube_width = if occupant.is_ready || occupant.is_bot() {
            4.0
        } else {
            2.0
        };
        ui.canvas.tube_frame(self.area, tube_width, self.color());
        let face = self.area.at(0.5, 0.0) + vec2(0.0, 180.0);
        let (name, about) = match &occupant.entrant.driver {
            Driver::Person { source, profile } => {
                let source = self.lobby.source_in_play(self.index).unwrap_or(*source);
                self.draw_lights(ui, source, profile.as_deref());
                let guest = format!("PLAYER {}", self.lobby.seat_of(self.index) + 1);
                (
                    profile.clone().unwrap_or(guest),
                    self.about_person(source, profile.as_deref()),
                )
            }
            Driver::Cpu(level) => {
                draw_robot(ui, face, self.color(), *level);
                let quarter = usize::from(level.saturating_sub(1)) * 2 / 5;
                (
                    format!("CPU {level}"),
                    SKILLS[quarter.min(SKILLS.len() - 1)].into(),
                )
            }
            Driver::Program { name, .. } => {
                draw_robot(
                    ui,
                    face,
                    self.color(),
                    *afterglow_core::host::CPU_LEVELS.end(),
                );
                (name.clone(), "From your settings".into())
            }
        };
        self.line(ui, 46.0, Text::large(24.0, self.color()).glow(0.8), &name);
        self.line(ui, 84.0, Text::small(26.0, ui.palette.muted()), &about);
    }

    /// The device, and the player's record.
    fn about_person(&self, source: Source, profile: Option<&str>) -> String {
        let device = match source {
            Source::Pad(pad) => format!("Pad {}", pad + 1),
            Source::Wasd => "W A S D".into(),
            Source::Arrows => "Arrows".into(),
            _ => "Keyboard".into(),
        };
        let records = &self.context.store.scores().records;
        match profile.and_then(|handle| records.get(handle)) {
            Some(record) => format!(
                "{device}, won {} of {}",
                record.won,
                record.won.saturating_add(record.lost)
            ),
            None => device,
        }
    }

    /// Each control lights up while it is held, so that two people can test one keyboard.
    fn draw_lights(&self, ui: &mut Ui, source: Source, profile: Option<&str>) {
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
            .profile(profile)
            .bindings(self.info, source);
        let area = Rect::new(
            self.area.x + 14.0,
            self.area.y + 110.0,
            self.area.w - 28.0,
            164.0,
        );
        let height = (area.h / self.info.actions.len().max(1) as f32).min(30.0);
        for (index, &action) in self.info.actions.iter().enumerate() {
            let line = Rect {
                y: area.y + height * index as f32,
                h: height,
                ..area
            };
            let mut color = ui.palette.muted();
            if bindings
                .controls_of(action)
                .any(|control| devices.held.contains(&(device, control)))
            {
                ui.canvas.rect(line, self.color().alpha(0.5)).round(4.0);
                color = Color::WHITE;
            }
            let style = Text::small(23.0, color);
            ui.canvas.text(line.at(0.04, 0.5), style, action.label);
            if let Some(control) = bindings.controls_of(action).next() {
                ui.canvas.text(
                    line.at(0.96, 0.5),
                    style.right().within(line.w * 0.45),
                    devices.label(source, control),
                );
            }
        }
    }

    fn draw_row(&self, ui: &mut Ui, stop: Stop, place: Rect) {
        let palette = ui.palette;
        let occupant = self.lobby.occupant(self.index);
        let is_focused = self.lobby.people().any(|(_, person)| person.focus == stop);
        let is_lit = stop.row == Row::Ready && occupant.is_some_and(|person| person.is_ready);
        let fill = if is_lit {
            palette.background.mix(self.color(), 0.45)
        } else {
            palette.background
        };
        ui.canvas.rect(place, fill).round(10.0).crisp();

        let button = |color| Text::large(16.0, color).centred().within(place.w);
        let Some(occupant) = occupant else {
            let color = if is_focused {
                palette.ink
            } else {
                palette.muted()
            };
            ui.canvas.text(place.centre(), button(color), "SEAT A CPU");
            return;
        };
        let value = match (stop.row, &occupant.entrant.driver) {
            (Row::Ready, _) => {
                ui.canvas.text(
                    place.centre(),
                    button(palette.ink),
                    if is_lit { "READY!" } else { "READY?" },
                );
                return;
            }
            (Row::Handle, _) if occupant.wants_new_handle => "NEW HANDLE".into(),
            (Row::Handle, _) => occupant.entrant.profile().unwrap_or(Profile::GUEST).into(),
            (Row::Cpu, Driver::Cpu(level)) => format!("Level {level}"),
            (Row::Cpu, _) => "Outside bot".into(),
            (Row::Option(opt), _) => {
                format!("{} {}", opt.label, opt.show(&occupant.entrant.options))
            }
        };
        ui.dial(place, value, palette.ink, is_focused);
    }
}

/// A face that frowns more with each level.
fn draw_robot(ui: &mut Ui, centre: Vec2, color: Color, level: u8) {
    let frown = f32::from(level) * 1.6 - 5.0;
    ui.canvas.moved(centre, 1.0, |canvas| {
        canvas
            .rect(Rect::new(-56.0, -40.0, 112.0, 96.0), color)
            .round(18.0)
            .outline(4.0);
        canvas.line(vec2(0.0, -40.0), vec2(0.0, -58.0), 4.0, color);
        canvas.circle(vec2(0.0, -62.0), 7.0, color).bright(1.3);
        for side in [-1.0, 1.0] {
            canvas.tube(
                vec2(side * 34.0, -6.0 - frown / 2.0),
                vec2(side * 14.0, -6.0 + frown / 2.0),
                7.0,
                color,
            );
        }
        for tooth in -2..=2 {
            canvas
                .rect(
                    Rect::around(vec2(tooth as f32 * 12.0, 30.0), vec2(7.0, 12.0)),
                    color,
                )
                .crisp();
        }
    });
}
