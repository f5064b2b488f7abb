//! The result of a run with one score: that number, and how it compares with the player's best.

use afterglow_core::ui::Ui;
use afterglow_core::{
    Clock, Color, Figure, Ordinal, Ranking, Rect, Summary, Text, Thousands, ease, vec2,
};

use super::graph;
use crate::run::{Placing, Session};
use crate::store::Profile;

pub(super) const GOLD: Color = Color::hex(0xffc53d);

pub(super) struct Solo {
    /// The number that the mode ranks by, and what it is.
    number: String,
    label: String,
    /// Who played what.
    title: String,
    gap: String,
    banner: String,
    pub is_worth_cheering: bool,
    /// The graph of the best run before this one.
    best_pace: Vec<f32>,
}

fn show(score: u64, ranking: Ranking) -> String {
    match ranking {
        Ranking::LeastTime => Clock(score).to_string(),
        Ranking::MostPoints | Ranking::Unranked => Thousands(score).to_string(),
    }
}

fn describe_gap(score: u64, best: u64, ranking: Ranking) -> String {
    let gap = show(score.abs_diff(best), ranking);
    match ranking {
        _ if score == best => "Just as good as your best".into(),
        Ranking::LeastTime if score < best => format!("{gap} faster than your best"),
        Ranking::LeastTime => format!("{gap} slower than your best"),
        _ if score > best => format!("{gap} more than your best"),
        _ => format!("{gap} short of your best"),
    }
}

fn banner(placing: Placing) -> String {
    match (placing.place.map(Ordinal), placing.is_personal_best) {
        (Some(Ordinal(0)), _) => "★ NEW RECORD ★".into(),
        (Some(place), true) => format!("YOUR BEST, AND {place} PLACE"),
        (Some(place), false) => format!("{place} PLACE"),
        (None, true) => "YOUR BEST YET".into(),
        (None, false) => String::new(),
    }
}

impl Solo {
    pub fn new(session: &Session, placing: Placing, summary: &Summary) -> Self {
        let ranking = session.run().ranking();
        let score = session.outcome().and_then(|outcome| outcome.score);
        let best = session.best().map(|best| best.score);
        let (label, number) = match (score, summary.figures.first()) {
            (Some(score), _) if ranking == Ranking::LeastTime => {
                ("TIME".into(), show(score, ranking))
            }
            (Some(score), _) => ("SCORE".into(), show(score, ranking)),
            (None, Some(first)) => (first.label.to_uppercase(), first.values.join(" ")),
            (None, None) => Default::default(),
        };
        let gap = match (score, best) {
            (Some(score), Some(best)) => describe_gap(score, best, ranking),
            (Some(1..), None) if session.is_ranked() => "Your first, and the one to beat".into(),
            (None, _) if ranking == Ranking::LeastTime => "Not finished, so it has no time".into(),
            _ => String::new(),
        };
        // Any first run is a best. It has to have reached its goal, or lasted a while.
        let has_done_something =
            best.is_some() || ranking == Ranking::LeastTime || session.is_long();
        let run = session.run();
        let names = match (
            session.roster().first_handle(),
            &session.roster().entrants[..],
        ) {
            ("", [only]) if only.badge.is_none() && only.driver.source().is_some() => {
                vec![Profile::GUEST]
            }
            _ => run
                .setup()
                .seats
                .iter()
                .map(|seat| seat.name.as_str())
                .collect(),
        };
        Self {
            title: format!("{}  ·  {}", names.join(" and "), run.mode().title),
            number,
            label,
            gap,
            banner: if has_done_something {
                banner(placing)
            } else {
                String::new()
            },
            is_worth_cheering: placing.is_personal_best && has_done_something,
            best_pace: session
                .best()
                .map(|best| best.pace.clone())
                .unwrap_or_default(),
        }
    }

    pub fn draw(&self, ui: &mut Ui, mut area: Rect, summary: &Summary, age: f32) {
        let palette = ui.palette;
        let gold = if ui.canvas.is_light() {
            GOLD.mix(Color::BLACK, 0.55)
        } else {
            GOLD
        };
        let color = if self.is_worth_cheering {
            gold
        } else {
            palette.accent
        };
        let width = area.w;
        let centred = |style: Text| style.centred().within(width);
        area.cut_top(ui.by_shape(4.0, 50.0));
        ui.canvas.text(
            area.cut_top(36.0).centre(),
            centred(Text::small(32.0, palette.ink)),
            &self.title,
        );
        let number = area.cut_top(128.0);
        if !ui.look().lean {
            ui.canvas.glow(
                Rect::around(number.centre(), vec2(360.0, 0.0)),
                170.0,
                color.alpha(0.14),
            );
        }
        ui.canvas.text(
            number.centre(),
            centred(Text::large(112.0, color))
                .glow(0.9)
                .zoom(ease::pop(0.4 + age * 2.0)),
            &self.number,
        );
        ui.canvas.text(
            area.cut_top(44.0).centre(),
            centred(Text::small(42.0, palette.ink)),
            &self.gap,
        );
        let style = centred(Text::large(24.0, gold))
            .glow(0.8)
            .zoom(ease::pop(age * 2.5 - 0.8));
        ui.canvas.text(
            area.cut_top(ui.by_shape(52.0, 90.0)).centre(),
            style,
            &self.banner,
        );

        let mut figures = Vec::from_iter(&summary.figures);
        figures.retain(|figure| !figure.label.eq_ignore_ascii_case(&self.label));
        let columns = ui.by_shape(figures.len(), 3).max(1);
        let rows = figures.len().div_ceil(columns);
        let tiles = area.cut_top(92.0 * rows as f32);
        for (index, figure) in figures.iter().enumerate() {
            let in_row = (figures.len() - index / columns * columns).min(columns);
            let tile = tiles
                .row(index / columns, rows, 10.0)
                .column(index % columns, in_row, 10.0);
            ui.arriving(age - 0.05 * index as f32, |ui| draw_tile(ui, tile, figure));
        }
        area.cut_top(10.0);
        if let Some(remark) = summary.remarks.first() {
            let style = Text::small(26.0, palette.muted()).centred();
            let first_line = area.at(0.5, 0.0) + vec2(0.0, 12.0);
            let height = ui.canvas.paragraph(first_line, area.w, style, remark);
            area.cut_top(height + 6.0);
        }
        if let Some(graph) = &summary.graph {
            graph::draw(ui, area, graph, &self.best_pace, age);
        }
    }
}

fn draw_tile(ui: &mut Ui, area: Rect, figure: &Figure) {
    ui.canvas.rect(area, ui.palette.panel()).round(12.0).crisp();
    let room = area.w - 16.0;
    ui.canvas.text(
        area.at(0.5, 0.38),
        Text::large(24.0, ui.palette.ink)
            .centred()
            .or_narrow()
            .within(room),
        figure.values.join(" "),
    );
    ui.canvas.text(
        area.at(0.5, 0.76),
        Text::small(26.0, ui.palette.muted()).centred().within(room),
        figure.label,
    );
}
