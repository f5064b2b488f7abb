//! The ten best of each mode and set of options.

use std::cmp::Reverse;

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Menu, Ui};
use afterglow_core::{Info, Ranking, Rect, Text, vec2};

use super::route::{Route, Transition};
use super::screen::Screen;
use super::widgets::score_text;
use crate::context::Context;
use crate::store::{Record, TableKey};

/// The list's first stop is the tabs, so this is its first row.
const FIRST_ROW: usize = 1;

pub(super) struct ScoreTables {
    game: usize,
    tables: Vec<TableKey>,
    table: usize,
    menu: Menu,
}

impl ScoreTables {
    /// The wanted table is shown even if it has no scores yet.
    pub fn new(context: &Context, info: &Info, wanted: Option<TableKey>) -> Self {
        let stored = context
            .store
            .scores()
            .tables
            .keys()
            .filter(|table| table.game == info.id);
        let mut tables: Vec<_> = stored.cloned().chain(wanted.clone()).collect();
        // The days come after the rest, the latest first.
        tables.sort_by_cached_key(|table| (table.day.clone().map(Reverse), table.clone()));
        tables.dedup();
        Self {
            game: context.index_of(info),
            table: tables
                .iter()
                .position(|table| Some(table) == wanted.as_ref())
                .unwrap_or(0),
            tables,
            menu: Menu::at(FIRST_ROW),
        }
    }
}

/// Returns the replay of the score that was chosen.
fn score_rows(context: &Context, list: &mut List, info: &Info, table: &TableKey) -> Option<Route> {
    let ranking = table.ranking(info);
    let mut route = None;
    for (score, place) in context.store.scores().table(table).iter().zip(1..) {
        let place = format!("{place}");
        let cells = [
            (0.0, &*place),
            (0.08, &score_text(score, ranking)),
            (0.42, score.player()),
            (0.76, &score.replay.date()),
        ];
        let has_replay = context.store.has_replay(&score.replay);
        let help = if has_replay {
            "Choose a score to watch its replay."
        } else {
            "Its replay is not in the data folder."
        };
        if list.columns(&cells, help) && has_replay {
            route = Some(Route::Watch(score.replay.clone()));
        }
    }
    route
}

/// Each profile's wins and losses, under a row that names the columns.
fn record_rows(list: &mut List, standings: &[(&String, &Record)]) {
    let help = "Matches won and lost under each handle.";
    list.columns(
        &[
            (0.0, "WON AND LOST"),
            (0.34, "PEOPLE"),
            (0.56, "CPUS"),
            (0.78, "LADDER"),
        ],
        help,
    );
    for (handle, record) in standings {
        let [people, cpus, ladder] = [record.people, record.cpus, record.ladder]
            .map(|part| format!("{} : {}", part.won, part.lost));
        list.columns(
            &[
                (0.0, handle),
                (0.34, &people),
                (0.56, &cpus),
                (0.78, &ladder),
            ],
            help,
        );
    }
}

impl Screen for ScoreTables {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let info = context.games[self.game].info;
        ui.set_game(info);
        ui.begin_page("SCORES");
        let tabs = ui.tab_area(context.games.len());
        let area = Rect {
            y: tabs.bottom() + 14.0,
            h: ui.content().bottom() - tabs.bottom(),
            ..tabs
        };

        // A game with no tables is a contest between people, whose records stand in for them.
        let table = self.tables.get(self.table);
        let is_contest = table.is_none()
            && info
                .modes
                .iter()
                .all(|mode| mode.ranking == Ranking::Unranked);
        let scores = context.store.scores();
        let standings = if is_contest {
            scores.standings()
        } else {
            Vec::new()
        };
        if table.is_none_or(|table| scores.table(table).is_empty()) && standings.is_empty() {
            let note = if is_contest {
                "Check in with a handle to count your wins."
            } else {
                "No scores here yet."
            };
            ui.canvas.text(
                area.at(0.5, 0.0) + vec2(0.0, 160.0),
                Text::small(32.0, ui.palette.muted()).centred(),
                note,
            );
        }

        let route = ui.arriving(ui.age, |ui| {
            ui.list(&mut self.menu, area, |list| {
                list.under_tabs(context.games.len());
                if !standings.is_empty() {
                    record_rows(list, &standings);
                }
                let table = table?;
                list.choice(
                    "Table",
                    table.title(info),
                    &mut self.table,
                    self.tables.len(),
                    "Each mode and set of options has its own.",
                );
                score_rows(context, list, info, table)
            })
        });

        if ui.tabs(&context.game_titles(), &mut self.game) {
            let focus = self.menu.focus.min(FIRST_ROW);
            *self = Self::new(context, context.games[self.game].info, None);
            self.menu.focus = focus;
        }
        if ui.end_page() {
            return Transition::Pop;
        }
        route.into()
    }
}
