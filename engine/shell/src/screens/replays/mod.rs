//! The list of stored replays.

mod actions;
mod catalog;
mod filter;

use afterglow_core::host::Replay;
use afterglow_core::ui::{List, Menu, Ui};
use afterglow_core::{Clock, Rect, Text, vec2};

use self::catalog::{Catalog, Contents, Entry};
use self::filter::{Filter, player_label};
use super::route::{Route, Transition};
use super::screen::Screen;
use super::shared_text;
use crate::context::Context;
use crate::storage::Task;
use crate::store::{ReplayName, replays};

/// The tabs and the filter's two rows come before it.
const FIRST_REPLAY_ROW: usize = 3;
const HELP: &str =
    "Choose it to watch, keep or delete it. ★ is kept for good, and ▶ can be continued.";

pub(super) struct Replays {
    listing: Option<Task<Vec<ReplayName>>>,
    /// There is none until the folder has been listed.
    catalog: Option<Catalog>,
    filter: Filter,
    /// The indices of the entries that pass the filter, and of those among them that are in view.
    shown: Vec<usize>,
    in_view: Vec<usize>,
    is_searching: bool,
    menu: Menu,
}

impl Default for Replays {
    fn default() -> Self {
        Self {
            listing: None,
            catalog: None,
            filter: Filter::default(),
            shown: Vec::new(),
            in_view: Vec::new(),
            is_searching: false,
            menu: Menu::at(FIRST_REPLAY_ROW),
        }
    }
}

/// An entry in words.
#[derive(Default)]
struct Row {
    what: String,
    when: String,
    players: String,
    length: String,
    result: String,
}

impl Row {
    fn new(entry: &Entry) -> Self {
        let mut row = Self {
            result: entry.result.clone().unwrap_or_default(),
            ..Self::default()
        };
        match &entry.contents {
            Contents::Unread => {}
            Contents::Unreadable => row.result = "damaged".into(),
            Contents::Read(details) => {
                let players: Vec<_> = details
                    .players
                    .iter()
                    .map(|name| player_label(name))
                    .collect();
                row.players = match players[..] {
                    [first, _, _, ..] => format!("{first} + {}", players.len() - 1),
                    _ => players.join(", "),
                };
                row.length = format!("{:#}", Clock(details.ticks.into()));
            }
        }
        let known_mode = entry.details().and_then(|details| details.mode);
        match &entry.name {
            ReplayName::Renamed(name) => {
                row.what = name.trim_end_matches(".replay").chars().take(32).collect()
            }
            ReplayName::Stamped {
                started,
                game,
                mode,
            } => {
                row.when = started.strftime("%Y-%m-%d %H:%M").to_string();
                row.what = match known_mode {
                    Some((info, mode)) => format!("{}: {}", info.title, mode.title),
                    None => format!("{game}: {mode}"),
                };
            }
        }
        row
    }

    fn sentence(&self) -> String {
        let parts = [&self.when, &self.players, &self.length, &self.result];
        let known: Vec<_> = parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(String::as_str)
            .collect();
        format!("{}.", known.join("  ·  "))
    }
}

fn replay_row(context: &Context, list: &mut List, entry: &Entry) -> Option<Route> {
    let state = context.store.state();
    let mark = if state.unfinished(&entry.name).is_some() {
        "▶"
    } else if state.is_kept(&entry.name) {
        "★"
    } else {
        ""
    };
    let row = Row::new(entry);
    let is_chosen = if list.ui.is_tall() {
        // The tabs name the game, and the date is one press away.
        let mode = row.what.rsplit(": ").next().unwrap_or_default();
        list.columns(
            &[
                (0.0, mark),
                (0.06, mode),
                (0.31, &row.players),
                (0.58, &row.length),
                (0.71, &row.result),
            ],
            HELP,
        )
    } else {
        list.columns(
            &[
                (0.0, mark),
                (0.03, &row.what),
                (0.29, &row.players),
                (0.51, &row.result),
                (0.72, &row.length),
                (0.81, &row.when),
            ],
            HELP,
        )
    };
    is_chosen.then(|| actions::offer(context, &entry.name, &row.what, &row.sentence()))
}

