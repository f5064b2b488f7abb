//! The guide: a game's own page, and the controls.

use afterglow_core::host::prelude::*;
use afterglow_core::{Info, Mode, Rect, Text, vec2};

use super::{Go, Screen};
use crate::context::Context;
use crate::controls::Scheme;
use crate::devices::Device;
use crate::ui::{Nav, Tool, Ui};

const SHORTCUTS: [[&str; 2]; 9] = [
    ["Pause", "Esc, P or Start"],
    ["Restart a solo run", "hold R"],
    ["This guide", "H"],
    ["Sound", "M"],
    ["Music", "N"],
    ["Performance mode", "G"],
    ["Full screen", "F11"],
    ["Frame times", "F3"],
    ["Screenshot", "F12"],
];

pub(crate) struct Guide {
    info: &'static Info,
    mode: &'static Mode,
    tab: usize,
    closed: bool,
}

impl Guide {
    pub fn new(info: &'static Info, mode: &'static Mode) -> Self {
        Self {
            info,
            mode,
            tab: 0,
            closed: false,
        }
    }

    fn draw_keys(&self, context: &Context, ui: &mut Ui, area: Rect) {
        let top = ui.canvas.paragraph(
            area.at(0.0, 0.0) + vec2(0.0, 16.0),
            area.w,
            Text::small(28.0, ui.palette.ink),
            self.mode.blurb,
        ) + 20.0;
        let size = vec2(area.w, area.h - top) / ui.by_shape(vec2(2.0, 1.0), vec2(1.0, 2.0));
        let first = Rect::new(area.x, area.y + top, size.x, size.y);
        draw_controls(context, ui, first.grow(-6.0), self.info, self.mode);
        let inner = ui.panel(
            first
                .shift(size * ui.by_shape(vec2(1.0, 0.0), vec2(0.0, 1.0)))
                .grow(-6.0),
            "ANYWHERE",
        );
        let height = (inner.h / SHORTCUTS.len() as f32).min(38.0);
        for (index, [what, key]) in SHORTCUTS.into_iter().enumerate() {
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
    fn use_tool(&mut self, _: &mut Context, tool: Tool) {
        self.closed |= tool == Tool::Guide;
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        ui.begin_page(context, Some(self.info), "GUIDE");
        let titles = &[self.info.title, "Controls"][usize::from(self.info.guide.is_none())..];
        let (content, tabs) = (ui.content(), ui.tab_area(titles.len()));
        let area = Rect {
            y: tabs.bottom() + 10.0,
            h: content.bottom() - tabs.bottom(),
            ..content
        };
        ui.arriving(ui.age, |ui| {
            match self.info.guide.filter(|_| self.tab == 0) {
                Some(draw) => ui
                    .canvas
                    .viewport(area, |canvas| draw(canvas, context.time)),
                None => self.draw_keys(context, ui, area),
            }
        });
        ui.tabs(titles.iter().copied(), &mut self.tab);
        let dismissed = ui.took(Nav::Confirm) || ui.took_click(area);
        Go::Stay.or_back(ui.end_page() || dismissed || self.closed)
    }
}

/// A panel of a mode's controls, on the device that was last used.
pub(super) fn draw_controls(
    context: &Context,
    ui: &mut Ui,
    area: Rect,
    info: &'static Info,
    mode: &Mode,
) {
    let settings = &context.store.settings;
    let scheme = if context.devices.last_used == Device::Keyboard {
        Scheme::Keys
    } else {
        Scheme::Pad
    };
    let bindings = settings
        .profile(settings.player.as_deref())
        .bindings(info, scheme);
    let actions = info
        .actions_in(mode)
        .into_iter()
        .filter(|action| !mode.idle_actions.contains(action));
    let inner = ui.panel(area, &scheme.title().to_uppercase());
    let height = (inner.h / actions.clone().count().max(1) as f32).min(38.0);
    for (index, action) in actions.enumerate() {
        let controls: Vec<_> = bindings
            .controls_of(action)
            .take(2)
            .map(|control| context.devices.label(control))
            .collect();
        ui.pair(
            Rect {
                y: inner.y + height * index as f32,
                h: height,
                ..inner
            },
            action.label,
            controls.join(" "),
        );
    }
}
