//! The menus' widgets. Each frame a screen says what it has, and learns at once what was chosen.

mod frame_times;
mod list;
mod name_entry;
mod navigator;
pub(crate) mod sounds;
mod toasts;
mod toolbar;

use afterglow_core::host::prelude::*;
use std::fmt::Display;

use afterglow_core::{Canvas, Color, Info, Palette, Rect, Text, Tone, Vec2, ease, vec2};

pub(crate) use frame_times::FrameTimes;
pub(crate) use list::{Hit, List, Menu};
pub(crate) use name_entry::{Entered, NameEntry};
pub(crate) use navigator::{Hand, MenuInput, Nav, Navigator};
pub(crate) use toasts::Toasts;
pub(crate) use toolbar::{Tool, Toolbar};

use crate::context::Context;
use crate::devices::Device;

const WIDE: Vec2 = vec2(1280.0, 720.0);
const TALL: Vec2 = vec2(720.0, 1280.0);
pub(crate) const WARNING: Color = Color::hex(0xff6a4d);

/// Picks the menus' units for a canvas, and returns the page and all that is visible round it.
fn fit(canvas: &mut Canvas) -> (Rect, Rect) {
    let size = if canvas.aspect() < 0.9 { TALL } else { WIDE };
    (Rect::new(0.0, 0.0, size.x, size.y), canvas.fit(size))
}

pub(crate) struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    pub input: MenuInput,
    pub palette: Palette,
    /// The length of this frame, and the time since the screen came up.
    pub seconds: f32,
    pub age: f32,
    /// 1280 by 720 or 720 by 1280, and all that is visible round it.
    pub page: Rect,
    pub bounds: Rect,
    /// The answer to this frame's press.
    pub sound: &'static [Tone],
    /// A line about whatever has the focus, for the footer.
    pub help: &'static str,
    /// Seconds for backgrounds to drift by. It stands still in performance mode and for reduced motion.
    pub drift: f32,
    calm: bool,
    on_pad: bool,
}

impl<'a> Ui<'a> {
    pub fn new(
        canvas: &'a mut Canvas,
        context: &Context,
        input: MenuInput,
        seconds: f32,
        age: f32,
    ) -> Self {
        let (page, bounds) = fit(canvas);
        Self {
            canvas,
            input,
            palette: Palette::ARCADE,
            seconds,
            age,
            page,
            bounds,
            sound: &[],
            help: "",
            drift: if context.look().parallax {
                context.time
            } else {
                0.0
            },
            calm: context.reduced_motion(),
            on_pad: context.devices.last_used != Device::Keyboard,
        }
    }

    pub fn is_tall(&self) -> bool {
        self.page.h > self.page.w
    }

    /// One value for a wide window and another for a tall one.
    pub fn by_shape<T>(&self, wide: T, tall: T) -> T {
        if self.is_tall() { tall } else { wide }
    }

