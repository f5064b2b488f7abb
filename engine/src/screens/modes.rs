//! A game's modes: what each is, its options, its controls and its best results.

use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Info, Mode, Ranking, Rect, Seating, Text, vec2};

use super::attract::Attract;
use super::guide::draw_controls;
use super::rebind::Rebind;
use super::scores::ScoreTables;
use super::settings::SettingsScreen;
use super::shelf::Browser;
use super::{CheckIn, Go, Play, Screen, show_score};
use crate::context::Context;

use crate::plan::Plan;
use crate::store::{Edit, Suspended};
use crate::ui::{List, Menu, Tool, Ui};

pub(crate) struct Modes {
    cabinet: Cabinet,
    tab: usize,
    menu: Menu,
    preview: Attract,
    suspended: Option<Suspended>,
}

impl Modes {
    /// Opens on a mode, or else on the one last played.
    pub fn new(context: &Context, cabinet: Cabinet, mode: Option<&Mode>) -> Self {
        let info = cabinet.info;
        let id = mode.map(|mode| mode.id).or(context
            .store
            .state()
            .modes
            .get(info.id)
            .map(String::as_str));
        Self::on_tab(
            context,
            cabinet,
            info.modes
                .iter()
                .position(|mode| Some(mode.id) == id)
                .unwrap_or(0),
            Menu::at(1),
        )
    }

    fn on_tab(context: &Context, cabinet: Cabinet, tab: usize, menu: Menu) -> Self {
        let (info, mode) = (cabinet.info, &cabinet.info.modes[tab]);
        let mut runs = context.store.state().suspended.iter();
        let suspended = runs.find(|run| {
            run.game == info.id && run.mode == mode.id && context.store.is_at_rest(&run.replay)
        });
        Self {
            cabinet,
            tab,
            menu,
            preview: Attract::new(cabinet, Plan::solo(context, cabinet, mode).setup),
            suspended: suspended.cloned(),
        }
    }

    fn mode(&self) -> &'static Mode {
        &self.cabinet.info.modes[self.tab]
    }

    fn refresh(&mut self, context: &Context) {
        *self = Self::on_tab(context, self.cabinet, self.tab, self.menu.clone());
    }

    fn rows(&self, context: &mut Context, list: &mut List, plan: &Plan) -> Go {
        let (info, mode, mut go) = (self.cabinet.info, self.mode(), Go::Stay);
        list.under_tabs(info.modes.len());
        let help = if info.modes.len() > 1 {
            "Left and right choose another mode."
        } else {
            ""
        };
        // The cursor starts on the first row, where a hasty press must not cost a suspended run.
        if let Some(run) = self
            .suspended
            .as_ref()
            .filter(|_| list.button("CONTINUE", "Back to the run that you left."))
        {
            go = Go::try_to(context, Play::resume(context, run.clone()));
        }
        let (label, help) = match self.suspended {
            Some(_) => (
                "NEW RUN",
                "It takes the place of the run that you left, whose replay stays.",
            ),
            None => ("PLAY", help),
        };
        if list.button(label, help) {
            go = match &mode.shelf {
                Some(shelf) => Go::to(Browser::new(context, plan.clone(), shelf)),
                None if mode.has_check_in() => Go::to(CheckIn::new(plan.clone())),
                None => Go::try_to(context, Play::new(context, plan.clone())),
            };
        }
        if mode.ranking != Ranking::Unranked && mode.shelf.is_none() && !mode.has_check_in() {
            if list.button(
                "DAILY RUN",
                "Everyone gets the same luck until midnight UTC. Each day has its own scores.",
            ) {
                go = Go::try_to(context, Play::new(context, plan.clone().daily()));
            }
            let best = context
                .store
                .scores()
                .table(plan.setup.score_table(info).as_deref())
                .first()
                .cloned();
            if let Some(best) = best.filter(|_| {
                list.button(
                    "RACE YOUR BEST",
                    "The same luck, with your best run playing beside you.",
                )
            }) {
                go = Go::try_to(
                    context,
                    plan.clone()
                        .racing(context, &best.replay)
                        .and_then(|plan| Play::new(context, plan)),
                );
            }
        }
        let is_shelved = |opt| mode.shelf.as_ref().is_some_and(|shelf| shelf.level == opt);
        for opt in mode
            .options
            .iter()
            .filter(|opt| opt.is_in_menus() && !is_shelved(**opt))
        {
            if let Some(value) = list.option(*opt, &plan.setup.options) {
                context
                    .store
                    .change_settings(Edit::mode_option(info, mode, *opt, value));
            }
        }
        let game = context
            .games
            .iter()
            .position(|game| game.info.id == info.id)
            .unwrap_or(0);
        if mode.ranking != Ranking::Unranked
            && list.button("SCORES", "The ten best, each with its replay.")
        {
            go = Go::to(ScoreTables::new(
                context,
                game,
                plan.setup.score_table(info),
            ));
        }
        if list.button("CONTROLS", "Change the keys and buttons.") {
            go = Go::to(Rebind::new(
                context,
                Some(info),
                context.store.settings.player.clone(),
            ));
        }
        if list.button("SETTINGS", "Picture, sound, comfort and handling.") {
            go = Go::to(SettingsScreen::new(Some(info)));
        }
        go
    }

    fn draw_best(&self, context: &Context, ui: &mut Ui, area: Rect, plan: &Plan) {
        let (mode, scores) = (self.mode(), context.store.scores());
        let versus = mode.ranking == Ranking::Unranked && mode.has_check_in();
        let climbing = mode.seating == Seating::Rivals;
        let progress = scores
            .progress_in(self.cabinet.info, mode.id)
            .iter()
            .filter(|_| climbing);
        let records = if versus {
            scores.standings()
        } else {
            Vec::new()
        };
        let table = scores
            .table(plan.setup.score_table(self.cabinet.info).as_deref())
            .iter()
            .zip(1..);
        let lines = table.map(|(score, place)| {
            (
                format!("{place}  {}  {}", score.replay.date(), score.name),
                show_score(score, mode.ranking),
            )
        });
        let mut lines = lines
            .chain(
                records
                    .iter()
                    .map(|(handle, record)| (handle.to_string(), record.to_string())),
            )
            .chain(progress.map(|(name, reached)| (name.clone(), format!("{reached} beaten"))))
            .peekable();

        let inner = ui.panel(
            area,
            if versus || climbing {
                "RECORDS"
            } else {
                "BEST"
            },
        );
        if lines.peek().is_none() {
            let text = match mode.ranking {
                _ if versus => "Check in with a handle, and your wins are counted here.",
                _ if climbing => "Nobody has been beaten yet.",
                Ranking::Unranked => "This mode keeps no scores.",
                _ => "Nothing yet. The first run sets the mark.",
            };
            ui.canvas.paragraph(
                inner.at(0.0, 0.0) + vec2(0.0, 14.0),
                inner.w,
                Text::small(26.0, ui.palette.muted()),
                text,
            );
        }
        for (index, (label, value)) in lines.take((inner.h / 27.0) as usize).enumerate() {
            ui.pair(
                Rect {
                    y: inner.y + 27.0 * index as f32,
                    h: 27.0,
                    ..inner
                },
                label,
                value,
            );
        }
    }
}

