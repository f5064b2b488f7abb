//! A column of buttons and values, with one cursor.

use afterglow_core::host::prelude::*;
use std::fmt::Display;

use afterglow_core::host::Value;
use afterglow_core::{Color, Opt, Rect, Text, Values, vec2};

use super::{Nav, Ui, sounds};

const ROW: f32 = 48.0;

/// What a list remembers between frames.
#[derive(Clone, Debug, Default)]
pub(crate) struct Menu {
    /// Counts the tabs too, if the list starts with them.
    pub focus: usize,
    stops: usize,
    rows: usize,
    first_shown: usize,
    cursor: Option<Rect>,
}

impl Menu {
    pub fn at(focus: usize) -> Self {
        Self {
            focus,
            ..Self::default()
        }
    }

    /// Moves the cursor toward an area, and draws it.
    pub fn draw_cursor(&mut self, ui: &mut Ui, goal: Rect, color: Color) {
        let (from, share) = (self.cursor.unwrap_or(goal), ui.easing());
        let cursor = Rect::around(
            from.centre().lerp(goal.centre(), share),
            from.size().lerp(goal.size(), share),
        );
        ui.cursor(*self.cursor.insert(cursor), color);
    }

    /// Makes the cursor jump a little, in answer to a press.
    pub fn bump(&mut self) {
        self.cursor = self.cursor.map(|cursor| cursor.grow(6.0));
    }
}

/// What was done to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    Confirm,
    Less,
    More,
}

pub(crate) struct List<'a, 'b> {
    pub ui: &'a mut Ui<'b>,
    menu: &'a mut Menu,
    area: Rect,
    stops: usize,
    rows: usize,
    focused: Option<Rect>,
}

impl<'b> Ui<'b> {
    pub fn list<T>(
        &mut self,
        menu: &mut Menu,
        area: Rect,
        fill: impl FnOnce(&mut List<'_, 'b>) -> T,
    ) -> T {
        let (before, room, last) = (
            menu.focus,
            ((area.h / ROW) as usize).max(1),
            menu.stops.saturating_sub(1),
        );
        if menu.stops > 0 {
            let down = if self.took(Nav::Down) {
                1
            } else {
                last * usize::from(self.took(Nav::Up))
            };
            menu.focus = ((before + down) % menu.stops)
                .saturating_add_signed(self.input.scroll as isize)
                .min(last);
        }
        let row = menu.focus.saturating_sub(menu.stops - menu.rows);
        menu.first_shown = menu
            .first_shown
            .min(menu.rows.saturating_sub(room))
            .clamp((row + 1).saturating_sub(room), row);

        let mut list = List {
            ui: self,
            menu,
            area,
            stops: 0,
            rows: 0,
            focused: None,
        };
        let result = fill(&mut list);
        let List {
            stops,
            rows,
            focused,
            ..
        } = list;
        (menu.stops, menu.rows) = (stops, rows);
        if menu.focus != before && self.sound.is_empty() {
            self.sound = sounds::MOVE;
        }
        focused
            .into_iter()
            .for_each(|goal| menu.draw_cursor(self, goal, self.palette.accent));
        if rows > room {
            let [from, to] = [0, room].map(|row| {
                area.at(1.0, (menu.first_shown + row) as f32 / rows as f32) + vec2(10.0, 0.0)
            });
            self.canvas.line(from, to, 4.0, self.palette.muted());
        }
        result
    }
}

impl List<'_, '_> {
    /// Lets the cursor rest on the tabs above the list. Call it first.
    pub fn under_tabs(&mut self, count: usize) {
        self.focused = (self.menu.focus == 0).then(|| self.ui.tab_grid(count).0);
        self.stops = 1;
    }

    /// The next row's area, if it is in view, and whether it has the focus.
    fn next_row(&mut self, help: &'static str) -> Option<(Rect, bool)> {
        let (stop, shown) = (self.stops, self.rows.checked_sub(self.menu.first_shown));
        (self.stops, self.rows) = (stop + 1, self.rows + 1);
        let row = Rect {
            y: self.area.y + shown? as f32 * ROW,
            h: ROW - 5.0,
            ..self.area
        };
        if row.bottom() > self.area.bottom() {
            return None;
        }
        if self.ui.hovers_over(row) {
            self.menu.focus = stop;
        }
        let focused = self.menu.focus == stop;
        if focused {
            (self.focused, self.ui.help) = (Some(row), help);
        }
        self.ui
            .canvas
            .rect(row, self.ui.palette.panel())
            .round(10.0)
            .crisp();
        Some((row, focused))
    }

