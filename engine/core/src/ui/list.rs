//! A column of buttons and values, with one cursor.

use std::fmt::Display;

use super::scroll::Scroll;
use super::sounds;
use super::state::{Nav, Ui};
use super::widgets::{HOLD_SECONDS, LEAST_TEXT, LONGEST_HOLD_STEP, PADDING, WARNING};
use crate::canvas::frame::CanvasExt;
use crate::options::check::{OptExt, ValuesExt};
use crate::{Color, Opt, Rect, Text, Values, vec2};

const ROW_PITCH: f32 = 48.0;
const ROW_GAP: f32 = 5.0;

/// What a list remembers between frames.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    /// Where the cursor is. The tabs count as place 0, if the list stands under some.
    pub focus: usize,
    /// How many places the cursor had in the last frame, and how many of those were rows.
    stops: usize,
    rows: usize,
    scroll: Scroll,
    cursor: Option<Rect>,
    /// The shape of the window that the cursor was drawn in. In another, it has no place to glide from.
    aspect: f32,
    /// The place whose press is being held, and for how many seconds.
    hold: Option<(usize, f32)>,
}

impl Menu {
    /// A menu whose cursor starts at this place.
    pub fn at(focus: usize) -> Self {
        Self {
            focus,
            ..Self::default()
        }
    }

    /// Moves the cursor toward an area, and draws it.
    pub fn draw_cursor(&mut self, ui: &mut Ui, goal: Rect, color: Color) {
        if self.aspect != ui.canvas.aspect() {
            self.aspect = ui.canvas.aspect();
            self.cursor = None;
        }
        let from = self.cursor.unwrap_or(goal);
        let share = ui.easing();
        let cursor = Rect::around(
            from.centre().lerp(goal.centre(), share),
            from.size().lerp(goal.size(), share),
        );
        self.cursor = Some(cursor);
        ui.cursor(cursor, color);
        ui.canvas.mark_focus(goal);
    }

    /// Makes the cursor jump a little, in answer to a press.
    pub fn bump(&mut self) {
        self.cursor = self.cursor.map(|cursor| cursor.grow(6.0));
    }

    /// Up and down wrap round. The wheel stops at the ends.
    fn move_focus(&mut self, ui: &mut Ui) {
        let Some(last) = self.stops.checked_sub(1) else {
            return;
        };
        if ui.took(Nav::Down) {
            self.focus = (self.focus + 1) % self.stops;
        } else if ui.took(Nav::Up) {
            self.focus = (self.focus + last) % self.stops;
        } else if ui.took(Nav::First) {
            self.focus = self.stops - self.rows;
        } else if ui.took(Nav::Last) {
            self.focus = last;
        }
        let scroll = ui.frame.input.scroll as isize;
        self.focus = self.focus.saturating_add_signed(scroll).min(last);
    }

    fn focused_row(&self) -> usize {
        self.focus.saturating_sub(self.stops - self.rows)
    }
}

/// What was done to a row with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    /// The row was chosen.
    Confirm,
    /// The left arrow.
    Less,
    /// The right arrow.
    More,
}

/// A list being filled: see [`Ui::list`]. Each call adds a row.
pub struct List<'a, 'b> {
    /// The screen that the list is on.
    pub ui: &'a mut Ui<'b>,
    menu: &'a mut Menu,
    /// It is as high as the whole rows that fit.
    area: Rect,
    rows_in_view: usize,
    stops: usize,
    rows: usize,
    focused: Option<Rect>,
}

/// A row that is in view.
#[derive(Clone, Copy)]
struct Row {
    area: Rect,
    /// Where a press counts: the row and the gap under it, as far as they are in view.
    target: Rect,
    has_focus: bool,
    style: Text,
}

impl<'b> Ui<'b> {
    /// The height that each row of a list takes.
    pub fn row_pitch(&self) -> f32 {
        self.target(ROW_PITCH)
    }

