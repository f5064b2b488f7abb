//! One player's runs of one mode over time: a chart, their form and their totals.

mod chart;
mod import;
mod measure;

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Menu, Ui};
use afterglow_core::{Info, Rect};

use self::chart::{Chart, Span, day_of};
use self::import::Import;
use self::measure::{Figures, Measure};
use super::route::Transition;
use super::screen::Screen;
use super::widgets::profile_row;
use crate::context::Context;
use crate::store::TableKey;
use crate::store::history::{self, History, PastRun};

const LINE_HEIGHT: f32 = 28.0;
/// A panel's heading and margins, and five lines.
const FIGURES_HEIGHT: f32 = 58.0 + 5.0 * LINE_HEIGHT;
const GAP: f32 = 12.0;
const CHOICES: f32 = 4.0;

/// What is worked out afresh when another thing is chosen.
struct Report {
    /// Those that the player has runs in.
    tables: Vec<TableKey>,
    measures: Vec<Measure>,
    chart: Chart,
    form: Figures,
    totals: Figures,
}

struct Selection {
    game: &'static Info,
    player: Option<String>,
    table: TableKey,
    /// Indices into the report's measures and into [`Span::ALL`].
    measure: usize,
    span: usize,
}

impl Selection {
    fn runs<'a>(&self, history: &'a History) -> &'a [PastRun] {
        let tables = history.runs.get(self.player.as_deref().unwrap_or_default());
        let runs = tables.and_then(|tables| tables.get(&self.table.to_string()));
        runs.map_or(&[], Vec::as_slice)
    }

    fn report(&mut self, context: &Context, history: &History) -> Report {
        let own = history.runs.get(self.player.as_deref().unwrap_or_default());
        let keys = own.into_iter().flat_map(|tables| tables.keys().cloned());
        let mut tables = Vec::from_iter(keys.map(TableKey::from).chain([self.table.clone()]));
        tables.retain(|table| table.game == self.game.id);
        tables.sort();
        tables.dedup();

        let runs = self.runs(history);
        let measures = Measure::all_for(self.table.ranking(self.game), runs);
        self.measure = self.measure.min(measures.len() - 1);
        let today = context.platform.local_time().date();
        Report {
            tables,
            chart: Chart::new(measures[self.measure], Span::ALL[self.span], runs, today),
            form: measure::form(&measures, runs),
            totals: measure::totals(runs),
            measures,
        }
    }

    /// Returns whether anything was changed.
    fn rows(&mut self, context: &Context, list: &mut List, report: &Report) -> bool {
        let tables = &report.tables;
        let mut table = tables
            .iter()
            .position(|table| *table == self.table)
            .unwrap_or(0);
        let changes = [
            list.choice(
                "Span",
                Span::ALL[self.span].label(),
                &mut self.span,
                Span::ALL.len(),
                "Run by run, or day by day.",
            ),
            list.choice(
                "Chart",
                report.measures[self.measure].label().to_uppercase(),
                &mut self.measure,
                report.measures.len(),
                "Finesse is the share of pieces that took no more presses than they needed.",
            ),
            list.choice(
                "Mode",
                format_args!("{:.19}", self.table.title(self.game).to_uppercase()),
                &mut table,
                tables.len(),
                "Each mode and set of options that you have played.",
            ),
            profile_row(
                list,
                context.store.settings(),
                &mut self.player,
                "Each profile has a history of its own.",
            ),
        ];
        self.table = tables[table].clone();
        changes.contains(&true)
    }
}

pub(super) struct HistoryScreen {
    history: History,
    import: Option<Import>,
    selection: Selection,
    report: Report,
    menu: Menu,
}

impl HistoryScreen {
    pub fn new(context: &Context, game: &'static Info, table: TableKey, history: History) -> Self {
        let mut selection = Selection {
            game,
            player: context.player().map(String::from),
            table,
            measure: 0,
            span: 0,
        };
        let mut import = None;
        if !history.is_imported {
            import = Some(Import::new(context, &history));
        }
        Self {
            report: selection.report(context, &history),
            import,
            history,
            selection,
            menu: Menu::default(),
        }
    }

    fn go_on_importing(&mut self, context: &Context) {
        let Some(import) = &mut self.import else {
            return;
        };
        let found = import.advance(context);
        if !found.is_empty() {
            history::add(&context.store.disk, &found);
            self.history.extend(found);
            self.report = self.selection.report(context, &self.history);
        }
        if import.is_done() {
            history::note_import(&context.store.disk);
            self.import = None;
        }
    }

    fn heading(&self) -> String {
        match &self.import {
            Some(import) => format!("Adding earlier runs: {} to go", import.waiting.len()),
            None => format!("{:.44}", self.selection.table.title(self.selection.game)),
        }
    }

    fn draw_latest(&self, ui: &mut Ui, area: Rect) {
        let measure = self.report.measures[self.selection.measure];
        let mut inside = ui.panel(area, "LATEST");
        let count = (inside.h / LINE_HEIGHT) as usize;
        for run in self.selection.runs(&self.history).iter().rev().take(count) {
            let time = run.started.get(11..16).unwrap_or_default();
            ui.pair(
                inside.cut_top(LINE_HEIGHT),
                format_args!("{}  {time}", day_of(run)),
                measure.describe(run),
            );
        }
    }
}

fn draw_figures(ui: &mut Ui, area: Rect, heading: &str, figures: &Figures) {
    let mut inside = ui.panel(area, heading);
    for (label, value) in figures {
        ui.pair(inside.cut_top(LINE_HEIGHT), label, value);
    }
}

impl Screen for HistoryScreen {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        self.go_on_importing(context);
        ui.set_game(self.selection.game);
        ui.begin_page("HISTORY");
        ui.arriving(ui.age, |ui| {
            let mut main = ui.content();
            let mut side = if ui.is_tall() {
                main.cut_bottom(if ui.is_for_fingers() { 380.0 } else { 400.0 })
            } else {
                main.cut_left(470.0)
            };
            main.cut_left(ui.by_shape(2.0 * GAP, 0.0));
            main.cut_bottom(ui.by_shape(0.0, GAP));
            let rows = side.cut_top(CHOICES * ui.row_pitch());
            let has_changed = ui.list(&mut self.menu, rows, |list| {
                self.selection.rows(context, list, &self.report)
            });
            if has_changed {
                self.report = self.selection.report(context, &self.history);
            }
            side.cut_top(GAP / 2.0);
            if side.h > 58.0 + 2.0 * LINE_HEIGHT {
                self.draw_latest(ui, side);
            }
            let [form, totals] = main.cut_bottom(FIGURES_HEIGHT).columns(GAP);
            main.cut_bottom(GAP);
            self.report.chart.draw(ui, main, &self.heading());
            draw_figures(ui, form, "FORM", &self.report.form);
            draw_figures(ui, totals, "TOTALS", &self.report.totals);
        });
        if ui.end_page() {
            return Transition::Pop;
        }
        Transition::Stay
    }
}