impl Screen for Modes {
    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        Some((self.cabinet.info, self.mode()))
    }

    fn tools(&self) -> &'static [Tool] {
        &[Tool::Guide]
    }

    fn come_up(&mut self, context: &mut Context) {
        self.refresh(context);
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        let (info, mode) = (self.cabinet.info, self.mode());
        let plan = Plan::solo(context, self.cabinet, mode);
        ui.begin_page(context, Some(info), info.title);
        let [rows, preview, best, controls] = ui.by_shape(
            [
                Rect::new(60.0, 222.0, 400.0, 432.0),
                Rect::new(486.0, 222.0, 440.0, 268.0),
                Rect::new(484.0, 506.0, 444.0, 143.0),
                Rect::new(950.0, 220.0, 270.0, 429.0),
            ],
            [
                Rect::new(40.0, 360.0, 640.0, 384.0),
                Rect::new(42.0, 762.0, 346.0, 216.0),
                Rect::new(40.0, 994.0, 350.0, 156.0),
                Rect::new(406.0, 760.0, 274.0, 390.0),
            ],
        );
        let go = ui.arriving(ui.age, |ui| {
            let mut menu = std::mem::take(&mut self.menu);
            let go = ui.list(&mut menu, rows, |list| self.rows(context, list, &plan));
            self.menu = menu;
            let tabs = ui.tab_area(info.modes.len());
            ui.canvas.paragraph(
                tabs.at(0.0, 1.0) + vec2(0.0, 34.0),
                tabs.w,
                Text::small(ui.by_shape(26.0, 28.0), ui.palette.ink),
                mode.blurb,
            );
            self.draw_best(context, ui, best, &plan);
            draw_controls(context, ui, controls, info, mode);
            ui.canvas
                .tube_frame(preview.grow(1.0), 2.0, ui.palette.trim);
            self.preview.frame(context, ui.canvas, preview, ui.seconds);
            go
        });
        if ui.tabs(info.modes.iter().map(|mode| mode.title), &mut self.tab) {
            self.menu.focus = self.menu.focus.min(1);
            self.refresh(context);
        }
        go.or_back(ui.end_page())
    }
}