    /// Draws a column of rows in an area. It scrolls if they do not fit.
    pub fn list<T>(
        &mut self,
        menu: &mut Menu,
        area: Rect,
        fill: impl FnOnce(&mut List<'_, 'b>) -> T,
    ) -> T {
        let focus_before = menu.focus;
        let pitch = self.row_pitch();
        let rows_in_view = ((area.h / pitch + 0.01) as usize).max(1);
        let area = Rect {
            h: pitch * rows_in_view as f32,
            ..area
        };
        let has_press = self.frame.input.nav.is_some() || self.frame.input.scroll != 0;
        if has_press {
            menu.scroll.follow_cursor_again();
        }
        menu.move_focus(self);
        menu.scroll.follow_finger(self, area, pitch);
        menu.scroll
            .show_row(menu.focused_row(), menu.rows, rows_in_view);

        let is_between_rows = menu.scroll.offset() > 0.0;
        let outer_clip = if is_between_rows {
            Some(self.canvas.begin_clip(area))
        } else {
            None
        };
        let mut list = List {
            ui: self,
            menu,
            area,
            rows_in_view,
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
        if let Some(clip) = outer_clip {
            self.canvas.end_clip(clip);
        }
        menu.stops = stops;
        menu.rows = rows;

        if menu.focus != focus_before && self.sound.is_empty() {
            self.play(sounds::MOVE);
        }
        if is_between_rows {
            menu.cursor = None;
        } else if let Some(goal) = focused {
            menu.draw_cursor(self, goal, self.palette.accent);
        }
        if rows > rows_in_view {
            let beside_row = |row: f32| area.at(1.0, row / rows as f32) + vec2(10.0, 0.0);
            let first = menu.scroll.first_row() as f32 + menu.scroll.offset();
            let top = beside_row(first);
            let bottom = beside_row(first + rows_in_view as f32);
            // A finger has no cursor to come upon the hidden rows with.
            if self.is_for_fingers() {
                self.canvas.line(top, bottom, 8.0, self.palette.accent);
            } else {
                self.canvas.line(top, bottom, 4.0, self.palette.muted());
            }
        }
        result
    }
}

impl List<'_, '_> {
    /// Lets the cursor rest on this many tabs above the list. Call it before any row.
    pub fn under_tabs(&mut self, count: usize) {
        if self.menu.focus == 0 {
            self.focused = Some(self.ui.tab_grid(count));
        }
        self.stops = 1;
    }

    /// Adds `count` rows, but calls `add_row` only for those in view, with each one's index. So a
    /// list of thousands costs no more than a short one.
    pub fn rows(&mut self, count: usize, mut add_row: impl FnMut(&mut Self, usize)) {
        let first_shown = self.menu.scroll.first_row();
        let start = first_shown.saturating_sub(self.rows).min(count);
        let end = (first_shown + self.rows_in_view + 1)
            .saturating_sub(self.rows)
            .min(count);
        self.skip(start);
        for index in start..end {
            add_row(self, index);
        }
        self.skip(count - end);
    }

    fn skip(&mut self, rows: usize) {
        self.stops += rows;
        self.rows += rows;
    }

    /// A button. Returns whether it was chosen.
    pub fn button(&mut self, label: impl Display, help: &'static str) -> bool {
        let Some(row) = self.next_row(help) else {
            return false;
        };
        self.draw_label(row, label);
        self.took_confirm(row)
    }

    /// A button that has to be held for a second. Returns whether it has been.
    pub fn hold_button(&mut self, label: impl Display, help: &'static str) -> bool {
        let stop = self.stops;
        let Some(row) = self.next_row(help) else {
            return false;
        };
        self.draw_label(row, label);
        let tag = Text::small(24.0, self.ui.palette.muted().mix(self.ui.palette.ink, 0.3)).right();
        self.ui
            .canvas
            .text(row.area.grow(-PADDING).at(1.0, 0.5), tag, "HOLD");

        let earlier = self.menu.hold.take_if(|(held, _)| *held == stop);
        let is_touched = self.ui.is_dragging() && self.ui.points_at(row.target);
        let is_down = row.has_focus && self.ui.frame.input.is_confirm_held;
        let is_new_press = row.has_focus && self.ui.took(Nav::Confirm);
        let seconds = match earlier {
            Some((_, seconds)) if !is_new_press && (is_down || is_touched) => {
                seconds + self.ui.seconds.min(LONGEST_HOLD_STEP)
            }
            _ if is_new_press || is_touched => 0.0,
            _ => return false,
        };
        self.ui.hold_progress(row.area, seconds, WARNING);
        if seconds < HOLD_SECONDS {
            self.menu.hold = Some((stop, seconds));
            return false;
        }
        self.ui.play(sounds::CHOOSE);
        true
    }

    fn draw_label(&mut self, row: Row, label: impl Display) {
        let inside = row.area.grow(-PADDING);
        let label = label.to_string().to_uppercase();
        self.ui
            .canvas
            .text(inside.at(0.0, 0.5), row.style.within(inside.w), label);
    }

