//! The ten best of each mode and set of options.

use afterglow_core::host::prelude::*;
use std::cmp::Reverse;

use afterglow_core::{Info, Ranking, Rect, Text, vec2};

use super::{Go, Screen, Viewer, show_score};
use crate::context::Context;
use crate::plan::DAILY;
use crate::ui::{Menu, Ui};

pub(super) struct ScoreTables {
    game: usize,
    /// The names of the game's tables, and which is shown.
    tables: Vec<String>,
    table: usize,
    menu: Menu,
}

/// A table's name without its game, in the words of the menus.
fn title(info: &Info, table: &str) -> String {
    let mut words = table.split(' ').skip(1);
    let mode = words
        .next()
        .and_then(|id| info.mode(id).ok())
        .map_or("", |mode| mode.title);
    words.fold(mode.into(), |title, option| {
        format!("{title}, {}", option.replace('=', " "))
    })
}

impl ScoreTables {
    pub fn new(context: &Context, game: usize, wanted: Option<String>) -> Self {
        let info = context.games[game].info;
        let stored = context
            .store
            .scores()
            .tables
            .keys()
            .filter(|name| name.split(' ').next() == Some(info.id));
        let mut tables: Vec<_> = stored.cloned().chain(wanted.clone()).collect();
        // The days come after the rest, the latest first.
        tables.sort_by_cached_key(|name| {
            (
                name.split_once(DAILY)
                    .map(|(_, day)| Reverse(day.to_owned())),
                name.clone(),
            )
        });
        tables.dedup();
        let table = tables
            .iter()
            .position(|name| Some(name) == wanted.as_ref())
            .unwrap_or(0);
        Self {
            game,
            tables,
            table,
            menu: Menu::at(1),
        }
    }
}

impl Screen for ScoreTables {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        let (info, tabs) = (
            context.games[self.game].info,
            ui.tab_area(context.games.len()),
        );
        ui.begin_page(context, Some(info), "SCORES");
        let area = Rect {
            y: tabs.bottom() + 14.0,
            h: ui.content().bottom() - tabs.bottom(),
            ..tabs
        };
        let name = self.tables.get(self.table).cloned();
        let ranking = name
            .as_deref()
            .and_then(|name| info.mode(name.split(' ').nth(1)?).ok())
            .unwrap_or(&info.modes[0])
            .ranking;
        let scores = context.store.scores().table(name.as_deref());
        // A game with no tables is a contest between people, whose records stand in for them.
        let contest = name.is_none()
            && info
                .modes
                .iter()
                .all(|mode| mode.ranking == Ranking::Unranked);
        let records = if contest {
            context.store.scores().standings()
        } else {
            Vec::new()
        };
        if scores.is_empty() && records.is_empty() {
            ui.canvas.text(
                area.at(0.5, 0.0) + vec2(0.0, 160.0),
                Text::small(32.0, ui.palette.muted()).centred(),
                if contest {
                    "Check in with a handle to count your wins."
                } else {
                    "No scores here yet."
                },
            );
        }
        let chosen = ui.arriving(ui.age, |ui| {
            ui.list(&mut self.menu, area, |list| {
                list.under_tabs(context.games.len());
                if let Some(name) = &name {
                    list.choice(
                        "Table",
                        title(info, name),
                        &mut self.table,
                        self.tables.len(),
                        "Each mode and set of options has its own.",
                    );
                }
                for (handle, record) in &records {
                    list.columns(
                        &[(0.0, handle), (0.6, &record.to_string())],
                        "Matches played under this handle.",
                    );
                }
                let watched = scores.iter().zip(1..).filter(|(score, place)| {
                    let cells = [
                        (0.0, &*format!("{place}")),
                        (0.08, &show_score(score, ranking)),
                        (0.42, &score.name),
                        (0.76, &score.replay.date()),
                    ];
                    list.columns(&cells, "Choose a score to watch its replay.")
                });
                watched.last().map(|(score, _)| score.replay.clone())
            })
        });
        if ui.tabs(
            context.games.iter().map(|game| game.info.title),
            &mut self.game,
        ) {
            *self = Self {
                menu: Menu::at(self.menu.focus.min(1)),
                ..Self::new(context, self.game, None)
            };
        }
        chosen
            .map_or(Go::Stay, |replay| {
                Go::try_to(context, Viewer::open(context, &replay))
            })
            .or_back(ui.end_page())
    }
}
