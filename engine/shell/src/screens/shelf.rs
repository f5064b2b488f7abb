//! The list of a mode that has a [`Shelf`]: a file to pick, and a level in it.
//!
//! A game that wants more than this brings a page of its own.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Menu, Nav, Ui, WARNING, sounds};
use afterglow_core::{Progress, Rect, Shelf, ShelfItem, Text, vec2};

use super::new_run::ask_first;
use super::route::{Route, Transition};
use super::screen::Screen;
use super::widgets::Preview;
use crate::context::Context;
use crate::run::RunConfig;
use crate::store::level_key;

pub(super) struct ShelfList {
    config: RunConfig,
    shelf: &'static Shelf,
    items: Vec<ShelfItem>,
    menu: Menu,
    shown: Option<Shown>,
}

/// The item and the level that are picked, each from 0.
struct Shown {
    item: usize,
    level: usize,
    preview: Preview,
}

/// Whether each level of an item has been cleared.
fn cleared(item: &ShelfItem, progress: &Progress) -> Vec<bool> {
    let count = item.levels.as_ref().map_or(0, Vec::len);
    (1..=count)
        .map(|level| progress.contains_key(&level_key(&item.name, level)))
        .collect()
}

impl ShelfList {
    pub fn new(context: &Context, config: RunConfig, shelf: &'static Shelf) -> Self {
        Self {
            config,
            shelf,
            items: context.platform.list_shelf(shelf),
            menu: Menu::default(),
            shown: None,
        }
    }

    fn config_for(&self, item: usize, level: usize) -> RunConfig {
        let mut config = self.config.clone();
        config
            .options
            .set_text(self.shelf.file, &self.items[item].path);
        config
            .options
            .set_number(self.shelf.level, level as u32 + 1);
        config
    }

    /// Picks the focused item's first level that is not cleared, or steps on from the last pick.
    fn pick_level(
        &mut self,
        context: &Context,
        ui: &mut Ui,
        cleared: &[bool],
        dial: Rect,
    ) -> usize {
        let item = self.menu.focus;
        let earlier = self
            .shown
            .as_ref()
            .filter(|shown| shown.item == item)
            .map(|shown| shown.level);
        let mut level = earlier
            .or(cleared.iter().position(|cleared| !cleared))
            .unwrap_or(0);
        let count = cleared.len().max(1);
        for (nav, across, step) in [(Nav::Left, 0.1, count - 1), (Nav::Right, 0.9, 1)] {
            if ui.took(nav) || ui.took_click(Rect::around(dial.at(across, 0.5), vec2(160.0, 52.0)))
            {
                ui.play(sounds::TURN);
                level = (level + step) % count;
            }
        }
        if earlier != Some(level) {
            let setup = self
                .config_for(item, level)
                .to_setup(context.store.settings());
            self.shown = Some(Shown {
                item,
                level,
                preview: Preview::new(self.config.cabinet, setup),
            });
        }
        level
    }
}

impl Screen for ShelfList {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let info = self.config.cabinet.info;
        ui.set_game(info);
        ui.begin_page("PACKS");
        let rows = ui.by_shape(
            Rect::new(60.0, 110.0, 430.0, 528.0),
            Rect::new(40.0, 670.0, 630.0, 480.0),
        );
        let picture = ui.by_shape(
            Rect::new(530.0, 112.0, 688.0, 424.0),
            Rect::new(42.0, 152.0, 636.0, 400.0),
        );
        let dial = Rect::around(
            picture.at(0.5, 1.0) + vec2(0.0, 34.0),
            vec2(picture.w, 44.0),
        );
        let progress = context
            .store
            .scores()
            .progress_in(info, self.config.mode.id);

        let mut is_chosen = ui.took_click(picture);
        ui.list(&mut self.menu, rows, |list| {
            for item in &self.items {
                let levels = cleared(item, progress);
                let done = levels.iter().filter(|cleared| **cleared).count();
                let mark = if levels.is_empty() {
                    "error".into()
                } else {
                    format!("{done}/{}", levels.len())
                };
                is_chosen |= list.columns(
                    &[(0.0, &item.name), (0.78, &mark)],
                    "Left and right pick a level.",
                );
            }
        });

        let mut route = None;
        if let Some(item) = self.items.get(self.menu.focus) {
            let cleared = cleared(item, progress);
            let level = self.pick_level(context, ui, &cleared, dial);
            ui.canvas
                .tube_frame(picture.grow(1.0), 2.0, ui.palette.trim);
            match (&self.items[self.menu.focus].levels, &mut self.shown) {
                (Ok(levels), Some(shown)) if level < levels.len() => {
                    let star = if cleared[level] { '★' } else { ' ' };
                    let [title, author] = &levels[level];
                    ui.canvas.rect(dial, ui.palette.panel()).round(10.0).crisp();
                    ui.dial(
                        dial,
                        format_args!("{} of {} {star} {title}", level + 1, levels.len()),
                        ui.palette.accent,
                        true,
                    );
                    ui.canvas.text(
                        dial.at(0.5, 1.5),
                        Text::small(28.0, ui.palette.muted())
                            .centred()
                            .within(dial.w),
                        author,
                    );
                    shown.preview.frame(ui, picture);
                }
                (Err(cause), _) => {
                    ui.canvas.paragraph(
                        picture.at(0.5, 0.4),
                        picture.w - 60.0,
                        Text::small(28.0, WARNING).centred(),
                        cause,
                    );
                }
                _ => {}
            }
            if is_chosen {
                let config = self.config_for(self.menu.focus, level);
                route = Some(ask_first(context, &config, Route::Play(config.clone())));
            }
        }
        if ui.end_page() {
            return Transition::Pop;
        }
        route.into()
    }

    fn enter(&mut self, _context: &mut Context) {
        self.shown = None;
    }
}