impl Replays {
    fn apply_filter(&mut self, context: &Context) {
        let entries = self
            .catalog
            .as_ref()
            .map_or(&[][..], |catalog| &catalog.entries);
        self.shown = (0..entries.len())
            .filter(|index| self.filter.passes(context, &entries[*index]))
            .collect();
        self.is_searching = entries
            .iter()
            .any(|entry| entry.is_unread() && self.filter.needs_contents(entry));
    }

    /// Takes in what the background has read, and asks for what is needed next.
    fn update_catalog(&mut self, context: &Context) {
        if let Some(names) = self.listing.as_ref().and_then(Task::poll) {
            self.catalog = Some(Catalog::new(names));
            self.in_view.clear();
            self.apply_filter(context);
        }
        let Some(catalog) = &mut self.catalog else {
            return;
        };
        let mut wanted = self.in_view.clone();
        if self.is_searching {
            let needed = |index: &usize| self.filter.needs_contents(&catalog.entries[*index]);
            wanted.extend((0..catalog.entries.len()).filter(needed));
        }
        let knows_more = catalog.read(context, wanted.into_iter());
        catalog.find_results(context, &self.in_view);
        if knows_more && self.is_searching {
            self.apply_filter(context);
        }
    }

    fn rows(&mut self, context: &Context, list: &mut List) -> Option<Route> {
        list.under_tabs(context.games.len() + 1);
        if self.filter.rows(context, list) {
            self.apply_filter(context);
        }
        if let Some(browser) = context.platform.browser()
            && list.button(
                "ADD FILES",
                "Pick replays from this device, such as a friend's.",
            )
        {
            browser.pick_files(Replay::MAX_BYTES);
        }
        self.in_view.clear();
        let catalog = self.catalog.as_ref()?;
        let mut route = None;
        list.rows(self.shown.len(), |list, place| {
            let index = self.shown[place];
            self.in_view.push(index);
            route = replay_row(context, list, &catalog.entries[index]).or(route.take());
        });
        route
    }

    fn note(&self) -> Option<&'static str> {
        let catalog = self.catalog.as_ref()?;
        if !self.shown.is_empty() {
            None
        } else if self.is_searching {
            Some("Looking...")
        } else if catalog.entries.is_empty() {
            Some("Play a game, and it will be here.")
        } else {
            Some("No replay is of this kind.")
        }
    }
}

impl Screen for Replays {
    fn takes_drops(&self) -> bool {
        true
    }

    fn paste(&mut self, context: &mut Context, text: &str) -> Option<Transition> {
        shared_text::open(context, text)
    }

    fn enter(&mut self, context: &mut Context) {
        self.listing = Some(context.store.disk.fetch(|storage| replays::list(storage)));
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        if let Some((name, bytes)) = context.take_picked_file() {
            match replays::import(&context.store.disk, &name, bytes) {
                Ok(()) => self.enter(context),
                Err(error) => context.report(&error),
            }
        }
        self.update_catalog(context);
        ui.begin_page("REPLAYS");
        let mut titles = vec!["ALL"];
        titles.extend(context.game_titles());
        let tabs = ui.tab_area(titles.len());
        let top = tabs.bottom() + 14.0;
        let area = Rect {
            y: top,
            h: ui.content().bottom() - top + 8.0,
            ..tabs
        };
        if let Some(note) = self.note() {
            ui.canvas.text(
                area.at(0.5, 0.0) + vec2(0.0, 4.0 * ui.row_pitch()),
                Text::small(32.0, ui.palette.muted()).centred(),
                note,
            );
        }
        let mut route = None;
        // Until there are rows, a list would move the cursor off the first of them.
        if self.catalog.is_some() {
            let mut menu = std::mem::take(&mut self.menu);
            route = ui.arriving(ui.age, |ui| {
                ui.list(&mut menu, area, |list| self.rows(context, list))
            });
            self.menu = menu;
        }
        if ui.tabs(&titles, &mut self.filter.tab) {
            self.menu.focus = self.menu.focus.min(FIRST_REPLAY_ROW);
            self.apply_filter(context);
        }
        if ui.end_page() {
            return Transition::Pop;
        }
        route.into()
    }
}
