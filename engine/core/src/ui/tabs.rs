//! The strip of tabs under a screen's heading.

use super::sounds;
use super::state::{Nav, Ui};
use super::widgets::row_text;
use crate::{Rect, Text};

const TAB_HEIGHT: f32 = 52.0;
const WIDEST_TAB: f32 = 230.0;
/// A tall page is narrow, so more tabs than this take two rows.
const MOST_IN_A_NARROW_ROW: usize = 4;

impl Ui<'_> {
    /// The top of the page's content that this many tabs take up.
    pub fn tab_area(&self, count: usize) -> Rect {
        self.content()
            .cut_top(self.target(TAB_HEIGHT) * self.tab_rows(count) as f32)
    }

    fn tab_rows(&self, count: usize) -> usize {
        if self.is_tall() && count > MOST_IN_A_NARROW_ROW {
            2
        } else {
            1
        }
    }

    /// The part of that area that the tabs fill.
    pub(super) fn tab_grid(&self, count: usize) -> Rect {
        let columns = count.div_ceil(self.tab_rows(count));
        let mut area = self.tab_area(count);
        area.cut_left(area.w.min(WIDEST_TAB * columns as f32))
    }

    /// Draws tabs, and returns whether another was chosen.
    ///
    /// The shoulders always reach them. Left and right do unless something earlier took the press.
    pub fn tabs(&mut self, titles: &[&str], current: &mut usize) -> bool {
        let count = titles.len();
        if count == 0 {
            return false;
        }
        let before = *current;
        let grid = self.tab_grid(count);
        let rows = self.tab_rows(count);
        let columns = count.div_ceil(rows);
        for (index, title) in titles.iter().enumerate() {
            let tab = grid
                .row(index / columns, rows, 0.0)
                .column(index % columns, columns, 0.0);
            self.draw_tab(tab, title, index == before);
            if self.took_click(tab) {
                *current = index;
            }
        }
        if self.took(Nav::Previous) || self.took(Nav::Left) {
            *current = (before + count - 1) % count;
        } else if self.took(Nav::Next) || self.took(Nav::Right) {
            *current = (before + 1) % count;
        }
        if *current != before {
            self.play(sounds::TURN);
        }
        *current != before
    }

    fn draw_tab(&mut self, tab: Rect, title: &str, is_current: bool) {
        let color = if is_current {
            self.palette.accent
        } else if self.points_at(tab) {
            self.palette.ink
        } else {
            self.palette.ink.mix(self.palette.background, 0.22)
        };
        let glow = if is_current { 0.6 } else { 0.0 };
        let style = Text::small(row_text(tab) + 4.0, color)
            .centred()
            .within(tab.w - 20.0)
            .glow(glow);
        self.canvas
            .text(tab.at(0.5, 0.46), style, title.to_uppercase());

        let left = tab.at(0.06, 0.88);
        let right = tab.at(0.94, 0.88);
        if is_current {
            self.canvas.tube(left, right, 3.0, color);
        } else {
            self.canvas.line(left, right, 1.0, color.alpha(0.3));
        }
    }
}
