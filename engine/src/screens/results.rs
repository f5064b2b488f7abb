//! The figures of a finished run, and what to do next.

use afterglow_core::host::prelude::*;
use afterglow_core::{
    Canvas, Clock, Color, Graph, MAX_SEATS, Rect, Seating, Summary, TICK_RATE, Text, ease, vec2,
};

use crate::Controller;
use crate::controls::{Controls, Player};
use crate::devices::Event;
use crate::session::Session;
use crate::ui::{Hand, Menu, MenuInput, Ui, sounds};

const GOLD: Color = Color::hex(0xffc53d);
/// Seconds without a press before the buttons work, so that mashing cannot dismiss a match.
const CALM: f32 = 0.6;

pub(super) enum Chosen {
    Again,
    Watch,
    CheckIn,
    Leave,
}

pub(super) struct Results {
    headline: &'static str,
    /// The winner or the record, and its colour.
    banner: Option<(String, Color)>,
    is_record: bool,
    names: Vec<String>,
    summary: Summary,
    /// The graph of the best run before this one.
    best_pace: Vec<f32>,
    versus: bool,
    has_company: bool,
    /// The seats that want a rematch.
    keen: [bool; MAX_SEATS],
    /// Seconds of calm still needed.
    locked: f32,
    age: f32,
    menu: Menu,
}

impl Results {
    pub fn new(session: &Session, place: Option<usize>) -> Self {
        let (run, outcome) = (&session.run, session.run.outcome().unwrap_or_default());
        // Players who share one score share one column.
        let rivals = if run.mode().seating == Seating::DropIn {
            1
        } else {
            MAX_SEATS
        };
        let names: Vec<_> = run
            .setup()
            .seats
            .iter()
            .take(rivals)
            .map(|seat| seat.name.clone())
            .collect();
        let winner = outcome
            .winner
            .and_then(|seat| Some((format!("{} WINS", names.get(seat)?), Color::SEATS[seat])));
        let record = place.map(|place| {
            let text = match place {
                0 => "★ NEW RECORD ★".into(),
                1 => "2ND PLACE".into(),
                2 => "3RD PLACE".into(),
                _ => format!("{}TH PLACE", place + 1),
            };
            (text, GOLD)
        });
        Self {
            headline: outcome.headline,
            banner: winner.or(record),
            is_record: place == Some(0),
            summary: run.summary(),
            best_pace: session
                .best
                .as_ref()
                .map(|best| best.pace.clone())
                .unwrap_or_default(),
            versus: run.mode().has_check_in(),
            has_company: run.setup().seats.len() > 1,
            names,
            keen: [false; MAX_SEATS],
            locked: CALM,
            age: 0.0,
            menu: Menu::default(),
        }
    }

    pub fn event(&mut self, event: Event) {
        if self.locked > 0.0 && self.has_company && matches!(event, Event::Press { .. }) {
            self.locked = CALM;
        }
    }

    /// Notes a wish for a rematch, and returns whether everyone has made it. The one mouse speaks for all.
    fn vote(&mut self, hand: Option<Hand>, controls: &Controls) -> bool {
        let Some(hand) = hand.filter(|_| self.versus && voters(controls).count() > 1) else {
            return true;
        };
        for (seat, player) in voters(controls) {
            self.keen[seat] |= match (player.controller, hand) {
                (_, Hand::Pad(pad)) => controls.seat_of(pad) == Some(seat),
                (Controller::Wasd, hand) => hand == Hand::Wasd,
                (Controller::Arrows, hand) => hand == Hand::Arrows,
                (controller, _) => controller != Controller::Pad,
            };
        }
        voters(controls).all(|(seat, _)| self.keen[seat])
    }