    /// One name for a key and another for a pad's button.
    pub fn by_device(&self, key: &'static str, button: &'static str) -> &'static str {
        if self.on_pad { button } else { key }
    }

    /// Whether this frame's press is `nav`. If so, nothing else will see it.
    pub fn took(&mut self, nav: Nav) -> bool {
        self.input
            .nav
            .take_if(|(pressed, _)| *pressed == nav)
            .is_some()
    }

    pub fn points_at(&self, area: Rect) -> bool {
        self.input
            .pointer
            .is_some_and(|pixel| area.contains(self.canvas.space().to_units(pixel)))
    }

    pub fn hovers_over(&self, area: Rect) -> bool {
        (self.input.moved || self.input.clicked) && self.points_at(area)
    }

    pub fn took_click(&mut self, area: Rect) -> bool {
        let hit = self.input.clicked && self.points_at(area);
        self.input.clicked &= !hit;
        hit
    }

    /// The share of the way to its goal that something eased moves in this frame.
    pub fn easing(&self) -> f32 {
        if self.calm {
            1.0
        } else {
            1.0 - (-22.0 * self.seconds.min(0.05)).exp()
        }
    }

    /// Draws something that has been up for `age` seconds, sliding and fading in.
    pub fn arriving<T>(&mut self, age: f32, draw: impl FnOnce(&mut Ui) -> T) -> T {
        let arrived = ease::out(age / 0.25);
        let slide = if self.calm {
            0.0
        } else {
            24.0 * (1.0 - arrived)
        };
        self.within(vec2(0.0, slide), 1.0, 0.2 + 0.8 * arrived, draw)
    }

    /// Draws moved, scaled and faded.
    pub fn within<T>(
        &mut self,
        origin: Vec2,
        scale: f32,
        opacity: f32,
        draw: impl FnOnce(&mut Ui) -> T,
    ) -> T {
        let Self {
            input,
            palette,
            seconds,
            age,
            page,
            bounds,
            sound,
            help,
            drift,
            calm,
            on_pad,
            ..
        } = *self;
        self.canvas.moved(origin, scale, |canvas| {
            canvas.faded(opacity, |canvas| {
                let mut inner = Ui {
                    canvas,
                    input,
                    palette,
                    seconds,
                    age,
                    page,
                    bounds,
                    sound,
                    help,
                    drift,
                    calm,
                    on_pad,
                };
                let result = draw(&mut inner);
                (self.input, self.sound, self.help) = (inner.input, inner.sound, inner.help);
                result
            })
        })
    }

    /// Takes a game's colours, or the arcade's, and draws what stands behind its menus.
    pub fn backdrop(&mut self, context: &Context, game: Option<&Info>) {
        self.palette = game.map_or(Palette::ARCADE, |info| context.palette(info));
        self.canvas.clear(self.palette.background);
        if let Some(draw) = game.and_then(|info| info.backdrop) {
            return draw(self.canvas, self.bounds, self.drift);
        }
        let (horizon, bounds) = (self.page.h * 0.8, self.bounds);
        let sky = Rect {
            h: horizon - bounds.y,
            ..bounds
        };
        self.canvas.stars(
            sky,
            self.palette.muted().alpha(0.6),
            vec2(self.drift * 4.0, 0.0),
            self.drift,
        );
        let floor = Rect {
            y: horizon,
            h: bounds.bottom() - horizon,
            ..bounds
        };
        self.canvas.floor_grid(
            floor,
            self.palette.trim.alpha(0.2),
            vec2(0.0, self.drift * 0.3),
        );
    }

    /// Starts a screen of menus with its backdrop and heading.
    pub fn begin_page(&mut self, context: &Context, game: Option<&Info>, title: impl Display) {
        self.backdrop(context, game);
        let heading = Text::large(40.0, self.palette.trim)
            .glow(0.9)
            .within(self.page.w - 120.0);
        self.canvas.text(
            vec2(self.content().x, self.by_shape(56.0, 96.0)),
            heading,
            title,
        );
    }

    /// The page less its margins, its heading and its footer.
    pub fn content(&self) -> Rect {
        self.by_shape(
            Rect::new(60.0, 100.0, 1160.0, 550.0),
            Rect::new(40.0, 150.0, 640.0, 1000.0),
        )
    }

    /// Ends a screen of menus with the help line and a way back, and says whether that was taken.
    pub fn end_page(&mut self) -> bool {
        let (content, label) = (self.content(), self.by_device("Esc BACK", "(B) BACK"));
        let button = Rect::new(content.right() - 140.0, self.page.h - 58.0, 140.0, 44.0);
        let help_width = self.by_shape(content.w - 160.0, content.w);
        let help_at = vec2(
            content.x,
            self.by_shape(button.centre().y, content.bottom() + 26.0),
        );
        let style = Text::small(26.0, self.palette.muted());
        match self.is_tall() {
            true => self.canvas.paragraph(help_at, help_width, style, self.help),
            false => self
                .canvas
                .text(help_at, style.within(help_width), self.help),
        };
        let back = self.chip(button, label, false) | self.took(Nav::Back);
        self.answer(back, sounds::BACK)
    }

    /// Plays a sound if something was chosen, and passes on whether it was.
    pub fn answer(&mut self, chosen: bool, sound: &'static [Tone]) -> bool {
        self.sound = if chosen { sound } else { self.sound };
        chosen
    }

    /// A small button that stands alone. Returns whether it was clicked.
    pub fn chip(&mut self, area: Rect, label: impl Display, lit: bool) -> bool {
        let lit = lit || self.points_at(area);
        self.canvas
            .rect(
                area,
                self.palette
                    .panel()
                    .mix(self.palette.accent, if lit { 0.2 } else { 0.03 }),
            )
            .round(10.0)
            .crisp();
        let color = if lit {
            self.palette.ink
        } else {
            self.palette.muted()
        };
        self.canvas.text(
            area.centre(),
            Text::small(28.0, color).centred().within(area.w - 12.0),
            label,
        );
        self.took_click(area)
    }

    /// A box with a heading. Returns the room inside.
    pub fn panel(&mut self, area: Rect, heading: &str) -> Rect {
        self.canvas
            .rect(area, self.palette.panel())
            .round(12.0)
            .crisp();
        let style = Text::large(16.0, self.palette.trim).within(area.w - 36.0);
        self.canvas
            .text(area.at(0.0, 0.0) + vec2(18.0, 26.0), style, heading);
        Rect::new(area.x + 18.0, area.y + 46.0, area.w - 36.0, area.h - 58.0)
    }

    /// A line with a label on the left and a value on the right.
    pub fn pair(&mut self, line: Rect, label: impl Display, value: impl Display) {
        let taken = self.canvas.text(
            line.at(0.0, 0.5),
            Text::small(26.0, self.palette.muted()).within(line.w * 0.6),
            label,
        );
        self.canvas.text(
            line.at(1.0, 0.5),
            Text::small(26.0, self.palette.ink)
                .right()
                .within(line.w - taken - 10.0),
            value,
        );
    }

    /// The neon frame round whatever has the focus.
    pub fn cursor(&mut self, area: Rect, color: Color) {
        self.canvas.rect(area, color.alpha(0.13)).round(10.0);
        self.canvas
            .glow(area, 12.0, color.alpha(0.4))
            .round(10.0)
            .outline(2.0);
        self.canvas
            .rect(area, color)
            .round(10.0)
            .outline(2.0)
            .bright(1.2);
    }

    /// The strip of tabs under the heading.
    pub fn tab_area(&self, count: usize) -> Rect {
        Rect {
            h: if self.is_tall() && count > 4 {
                104.0
            } else {
                52.0
            },
            ..self.content()
        }
    }

    /// The part of that area that the tabs fill, and how many stand side by side.
    fn tab_grid(&self, count: usize) -> (Rect, usize) {
        let area = self.tab_area(count);
        let columns = count.div_ceil((area.h / 52.0) as usize);
        (
            Rect {
                w: area.w.min(230.0 * columns as f32),
                ..area
            },
            columns,
        )
    }

    /// Draws the tabs, and says whether another was chosen. Left and right reach them unless a row took those.
    pub fn tabs<'t>(
        &mut self,
        titles: impl ExactSizeIterator<Item = &'t str>,
        current: &mut usize,
    ) -> bool {
        let (count, before) = (titles.len(), *current);
        let (area, columns) = self.tab_grid(count);
        let size = vec2(area.w / columns as f32, 52.0);
        for (index, title) in titles.enumerate() {
            let corner =
                area.at(0.0, 0.0) + size * vec2((index % columns) as f32, (index / columns) as f32);
            let tab = Rect::new(corner.x, corner.y, size.x, size.y);
            let (chosen, palette) = (index == before, self.palette);
            let color = if chosen {
                palette.accent
            } else if self.points_at(tab) {
                palette.ink
            } else {
                palette.muted()
            };
            let style = Text::large(16.0, color)
                .centred()
                .within(tab.w - 12.0)
                .glow(if chosen { 0.6 } else { 0.0 });
            self.canvas
                .text(tab.at(0.5, 0.46), style, title.to_uppercase());
            let [from, to] = [0.06, 0.94].map(|across| tab.at(across, 0.88));
            match chosen {
                true => self.canvas.tube(from, to, 3.0, color),
                false => _ = self.canvas.line(from, to, 1.0, color.alpha(0.3)),
            }
            *current = if self.took_click(tab) {
                index
            } else {
                *current
            };
        }
        if self.took(Nav::Previous) || self.took(Nav::Left) {
            *current = (before + count - 1) % count;
        } else if self.took(Nav::Next) || self.took(Nav::Right) {
            *current = (before + 1) % count;
        }
        self.answer(*current != before, sounds::TURN)
    }
}
