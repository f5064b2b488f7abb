//! Choosing a pack of levels, and a level in it, beside a live preview.

use afterglow_core::{Rect, Setup, Shelf, ShelfItem, Text, vec2};

use super::attract::Attract;
use super::{Go, Play, Screen};
use crate::context::Context;
use crate::plan::Plan;
use crate::store::level_key;
use crate::ui::{Menu, Nav, Ui, WARNING, sounds};

/// Rows that the shoulders jump by.
const PAGE: usize = 10;

pub(super) struct Browser {
    plan: Plan,
    shelf: &'static Shelf,
    items: Vec<ShelfItem>,
    /// Whether each level of each item has been cleared.
    cleared: Vec<Vec<bool>>,
    menu: Menu,
    /// The item and level, from 0, that the preview is of.
    shown: Option<(usize, usize, Attract)>,
}

impl Browser {
    pub fn new(context: &Context, plan: Plan, shelf: &'static Shelf) -> Self {
        let folder = context.store.folder.join("levels");
        // So that a player who looks for it finds it.
        std::fs::create_dir_all(&folder).ok();
        Self {
            plan,
            shelf,
            items: (shelf.list)(&folder),
            cleared: Vec::new(),
            menu: Menu::default(),
            shown: None,
        }
    }

    fn read_progress(&mut self, context: &Context) {
        let progress = context
            .store
            .scores()
            .progress_in(self.plan.cabinet.info, &self.plan.setup.mode);
        let cleared = |item: &ShelfItem| {
            let levels = 1..=item.levels.as_ref().map_or(0, Vec::len);
            levels
                .map(|level| progress.contains_key(&level_key(&item.name, level)))
                .collect()
        };
        self.cleared = self.items.iter().map(cleared).collect();
    }

    fn setup(&self, item: usize, level: usize) -> Setup {
        let mut setup = self.plan.setup.clone();
        setup
            .options
            .set_text(self.shelf.file, &self.items[item].path);
        setup.options.set_number(self.shelf.level, level as u32 + 1);
        setup
    }

    /// Moves the preview to the focused item's first uncleared level, or on by some levels. Returns the level.
    fn follow(&mut self, by: isize) -> usize {
        let item = self.menu.focus;
        let (next, count) = (
            self.cleared[item].iter().position(|cleared| !cleared),
            self.cleared[item].len(),
        );
        let before = self
            .shown
            .as_ref()
            .filter(|(shown, ..)| *shown == item)
            .map(|(_, level, _)| *level);
        let level = (before.or(next).unwrap_or(0) + count).saturating_add_signed(by) % count.max(1);
        if before != Some(level) {
            self.shown = Some((
                item,
                level,
                Attract::new(self.plan.cabinet, self.setup(item, level)),
            ));
        }
        level
    }

    /// Returns whether the preview was clicked.
    fn draw_preview(&mut self, context: &Context, ui: &mut Ui, area: Rect) -> bool {
        let dial = Rect::around(area.at(0.5, 1.0) + vec2(0.0, 34.0), vec2(area.w, 44.0));
        let mut step = |across: f32, nav| {
            ui.took_click(Rect::around(dial.at(across, 0.5), vec2(160.0, 52.0))) || ui.took(nav)
        };
        let by = isize::from(step(0.9, Nav::Right)) - isize::from(step(0.1, Nav::Left));
        ui.answer(by != 0, sounds::TURN);
        let level = self.follow(by);
        ui.canvas.tube_frame(area.grow(1.0), 2.0, ui.palette.trim);
        let note = |color| Text::small(28.0, color).centred();
        match (&self.items[self.menu.focus].levels, &mut self.shown) {
            (Ok(levels), Some((.., preview))) => {
                let [title, author] = levels[level]
                    .each_ref()
                    .map(|name| name.chars().take(44).collect::<String>());
                let star = if self.cleared[self.menu.focus][level] {
                    '★'
                } else {
                    ' '
                };
                ui.canvas.rect(dial, ui.palette.panel()).round(10.0).crisp();
                ui.dial(
                    dial,
                    format_args!("{} of {} {star} {title}", level + 1, levels.len()),
                    ui.palette.accent,
                    true,
                );
                let by = if author.is_empty() { "" } else { "by " };
                ui.canvas.text(
                    dial.at(0.5, 1.5),
                    note(ui.palette.muted()).within(area.w),
                    format_args!("{by}{author}"),
                );
                preview.frame(context, ui.canvas, area, ui.seconds);
            }
            (levels, _) => {
                let cause = levels.as_ref().err().map_or("", String::as_str);
                ui.canvas.rect(area, ui.palette.panel());
                ui.canvas
                    .paragraph(area.at(0.5, 0.4), area.w - 60.0, note(WARNING), cause);
            }
        }
        ui.took_click(area)
    }
}

impl Screen for Browser {
    fn come_up(&mut self, context: &mut Context) {
        self.read_progress(context);
        self.shown = None;
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        ui.begin_page(context, Some(self.plan.cabinet.info), "PACKS");
        let Some(last) = self.items.len().checked_sub(1) else {
            return Go::Stay.or_back(ui.end_page());
        };
        let [rows, preview] = ui.by_shape(
            [
                Rect::new(60.0, 110.0, 430.0, 528.0),
                Rect::new(530.0, 112.0, 688.0, 424.0),
            ],
            [
                Rect::new(40.0, 670.0, 630.0, 480.0),
                Rect::new(42.0, 152.0, 636.0, 400.0),
            ],
        );
        let jump = isize::from(ui.took(Nav::Next)) - isize::from(ui.took(Nav::Previous));
        self.menu.focus = self
            .menu
            .focus
            .saturating_add_signed(jump * PAGE as isize)
            .min(last);
        let help = match last {
            0 => "Put level files in the data folder's levels/, or install LBreakout's sets.",
            _ => ui.by_device(
                "Left and right pick a level. Q and E jump ten packs.",
                "Left and right pick a level. The shoulders jump ten packs.",
            ),
        };
        let chosen = ui.arriving(ui.age, |ui| {
            let mut menu = std::mem::take(&mut self.menu);
            let chosen = ui.list(&mut menu, rows, |list| {
                let row = |(item, levels): &(&ShelfItem, &Vec<bool>)| {
                    let mark = match (
                        levels.iter().filter(|cleared| **cleared).count(),
                        levels.len(),
                    ) {
                        (_, 0) => "error".into(),
                        (cleared, count) if cleared == count => format!("★ {count}"),
                        (cleared, count) => format!("{cleared}/{count}"),
                    };
                    list.columns(&[(0.0, &item.name), (0.78, &mark)], help)
                };
                self.items.iter().zip(&self.cleared).filter(row).count() > 0
            });
            self.menu = menu;
            self.draw_preview(context, ui, preview) || chosen
        });
        let go = match &self.shown {
            Some((item, level, _)) if chosen => Go::try_to(
                context,
                Play::new(
                    context,
                    Plan {
                        setup: self.setup(*item, *level),
                        ..self.plan.clone()
                    },
                ),
            ),
            _ => Go::Stay,
        };
        go.or_back(ui.end_page())
    }
}
