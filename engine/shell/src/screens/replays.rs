//! The list of stored replays.

use afterglow_core::host::find_game;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Menu, Ui};
use afterglow_core::{Cabinet, Text};

use super::route::{Route, Transition};
use super::screen::Screen;
use crate::context::Context;
use crate::storage::Task;
use crate::store::{ReplayName, replays};

const HELP: &str = "Records are kept for good, and so are the latest 200 other runs.";

#[derive(Default)]
pub(super) struct Replays {
    /// There are none until the folder has been listed.
    rows: Option<Vec<Row>>,
    listing: Option<Task<Vec<ReplayName>>>,
    menu: Menu,
}

struct Row {
    name: ReplayName,
    what: String,
    when: String,
}

impl Row {
    fn new(name: ReplayName, games: &[Cabinet]) -> Self {
        let mut what = name.to_string();
        let mut when = String::new();
        if let ReplayName::Stamped {
            started,
            game,
            mode,
        } = &name
            && let Ok(cabinet) = find_game(games, game)
            && let Ok(mode) = cabinet.info.mode(mode)
        {
            what = format!("{}: {}", cabinet.info.title, mode.title);
            when = started.strftime("%Y-%m-%d  %H:%M:%S").to_string();
        }
        Self { name, what, when }
    }
}

impl Screen for Replays {
    fn enter(&mut self, context: &mut Context) {
        self.listing = Some(context.store.disk.fetch(|storage| replays::list(storage)));
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        if let Some(names) = self.listing.as_ref().and_then(Task::poll) {
            self.rows = Some(
                names
                    .into_iter()
                    .map(|name| Row::new(name, context.games))
                    .collect(),
            );
        }

        ui.begin_page("REPLAYS");
        let area = ui.content();
        if self.rows.as_ref().is_some_and(Vec::is_empty) {
            let style = Text::small(32.0, ui.palette.muted()).centred();
            ui.canvas.text(
                area.at(0.5, 0.4),
                style,
                "Play a game, and it will be here.",
            );
        }
        let mut route = None;
        ui.arriving(ui.age, |ui| {
            ui.list(&mut self.menu, area, |list| {
                for row in self.rows.iter().flatten() {
                    if list.columns(&[(0.0, &row.what), (0.62, &row.when)], HELP) {
                        route = Some(Route::Watch(row.name.clone()));
                    }
                }
            });
        });
        if ui.end_page() {
            return Transition::Pop;
        }
        route.into()
    }
}