    pub fn frame(&mut self, ui: &mut Ui, controls: &Controls) -> Option<Chosen> {
        ui.answer(self.age == 0.0 && self.is_record, sounds::RECORD);
        self.age += ui.seconds.min(0.05);
        self.locked -= ui.seconds.min(0.05);
        let (middle, top) = (ui.page.w / 2.0, ui.by_shape(62.0, 110.0));
        let large = |size, color| {
            Text::large(size, color)
                .centred()
                .glow(1.0)
                .within(ui.page.w - 80.0)
        };
        ui.canvas.text(
            vec2(middle, top),
            large(48.0, ui.palette.trim),
            self.headline,
        );
        if let Some((text, color)) = &self.banner {
            let color = if ui.canvas.is_light() {
                color.mix(Color::BLACK, 0.35)
            } else {
                *color
            };
            ui.canvas.text(
                vec2(middle, top + 66.0),
                large(32.0, color).zoom(ease::pop(self.age * 2.5)),
                text,
            );
        }

        let beside = if self.names.len() > 1 {
            [
                Rect::new(60.0, 172.0, 1160.0, 286.0),
                Rect::new(60.0, 474.0, 744.0, 220.0),
                Rect::new(820.0, 474.0, 400.0, 220.0),
            ]
        } else {
            [
                Rect::new(60.0, 172.0, 500.0, 340.0),
                Rect::new(576.0, 172.0, 644.0, 340.0),
                Rect::new(420.0, 532.0, 440.0, 192.0),
            ]
        };
        let [figures, graph, buttons] = ui.by_shape(
            beside,
            [
                Rect::new(40.0, 230.0, 640.0, 420.0),
                Rect::new(40.0, 666.0, 640.0, 320.0),
                Rect::new(140.0, 1020.0, 440.0, 200.0),
            ],
        );
        self.draw_figures(ui, figures);
        self.summary
            .graph
            .iter()
            .for_each(|curves| self.draw_graph(ui, graph, curves));
        if self.is_record {
            draw_confetti(
                ui.canvas,
                ui.bounds,
                self.age,
                [GOLD, ui.palette.accent, ui.palette.trim],
            );
        }

        if self.locked > 0.0 {
            ui.input = MenuInput::default();
        }
        let (versus, hand) = (self.versus, ui.input.nav.map(|(_, hand)| hand));
        let again = match (
            voters(controls)
                .filter(|(seat, _)| self.keen[*seat])
                .count(),
            self.summary.again,
        ) {
            (0, Some(label)) => label.into(),
            (0, None) => if versus { "REMATCH" } else { "PLAY AGAIN" }.into(),
            (keen, _) => format!("REMATCH? {keen} OF {}", voters(controls).count()),
        };
        let chosen = ui.within(
            vec2(0.0, 0.0),
            1.0,
            if self.locked > 0.0 { 0.35 } else { 1.0 },
            |ui| {
                let chosen = ui.list(&mut self.menu, buttons, |list| {
                    let again = list.button(&again, "").then_some(Chosen::Again);
                    let check_in =
                        (versus && list.button("CHECK IN AGAIN", "")).then_some(Chosen::CheckIn);
                    let watch = list.button("WATCH THE REPLAY", "").then_some(Chosen::Watch);
                    list.button("LEAVE", "")
                        .then_some(Chosen::Leave)
                        .or(again)
                        .or(check_in)
                        .or(watch)
                });
                chosen.or_else(|| ui.took(crate::ui::Nav::Back).then_some(Chosen::Leave))
            },
        );
        chosen.filter(|chosen| !matches!(chosen, Chosen::Again) || self.vote(hand, controls))
    }

    fn draw_figures(&self, ui: &mut Ui, area: Rect) {
        ui.canvas.rect(area, ui.palette.panel()).round(12.0).crisp();
        let (inner, seats, palette) = (area.grow(-20.0), self.names.len(), ui.palette);
        let label_width = if seats > 1 {
            ui.by_shape(210.0, 150.0)
        } else {
            inner.w * 0.5
        };
        let width = (inner.w - label_width) / seats as f32;
        let column = |seat: usize| inner.x + label_width + width * (seat as f32 + 0.5);
        let (heading, footing) = if seats > 1 {
            (36.0, ui.by_shape(96.0, 200.0))
        } else {
            (0.0, 0.0)
        };
        let height = (inner.h - heading - footing) / self.summary.figures.len().max(1) as f32;

        for (row, figure) in self.summary.figures.iter().enumerate() {
            let y = inner.y + heading + height * (row as f32 + 0.5);
            ui.canvas
                .faded(ease::out(self.age * 4.0 - row as f32 * 0.3), |canvas| {
                    canvas.text(
                        vec2(inner.x, y),
                        Text::small(30.0, palette.muted()).within(label_width),
                        figure.label,
                    );
                    for (seat, value) in figure.values.iter().enumerate() {
                        let style = Text::large(
                            24.0,
                            if row == 0 {
                                palette.accent
                            } else {
                                palette.ink
                            },
                        )
                        .within(width - 10.0);
                        match seats {
                            1 => canvas.text(vec2(inner.right(), y), style.right(), value),
                            _ => canvas.text(vec2(column(seat), y), style.centred(), value),
                        };
                    }
                });
        }
        for (seat, name) in self.names.iter().enumerate().filter(|_| seats > 1) {
            let style = Text::large(20.0, Color::SEATS[seat])
                .centred()
                .glow(0.5)
                .within(width - 10.0);
            let tick = if self.keen[seat] { "★ " } else { "" };
            ui.canvas.text(
                vec2(column(seat), inner.y + 14.0),
                style,
                format_args!("{tick}{name}"),
            );
            let mut at = vec2(column(seat), inner.bottom() - footing + 20.0);
            for (line, color) in self
                .summary
                .remarks
                .get(seat)
                .iter()
                .flat_map(|remark| remark.lines())
                .zip([palette.ink, palette.muted()])
            {
                at.y +=
                    ui.canvas
                        .paragraph(at, width - 12.0, Text::small(24.0, color).centred(), line);
            }
        }
    }