    /// Text in columns, each starting at a share of the width. Returns whether it was chosen.
    pub fn columns(&mut self, cells: &[(f32, &str)], help: &'static str) -> bool {
        let Some(row) = self.next_row(help) else {
            return false;
        };
        let inside = row.area.grow(-PADDING);
        for (index, (start, text)) in cells.iter().enumerate() {
            let end = cells
                .get(index + 1)
                .map_or(1.01, |(next_start, _)| *next_start);
            let mut style = row.style.within((end - start) * inside.w - 8.0);
            if self.ui.is_for_fingers() {
                style = style.at_least(LEAST_TEXT);
            }
            self.ui.canvas.text(inside.at(*start, 0.5), style, text);
        }
        self.took_confirm(row)
    }

    /// A label, and a value between two arrows.
    pub fn value(
        &mut self,
        label: impl Display,
        value: impl Display,
        color: Color,
        help: &'static str,
    ) -> Option<Hit> {
        let row = self.next_row(help)?;
        let mut label_area = row.area;
        let arrow_width = self.ui.target(0.3 * (row.area.w * 0.48).min(400.0));
        let dial = label_area.cut_right((row.area.w * 0.48).min(400.0).max(2.0 * arrow_width));
        label_area.w += PADDING;
        self.draw_label(
            Row {
                area: label_area,
                ..row
            },
            label,
        );
        self.ui.dial(dial, value, color, row.has_focus);

        let mut middle = Rect {
            x: dial.x,
            w: dial.w,
            ..row.target
        };
        let left_arrow = middle.cut_left(arrow_width);
        let right_arrow = middle.cut_right(arrow_width);
        for (arrow, nav, hit) in [
            (left_arrow, Nav::Left, Hit::Less),
            (right_arrow, Nav::Right, Hit::More),
        ] {
            if self.ui.took_click(arrow) || row.has_focus && self.ui.took(nav) {
                self.ui.play(sounds::TURN);
                self.menu.bump();
                return Some(hit);
            }
        }
        self.took_confirm(row).then_some(Hit::Confirm)
    }

    /// One of `count` things. Returns whether another was chosen.
    pub fn choice(
        &mut self,
        label: &str,
        shown: impl Display,
        index: &mut usize,
        count: usize,
        help: &'static str,
    ) -> bool {
        let hit = self.value(label, shown, self.ui.palette.accent, help);
        if hit.is_none() || count < 2 {
            return false;
        }
        let step = if hit == Some(Hit::Less) { count - 1 } else { 1 };
        *index = (*index + step) % count;
        true
    }

    /// An option. Returns whether its value was changed.
    pub fn option(&mut self, opt: Opt, values: &mut Values) -> bool {
        let Some(hit) = self.value(
            opt.label,
            opt.show(values),
            self.ui.palette.accent,
            opt.help,
        ) else {
            return false;
        };
        let value = opt.step(values, hit != Hit::Less);
        values.set(&[opt], opt.key, &value).is_ok()
    }

    /// Counts a row, and draws its background if it is in view.
    fn next_row(&mut self, help: &'static str) -> Option<Row> {
        let stop = self.stops;
        let place_in_view = self.rows.checked_sub(self.menu.scroll.first_row());
        self.stops += 1;
        self.rows += 1;
        let place = place_in_view? as f32 - self.menu.scroll.offset();
        if place >= self.rows_in_view as f32 {
            return None;
        }
        let pitch = self.ui.row_pitch();
        let slot = Rect {
            y: self.area.y + place * pitch,
            h: pitch,
            ..self.area
        };
        let area = Rect {
            h: pitch - ROW_GAP,
            ..slot
        };
        let target = slot.overlap(self.area);

        if self.ui.hovers_over(target) {
            self.menu.focus = stop;
        }
        let has_focus = self.menu.focus == stop;
        if has_focus {
            self.focused = Some(area);
            self.ui.help = help;
        }
        Some(Row {
            area,
            target,
            has_focus,
            style: self.ui.row(area, has_focus),
        })
    }

    fn took_confirm(&mut self, row: Row) -> bool {
        let is_chosen =
            self.ui.took_click(row.target) || row.has_focus && self.ui.took(Nav::Confirm);
        if is_chosen {
            self.menu.bump();
            self.ui.play(sounds::CHOOSE);
        }
        is_chosen
    }
}
