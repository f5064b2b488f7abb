//! The guide: a game's own picture of how it is played, and the controls.

use afterglow_core::host::Control;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Nav, Ui};
use afterglow_core::{Info, Mode, Rect, Text, vec2};

use super::route::Transition;
use super::screen::Screen;
use super::widgets::draw_controls_panel;
use crate::context::Context;
use crate::input::key_label;
use crate::input::menu_bindings::{PAUSE, RESTART};
use crate::overlays::Tool;

const SHORTCUTS: [[&str; 2]; 6] = [
    ["This guide", "H"],
    ["Sound", "M"],
    ["Music", "N"],
    ["Performance mode", "G"],
    ["Full screen", "F11"],
    ["Frame times", "F3"],
];

/// The first two can be bound, and are named for the device in use.
fn shortcuts(context: &Context) -> Vec<[String; 2]> {
    let source = context.devices.last_used;
    let first_control = |action| match context
        .store
        .settings()
        .menus
        .of(source)
        .controls_of(action)
        .next()
    {
        Some(Control::Key(key)) => key_label(key),
        Some(control) => context.devices.label(source, control),
        None => "none",
    };
    let escape = if source.is_pad() { "" } else { "Esc or " };
    let mut rows = vec![
        ["Pause".into(), format!("{escape}{}", first_control(PAUSE))],
        [
            "Restart a solo run".into(),
            format!("hold {}", first_control(RESTART)),
        ],
    ];
    rows.extend(SHORTCUTS.map(|row| row.map(String::from)));
    if !context.is_in_browser() {
        rows.push(["Screenshot".into(), "F12".into()]);
    }
    rows
}

pub(super) struct Guide {
    info: &'static Info,
    mode: &'static Mode,
    tab: usize,
    is_dismissed: bool,
}

impl Guide {
    pub fn new(info: &'static Info, mode: &'static Mode) -> Self {
        Self {
            info,
            mode,
            tab: 0,
            is_dismissed: false,
        }
    }

    fn draw_controls(&self, context: &Context, ui: &mut Ui, area: Rect) {
        let style = Text::small(28.0, ui.palette.ink);
        let blurb_height = ui.canvas.paragraph(
            area.at(0.0, 0.0) + vec2(0.0, 16.0),
            area.w,
            style,
            self.mode.blurb,
        ) + 20.0;

        if context.devices.is_on_touch_screen() {
            let panel = Rect::new(area.x, area.y + blurb_height, area.w.min(640.0), 240.0);
            return draw_controls_panel(context, ui, panel, self.info, self.mode);
        }

        // The two panels stand side by side, or in a tall window one above the other.
        let room = vec2(area.w, area.h - blurb_height);
        let size = room / ui.by_shape(vec2(2.0, 1.0), vec2(1.0, 2.0));
        let first = Rect::new(area.x, area.y + blurb_height, size.x, size.y);
        let second = first.shift(room - size);
        draw_controls_panel(context, ui, first.grow(-6.0), self.info, self.mode);

        let inner = ui.panel(second.grow(-6.0), "ANYWHERE");
        let shortcuts = shortcuts(context);
        let height = (inner.h / shortcuts.len() as f32).min(38.0);
        for (index, [what, key]) in shortcuts.iter().enumerate() {
            ui.pair(
                Rect {
                    y: inner.y + height * index as f32,
                    h: height,
                    ..inner
                },
                what,
                key,
            );
        }
    }
}

impl Screen for Guide {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        ui.set_game(self.info);
        ui.begin_page("GUIDE");
        let titles: &[&str] = if self.info.guide.is_some() {
            &[self.info.title, "Controls"]
        } else {
            &["Controls"]
        };
        let content = ui.content();
        let tabs = ui.tab_area(titles.len());
        let area = Rect {
            y: tabs.bottom() + 10.0,
            h: content.bottom() - tabs.bottom(),
            ..content
        };
        ui.arriving(ui.age, |ui| match self.info.guide {
            Some(draw) if self.tab == 0 => ui
                .canvas
                .viewport(area, |canvas| draw(canvas, context.time)),
            _ => self.draw_controls(context, ui, area),
        });
        ui.tabs(titles, &mut self.tab);

        self.is_dismissed |= ui.took(Nav::Confirm) || ui.took_click(area);
        if ui.end_page() || self.is_dismissed {
            Transition::Pop
        } else {
            Transition::Stay
        }
    }

    fn use_tool(&mut self, _context: &mut Context, tool: Tool) {
        if tool == Tool::Guide {
            self.is_dismissed = true;
        }
    }
}
