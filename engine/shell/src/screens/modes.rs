//! A game's modes: what each is, its options, its controls and its best results.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Menu, Ui};
use afterglow_core::{Cabinet, Info, Mode, Ranking, Rect, Seating, Text, Vec2, vec2};

use super::new_run::ask_first;
use super::route::{Route, Transition};
use super::screen::Screen;
use super::shared_text;
use super::widgets::{Preview, draw_controls_panel, draw_person, score_text};
use crate::context::Context;
use crate::overlays::Tool;
use crate::run::RunConfig;
use crate::store::{Edit, Score, TableKey, game_files, history};

/// The list's first stop is the tabs, so this is its first row.
const FIRST_ROW: usize = 1;
const RECORD_HEIGHT: f32 = 27.0;
const RECORD_LINES: usize = 3;

pub(super) struct Modes {
    cabinet: Cabinet,
    /// In the order of their tabs.
    modes: Vec<&'static Mode>,
    tab: usize,
    menu: Menu,
    preview: Preview,
}

struct Layout {
    rows: Rect,
    preview: Option<Rect>,
    records: Rect,
    controls: Rect,
}

const WIDE: Layout = Layout {
    rows: Rect::new(60.0, 222.0, 400.0, 432.0),
    preview: Some(Rect::new(486.0, 222.0, 440.0, 268.0)),
    records: Rect::new(484.0, 506.0, 444.0, 143.0),
    controls: Rect::new(950.0, 220.0, 270.0, 429.0),
};
const TALL: Layout = Layout {
    rows: Rect::new(40.0, 360.0, 640.0, 384.0),
    preview: Some(Rect::new(42.0, 762.0, 346.0, 216.0)),
    records: Rect::new(40.0, 994.0, 350.0, 156.0),
    controls: Rect::new(406.0, 760.0, 274.0, 390.0),
};

impl Layout {
    /// Its rows take more room, and a tall page has none left for a preview.
    fn for_fingers(ui: &Ui, tabs: Rect) -> Self {
        let mut area = ui.content();
        area.cut_top(tabs.h + ui.by_shape(56.0, 112.0));
        if ui.is_tall() {
            let [records, controls] = area.cut_bottom(204.0).columns(12.0);
            return Self {
                rows: area,
                preview: None,
                records,
                controls,
            };
        }
        area.h += 12.0;
        let rows = area.cut_left(480.0);
        area.cut_left(26.0);
        let controls = area.cut_right(290.0);
        area.cut_right(20.0);
        let records = area.cut_bottom(143.0);
        area.cut_bottom(16.0);
        Self {
            rows,
            preview: Some(area),
            records,
            controls,
        }
    }
}

impl Modes {
    /// It opens on a mode, or else on the one that was last played.
    pub fn new(context: &Context, cabinet: Cabinet, mode: Option<&Mode>) -> Self {
        let info = cabinet.info;
        let last_played = context.store.state().modes.get(info.id).map(String::as_str);
        let id = mode.map(|mode| mode.id).or(last_played);
        let modes = cabinet.modes_in_menus();
        let tab = modes
            .iter()
            .position(|mode| Some(mode.id) == id)
            .unwrap_or(0);
        Self {
            cabinet,
            tab,
            menu: Menu::at(FIRST_ROW),
            preview: preview(context, cabinet, modes[tab]),
            modes,
        }
    }

    fn mode(&self) -> &'static Mode {
        self.modes[self.tab]
    }
}

fn preview(context: &Context, cabinet: Cabinet, mode: &'static Mode) -> Preview {
    let settings = context.store.settings();
    let config = RunConfig::solo(cabinet, mode, settings);
    Preview::new(cabinet, config.to_setup(settings))
}

fn score_table(context: &Context, config: &RunConfig) -> Option<TableKey> {
    config.score_table(&config.to_setup(context.store.settings()))
}

fn personal_best<'a>(context: &'a Context, config: &RunConfig) -> Option<&'a Score> {
    let table = score_table(context, config)?;
    context
        .store
        .scores()
        .best_of(&table, config.ranking(), config.roster.first_handle())
}