    fn draw_graph(&self, ui: &mut Ui, area: Rect, graph: &Graph) {
        let inner = ui.panel(area, &graph.label.to_uppercase());
        let plot = Rect {
            h: inner.h - 28.0,
            ..inner
        };
        let best = (graph.curves.len() == 1 && self.best_pace.len() > 1)
            .then_some((ui.palette.muted().alpha(0.6), &self.best_pace));
        let curves = || {
            best.into_iter()
                .chain(graph.curves.iter().map(|(color, values)| (*color, values)))
        };
        let seconds = curves()
            .map(|(_, values)| values.len())
            .max()
            .unwrap_or(0)
            .max(2)
            - 1;
        let top = curves()
            .flat_map(|(_, values)| values)
            .fold(1.0, |top: f32, value| top.max(*value));

        let note = Text::small(24.0, ui.palette.muted());
        ui.canvas
            .text(inner.at(0.0, 1.0) - vec2(0.0, 8.0), note, "0:00");
        ui.canvas.text(
            inner.at(1.0, 1.0) - vec2(0.0, 8.0),
            note.right(),
            format_args!("{:#}", Clock(seconds as u64 * u64::from(TICK_RATE))),
        );
        let legend = if best.is_some() {
            "grey: your best before   "
        } else {
            ""
        };
        ui.canvas.text(
            vec2(inner.right(), area.y + 26.0),
            note.right(),
            format_args!("{legend}top {top:.0}"),
        );
        for line in 0..=4 {
            ui.canvas.line(
                plot.at(0.0, line as f32 / 4.0),
                plot.at(1.0, line as f32 / 4.0),
                1.0,
                ui.palette.muted().alpha(0.18),
            );
        }
        let (drawn, stride) = (
            (seconds as f32 * ease::out(self.age)).ceil() as usize,
            seconds.div_ceil(150),
        );
        for (color, values) in curves() {
            let point =
                |second: usize| plot.at(second as f32 / seconds as f32, 1.0 - values[second] / top);
            let last = values.len().saturating_sub(1).min(drawn);
            for second in (0..last).step_by(stride) {
                ui.canvas.line(
                    point(second),
                    point((second + stride).min(last)),
                    3.0,
                    color,
                );
            }
        }
    }
}

/// The people who have something to press.
fn voters(controls: &Controls) -> impl Iterator<Item = (usize, &Player)> {
    controls
        .people()
        .filter(|(_, player)| !player.lacks_pad() && player.controller != Controller::Spare)
}

fn draw_confetti(canvas: &mut Canvas, bounds: Rect, age: f32, colors: [Color; 3]) {
    for fleck in 0..90 {
        let [across, pace, spin] = [0, 1, 2].map(|which| ease::scatter(fleck * 3 + which));
        let down = age * (0.3 + 0.3 * pace) - spin * 0.5;
        if (0.0..1.0).contains(&down) {
            let at = bounds.at(across, down) + vec2((age * 3.0 + spin * 9.0).sin() * 24.0, 0.0);
            canvas
                .rect(
                    Rect::around(at, vec2(12.0, 6.0)),
                    colors[fleck as usize % 3],
                )
                .turn(age * (spin * 12.0 - 6.0));
        }
    }
}