    fn confirmed(&mut self, row: Rect, focused: bool) -> bool {
        let confirmed = self.ui.took_click(row) || focused && self.ui.took(Nav::Confirm);
        confirmed.then(|| self.menu.bump());
        self.ui.answer(confirmed, sounds::CHOOSE)
    }

    fn ink(&self, focused: bool) -> Color {
        if focused {
            self.ui.palette.ink
        } else {
            self.ui.palette.ink.mix(self.ui.palette.background, 0.22)
        }
    }

    pub fn button(&mut self, label: impl Display, help: &'static str) -> bool {
        let Some((row, focused)) = self.next_row(help) else {
            return false;
        };
        let style = Text::large(20.0, self.ink(focused)).within(row.w - 36.0);
        self.ui
            .canvas
            .text(row.at(0.0, 0.5) + vec2(18.0, 0.0), style, label);
        self.confirmed(row, focused)
    }

    /// A row of text in columns, each starting at a share of the width. Returns whether it was chosen.
    pub fn columns(&mut self, cells: &[(f32, &str)], help: &'static str) -> bool {
        let Some((row, focused)) = self.next_row(help) else {
            return false;
        };
        let (inner, ends) = (
            row.grow(-18.0),
            cells.iter().skip(1).map(|(start, _)| *start).chain([1.01]),
        );
        for ((start, text), end) in cells.iter().zip(ends) {
            let style = Text::small(30.0, self.ink(focused)).within((end - start) * inner.w - 8.0);
            self.ui.canvas.text(inner.at(*start, 0.5), style, text);
        }
        self.confirmed(row, focused)
    }

    /// A value between two arrows.
    pub fn value(
        &mut self,
        label: impl Display,
        value: impl Display,
        color: Color,
        help: &'static str,
    ) -> Option<Hit> {
        let (row, focused) = self.next_row(help)?;
        let dial = Rect {
            x: row.right() - (row.w * 0.48).min(400.0),
            w: (row.w * 0.48).min(400.0),
            ..row
        };
        let style = Text::small(30.0, self.ink(focused)).within(row.w - dial.w - 18.0);
        self.ui
            .canvas
            .text(row.at(0.0, 0.5) + vec2(18.0, 0.0), style, label);
        self.ui.dial(dial, value, color, focused);

        let [less, more] = [0.0, 0.7].map(|start| Rect {
            x: dial.x + dial.w * start,
            w: dial.w * 0.3,
            ..dial
        });
        let mut took = |arrow, nav| self.ui.took_click(arrow) || focused && self.ui.took(nav);
        let stepped = if took(less, Nav::Left) {
            Some(Hit::Less)
        } else {
            took(more, Nav::Right).then_some(Hit::More)
        };
        self.ui
            .answer(stepped.is_some(), sounds::TURN)
            .then(|| self.menu.bump());
        stepped.or_else(|| self.confirmed(row, focused).then_some(Hit::Confirm))
    }

    /// One of a number of things. Returns whether another was chosen.
    pub fn choice(
        &mut self,
        label: &str,
        shown: impl Display,
        index: &mut usize,
        count: usize,
        help: &'static str,
    ) -> bool {
        let hit = self
            .value(label, shown, self.ui.palette.accent, help)
            .filter(|_| count > 1);
        hit.inspect(|hit| *index = (*index + if *hit == Hit::Less { count - 1 } else { 1 }) % count)
            .is_some()
    }

    /// An option. Returns its new value, if it was changed.
    pub fn option(&mut self, opt: Opt, values: &Values) -> Option<Value> {
        let hit = self.value(
            opt.label,
            opt.show(values),
            self.ui.palette.accent,
            opt.help,
        )?;
        Some(opt.step(values, hit != Hit::Less))
    }
}

impl Ui<'_> {
    /// Draws a value between two arrows.
    pub fn dial(&mut self, area: Rect, value: impl Display, color: Color, focused: bool) {
        let arrow = Text::large(
            16.0,
            self.palette.muted().alpha(if focused { 1.0 } else { 0.4 }),
        )
        .centred();
        self.canvas
            .text(area.at(0.0, 0.5) + vec2(20.0, 0.0), arrow, '◀');
        self.canvas
            .text(area.at(1.0, 0.5) - vec2(20.0, 0.0), arrow, '▶');
        self.canvas.text(
            area.centre(),
            Text::small(30.0, color).centred().within(area.w - 64.0),
            value,
        );
    }
}