/// The page or list that comes between PLAY and the run, if the mode has one.
fn chooser(config: &RunConfig) -> Option<Route> {
    let pages = config.cabinet.pages();
    if let Some(page) = pages
        .iter()
        .find(|page| page.mode() == Some(config.mode.id))
    {
        return Some(Route::GamePage(config.clone(), page, None));
    }
    let shelf = config.mode.shelf.as_ref()?;
    Some(Route::Shelf(config.clone(), shelf))
}

/// The rows that start a run.
fn start_rows(context: &Context, list: &mut List, config: &RunConfig) -> Option<Route> {
    let info = config.cabinet.info;
    let mode = config.mode;
    let mut route = None;

    // The cursor starts on the first row, where a hasty press must not cost a suspended run.
    let mut play_label = "PLAY";
    let mut play_help = if info.modes.len() > 1 && !context.devices.is_on_touch_screen() {
        "Left and right choose another mode."
    } else {
        ""
    };
    if let Some(run) = context.store.continuable_in(info, mode) {
        let label = match run.other_owner(context.player()) {
            Some(owner) => format!("CONTINUE AS {owner}"),
            None => "CONTINUE".into(),
        };
        if list.button(label, "Back to where this run was left.") {
            route = Some(Route::Continue(run.clone()));
        }
        play_label = "NEW RUN";
        play_help = "It takes the place of the run that was left, and asks first.";
    }
    let starts_at_once = chooser(config).is_none() && !mode.has_check_in();
    if list.button(play_label, play_help) {
        route = match chooser(config) {
            None if mode.has_check_in() => {
                Some(ask_first(context, config, Route::CheckIn(config.clone())))
            }
            None => Some(ask_first(context, config, Route::Play(config.clone()))),
            chooser => chooser,
        };
    }
    if config.cabinet.is_online()
        && mode.has_check_in()
        && list.button(
            "ONLINE",
            list.ui.by_platform(
                "A quick match, or a room with friends. You can host one too.",
                "A quick match, or a room with friends.",
            ),
        )
    {
        route = Some(Route::OnlineMenu(config.cabinet, mode));
    }
    if mode.ranking == Ranking::Unranked || !starts_at_once {
        return route;
    }

    if list.button(
        "DAILY RUN",
        "Everyone gets the same luck until midnight UTC. Each day has its own scores.",
    ) {
        let daily = config.clone().daily(context.platform.utc_date());
        route = Some(ask_first(context, config, Route::Play(daily)));
    }
    if let Some(best) = personal_best(context, config)
        && context.store.has_replay(&best.replay)
        && list.button(
            "RACE YOUR BEST",
            "The same luck, with your best run playing beside you.",
        )
    {
        route = Some(ask_first(
            context,
            config,
            Route::Race(config.clone(), best.replay.clone()),
        ));
    }
    route
}

fn option_rows(context: &mut Context, list: &mut List, config: &RunConfig) {
    let mode = config.mode;
    let mut options = config.options.clone();
    for &opt in mode.options {
        let is_picked_on_shelf = mode.shelf.as_ref().is_some_and(|shelf| shelf.level == opt);
        let is_chosen_later = opt.is_set_by_page() || is_picked_on_shelf;
        if opt.is_in_menus() && !is_chosen_later && list.option(opt, &mut options) {
            context.store.change_settings(Edit::mode_option(
                config.cabinet.info,
                mode,
                opt,
                options.get(opt),
            ));
        }
    }
}

