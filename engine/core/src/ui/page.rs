//! What every screen of menus has: a backdrop, a heading, a help line and a way back.

use std::fmt::Display;

use super::frame::UiExt;
use super::sounds;
use super::state::{Nav, Ui};
use crate::{Rect, Text, vec2};

const BACK_BUTTON_WIDTH: f32 = 140.0;

impl Ui<'_> {
    /// Clears the canvas, and draws what stands behind the game's menus.
    pub fn backdrop(&mut self) {
        self.canvas.clear(self.palette.background);
        let drift = self.drift();
        if let Some(draw) = self.backdrop {
            draw(self.canvas, self.bounds, drift);
            return;
        }
        let horizon = self.page.h * 0.8;
        let mut floor = self.bounds;
        let sky = floor.cut_top(horizon - self.bounds.y);
        let starlight = self.palette.muted().alpha(0.6);
        self.canvas
            .stars(sky, starlight, vec2(drift * 4.0, 0.0), drift);
        self.canvas
            .floor_grid(floor, self.palette.trim.alpha(0.2), vec2(0.0, drift * 0.3));
    }

    /// Starts a screen with its backdrop and heading.
    pub fn begin_page(&mut self, title: impl Display) {
        self.backdrop();
        let beside = if self.has_back_at_top() {
            BACK_BUTTON_WIDTH + 20.0
        } else {
            0.0
        };
        let style = Text::large(40.0, self.palette.trim)
            .glow(0.9)
            .or_narrow()
            .within(self.page.w - 120.0 - beside);
        let anchor = vec2(self.content().x, self.by_shape(56.0, 96.0));
        self.canvas.text(anchor, style, title);
    }

    /// The page less its margins, its heading and its footer.
    pub fn content(&self) -> Rect {
        self.by_shape(
            Rect::new(60.0, 100.0, 1160.0, 550.0),
            Rect::new(40.0, 150.0, 640.0, 1000.0),
        )
    }

    /// A wide page's footer is too low for a finger.
    fn has_back_at_top(&self) -> bool {
        self.is_for_fingers() && !self.is_tall()
    }

    fn back_button(&self) -> Rect {
        let height = self.target(44.0);
        let top = if self.has_back_at_top() {
            50.0 - height / 2.0
        } else {
            self.page.h - 14.0 - height
        };
        Rect::new(
            self.content().right() - BACK_BUTTON_WIDTH,
            top,
            BACK_BUTTON_WIDTH,
            height,
        )
    }

    /// Ends a screen with the help line and a way back. Returns whether the player went back.
    pub fn end_page(&mut self) -> bool {
        let content = self.content();
        let mut footer = Rect::new(content.x, self.page.h - 58.0, content.w, 44.0);
        let button = self.back_button();
        if !self.has_back_at_top() {
            footer.cut_right(button.w);
        }

        let style = Text::small(26.0, self.palette.muted());
        if self.is_tall() {
            let anchor = vec2(content.x, content.bottom() + 26.0);
            let width = if self.is_for_fingers() {
                footer.w - 16.0
            } else {
                content.w
            };
            self.canvas.paragraph(anchor, width, style, self.help);
        } else {
            self.canvas.text(
                footer.at(0.0, 0.5),
                style.within(footer.w - 20.0),
                self.help,
            );
        }

        let is_clicked = self.chip(button, self.with_key(self.back_label(), "BACK"), false);
        let goes_back = self.took(Nav::Back) || is_clicked;
        if goes_back {
            self.play(sounds::BACK);
        }
        goes_back
    }
}
