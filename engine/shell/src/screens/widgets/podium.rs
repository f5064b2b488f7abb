//! The result of a match: everyone on a step as high as their place.

use afterglow_core::host::Run;
use afterglow_core::ui::Ui;
use afterglow_core::{Color, Ordinal, Rect, Summary, Text, Vec2, ease, vec2};

use super::person::{draw_person, draw_robot};

const WIDEST_STEP: f32 = 260.0;
/// Room over the highest step for a figure and a name.
const HEADROOM: f32 = 130.0;
const FIGURE_HEIGHT: f32 = 26.0;

struct Step {
    seat: usize,
    /// From 0. A match that nobody won has no places.
    place: Option<usize>,
    name: String,
    color: Color,
    cpu: Option<u8>,
}

pub(crate) struct Podium {
    /// From left to right.
    steps: Vec<Step>,
}

impl Podium {
    pub fn new(run: &Run) -> Self {
        let setup = run.setup();
        let standings = run.standings();
        let mut steps = Vec::new();
        for (seat, player) in setup.seats.iter().enumerate() {
            let place = standings.get(seat).map(|result| result.place);
            steps.push(Step {
                seat,
                place,
                name: player.name.clone(),
                color: setup.color(seat),
                cpu: player.cpu,
            });
        }
        // A lone winner of three or four stands between the second and the third.
        steps.sort_by_key(|step| step.place);
        if steps.len() > 2 && steps[0].place != steps[1].place && steps[1].place != steps[2].place {
            steps.swap(0, 1);
        }
        Self { steps }
    }

    fn winners(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.place == Some(0))
    }

    /// Nobody cheers for a CPU.
    pub fn cheered_color(&self) -> Option<Color> {
        self.winners()
            .find(|step| step.cpu.is_none())
            .map(|step| step.color)
    }

    pub fn draw_banner(&self, ui: &mut Ui, area: Rect, summary: &Summary, age: f32) {
        let names = Vec::from_iter(self.winners().map(|step| step.name.as_str()));
        let text = match names.split_last() {
            None => "NOBODY WINS".into(),
            Some((only, [])) => format!("{only} WINS"),
            Some((last, others)) => format!("{} AND {last} WIN", others.join(", ")),
        };
        let first = self.winners().next();
        let color = first.map_or(ui.palette.ink, |step| step.color);
        let style = Text::large(48.0, color)
            .centred()
            .glow(1.0)
            .or_narrow()
            .within(area.w);
        ui.canvas
            .text(area.at(0.5, 0.3), style.zoom(ease::pop(age * 2.5)), text);
        let quip = first.and_then(|step| summary.remarks.get(step.seat)?.lines().nth(1));
        ui.canvas.text(
            area.at(0.5, 0.76),
            Text::small(30.0, ui.palette.muted())
                .centred()
                .within(area.w),
            quip.unwrap_or_default(),
        );
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect, summary: &Summary, age: f32) {
        let count = self.steps.len();
        let area = Rect::around(
            area.centre(),
            vec2(area.w.min(WIDEST_STEP * count as f32), area.h),
        );
        let highest = area.h - HEADROOM;
        let lowest = (76.0 + FIGURE_HEIGHT * summary.figures.len() as f32).min(highest);
        let last_place = self
            .steps
            .iter()
            .filter_map(|step| step.place)
            .max()
            .unwrap_or(0)
            .max(1);
        for (index, step) in self.steps.iter().enumerate() {
            let rank = step
                .place
                .map_or(1.0, |place| place as f32 / last_place as f32);
            let block = area
                .column(index, count, 6.0)
                .cut_bottom(highest + (lowest - highest) * rank);
            // The last comes up first.
            ui.arriving(age - 0.5 * (1.0 - rank), |ui| {
                draw_block(ui, block, step, summary);
                draw_player(ui, block, step, age);
            });
        }
    }
}

fn draw_block(ui: &mut Ui, block: Rect, step: &Step, summary: &Summary) {
    let palette = ui.palette;
    ui.canvas
        .rect(block, palette.background.mix(step.color, 0.14))
        .shade(0.7)
        .crisp();
    ui.canvas
        .tube(block.at(0.0, 0.0), block.at(1.0, 0.0), 4.0, step.color);
    let mut inside = block.grow(-8.0);
    let heading = inside.cut_top(40.0);
    if let Some(place) = step.place {
        let size = if place == 0 { 32.0 } else { 24.0 };
        ui.canvas.text(
            heading.centre(),
            Text::large(size, step.color).centred().glow(0.6),
            Ordinal(place),
        );
    }
    let cause = summary
        .remarks
        .get(step.seat)
        .and_then(|remark| remark.lines().next());
    ui.canvas.text(
        inside.cut_top(22.0).centre(),
        Text::small(24.0, palette.ink).centred().within(inside.w),
        cause.unwrap_or_default(),
    );
    for figure in summary.figures.iter().rev() {
        if let Some(value) = figure.values.get(step.seat)
            && inside.h >= FIGURE_HEIGHT - 4.0
        {
            let line = inside.cut_bottom(FIGURE_HEIGHT);
            let taken = ui.canvas.text(
                line.at(1.0, 0.5),
                Text::small(24.0, palette.ink).right(),
                value,
            );
            ui.canvas.text(
                line.at(0.0, 0.5),
                Text::small(24.0, palette.muted()).within(line.w - taken - 4.0),
                figure.label,
            );
        }
    }
}

fn draw_player(ui: &mut Ui, block: Rect, step: &Step, age: f32) {
    let has_won = step.place == Some(0);
    let hop = if has_won && ui.look().parallax {
        8.0 * (age * 5.0).sin().abs()
    } else {
        0.0
    };
    let centre = block.at(0.5, 0.0) - vec2(0.0, 38.0 + hop);
    if has_won {
        ui.canvas.glow(
            Rect::around(centre, Vec2::ZERO),
            80.0,
            step.color.alpha(0.35),
        );
    }
    match step.cpu {
        Some(level) => ui
            .canvas
            .moved(centre, 0.55, |canvas| draw_robot(canvas, step.color, level)),
        None => ui.canvas.moved(centre, 3.6, |canvas| {
            draw_person(canvas, Vec2::ZERO, step.color)
        }),
    }
    let style = Text::small(36.0, step.color).centred().within(block.w);
    ui.canvas
        .text(block.at(0.5, 0.0) - vec2(0.0, 104.0), style, &step.name);
}