/// The rows that lead to other pages.
fn page_rows(context: &Context, list: &mut List, config: &RunConfig) -> Option<Route> {
    let info = config.cabinet.info;
    let mut route = None;
    for page in config.cabinet.pages() {
        if page.mode().is_none() && list.button(page.title, page.help) {
            route = Some(Route::GamePage(config.clone(), page, None));
        }
    }
    if context.is_in_browser()
        && let Some(folder) = game_files::own_folder(config.cabinet)
        && list.button(
            format_args!("YOUR {folder}"),
            "Add files from this device, or save them to it.",
        )
    {
        route = Some(Route::OwnFiles(config.cabinet, folder));
    }
    if config.mode.ranking != Ranking::Unranked
        && list.button("SCORES", "The ten best, each with its replay.")
    {
        route = Some(Route::Scores(info, score_table(context, config)));
    }
    if !config.mode.is_training && list.button("HISTORY", "How your runs have gone over the weeks.")
    {
        let table = history::table_of(info, &config.to_setup(context.store.settings()));
        route = Some(Route::History(info, table));
    }
    // Anywhere else the toolbar has it.
    if context.devices.is_handheld && list.button("GUIDE", "The controls, and what everything is.")
    {
        route = Some(Route::Guide(info, config.mode));
    }
    if list.button("CONTROLS", "Change the keys and buttons.") {
        route = Some(Route::Controls {
            game: Some(info),
            profile: context.player().map(String::from),
            source: None,
        });
    }
    if list.button("SETTINGS", "Picture, sound, comfort and handling.") {
        route = Some(Route::Settings(Some(info)));
    }
    route
}

/// What stands in the panel of records.
struct Records {
    heading: &'static str,
    /// A label and a value for each line.
    lines: Vec<(String, String)>,
    when_empty: &'static str,
}

/// A switch that the menus turn on starts a new table, and the record from before it stays in view.
fn earlier_record(context: &Context, config: &RunConfig) -> Option<(String, String)> {
    let mut switches = config.mode.options.iter().copied();
    let switch = switches.find(|opt| opt.is_on_in_menus() && config.options.switch(*opt))?;
    let mut earlier = config.clone();
    earlier.options.set_switch(switch, false);
    let table = score_table(context, &earlier)?;
    let best = context.store.scores().table(&table).first()?;
    Some((
        format!("{} off", switch.label),
        score_text(best, config.ranking()),
    ))
}

fn records(context: &Context, config: &RunConfig) -> Records {
    let mode = config.mode;
    let scores = context.store.scores();
    let mut lines = Vec::new();
    if let Some(table) = score_table(context, config) {
        for (score, place) in scores.table(&table).iter().zip(1..) {
            lines.push((
                format!("{place}  {}", score.player()),
                score_text(score, config.ranking()),
            ));
        }
    }

    // The player's own best always has a line, if need be the last.
    if let Some(best) = personal_best(context, config)
        && let Some(table) = score_table(context, config)
        && !scores
            .table(&table)
            .iter()
            .take(RECORD_LINES)
            .any(|score| score.name == best.name)
    {
        lines.truncate(RECORD_LINES - 1);
        lines.push(("Your best".into(), score_text(best, config.ranking())));
    }
    if let Some(line) = earlier_record(context, config) {
        lines.truncate(RECORD_LINES - 1);
        lines.push(line);
    }
    let (heading, when_empty) = if mode.ranking == Ranking::Unranked && mode.has_check_in() {
        for (handle, record) in scores.standings() {
            if !record.people.is_empty() {
                lines.push((handle.clone(), record.people.to_string()));
            }
        }
        (
            "AGAINST PEOPLE",
            "Check in with a handle, and your wins are counted here.",
        )
    } else if mode.seating == Seating::Rivals {
        for (name, reached) in scores.progress_in(config.cabinet.info, mode.id) {
            lines.push((name.clone(), format!("{reached} beaten")));
        }
        ("RECORDS", "Nobody has been beaten yet.")
    } else if mode.is_training {
        let mut progress = Vec::from_iter(scores.progress_in(config.cabinet.info, mode.id));
        progress.sort_by_key(|(_, reached)| std::cmp::Reverse(**reached));
        for (name, reached) in progress {
            lines.push((format!("{name:.28}"), reached.to_string()));
        }
        ("BEST STREAKS", "Nothing yet.")
    } else if mode.ranking == Ranking::Unranked {
        ("BEST", "This mode keeps no scores.")
    } else {
        ("BEST", "Nothing yet. The first run sets the mark.")
    };
    Records {
        heading,
        lines,
        when_empty,
    }
}

fn draw_records(ui: &mut Ui, area: Rect, records: &Records) {
    let inner = ui.panel(area, records.heading);
    if records.lines.is_empty() {
        let style = Text::small(26.0, ui.palette.muted());
        ui.canvas.paragraph(
            inner.at(0.0, 0.0) + vec2(0.0, 14.0),
            inner.w,
            style,
            records.when_empty,
        );
    }

    for (index, (label, value)) in records.lines.iter().take(RECORD_LINES).enumerate() {
        ui.pair(
            Rect {
                y: inner.y + RECORD_HEIGHT * index as f32,
                h: RECORD_HEIGHT,
                ..inner
            },
            label,
            value,
        );
    }
}

/// Who is in the party, at the end of the heading. The one who would play now is named.
fn draw_party(context: &Context, ui: &mut Ui) {
    if !context.party.has_company() {
        return;
    }
    let mut pen = vec2(ui.content().right() - 12.0, ui.by_shape(62.0, 46.0));
    let player = context.member_at_the_controls();
    for member in Vec::from_iter(context.party.people()).into_iter().rev() {
        let is_playing = player.is_some_and(|player| player.badge == member.badge);
        ui.canvas
            .moved(pen, if is_playing { 1.8 } else { 1.2 }, |canvas| {
                draw_person(canvas, Vec2::ZERO, member.color())
            });
        pen.x -= 32.0;
    }
    if let Some(player) = player {
        let color = if ui.canvas.is_light() {
            ui.palette.ink
        } else {
            player.color()
        };
        ui.canvas
            .text(pen, Text::small(32.0, color).right(), player.name());
    }
}

impl Screen for Modes {
    fn takes_drops(&self) -> bool {
        true
    }

    fn paste(&mut self, context: &mut Context, text: &str) -> Option<Transition> {
        shared_text::open(context, text)
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let info = self.cabinet.info;
        let mode = self.mode();
        let mut config = RunConfig::solo(self.cabinet, mode, context.store.settings());
        config.roster = context.solo_roster(info);
        ui.set_game(info);
        ui.begin_page(info.title);
        draw_party(context, ui);

        let tabs = ui.tab_area(info.modes.len());
        let layout = if ui.is_for_fingers() {
            Layout::for_fingers(ui, tabs)
        } else {
            ui.by_shape(WIDE, TALL)
        };
        let route = ui.arriving(ui.age, |ui| {
            let route = ui.list(&mut self.menu, layout.rows, |list| {
                list.under_tabs(info.modes.len());
                let start = start_rows(context, list, &config);
                option_rows(context, list, &config);
                page_rows(context, list, &config).or(start)
            });
            let blurb = Text::small(ui.by_shape(26.0, 28.0), ui.palette.ink);
            ui.canvas.paragraph(
                tabs.at(0.0, 1.0) + vec2(0.0, if ui.is_for_fingers() { 24.0 } else { 34.0 }),
                tabs.w,
                blurb,
                mode.blurb,
            );
            draw_records(ui, layout.records, &records(context, &config));
            draw_controls_panel(context, ui, layout.controls, info, mode);
            if let Some(area) = layout.preview {
                ui.canvas.tube_frame(area.grow(1.0), 2.0, ui.palette.trim);
                self.preview.frame(ui, area);
            }
            route
        });

        let titles: Vec<_> = self.modes.iter().map(|mode| mode.title).collect();
        if ui.tabs(&titles, &mut self.tab) {
            self.menu.focus = self.menu.focus.min(FIRST_ROW);
            self.preview = preview(context, self.cabinet, self.mode());
        }
        if ui.end_page() {
            return Transition::Pop;
        }
        route.into()
    }

    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        Some((self.cabinet.info, self.mode()))
    }

    fn tools(&self) -> &'static [Tool] {
        &[Tool::Guide]
    }
}
