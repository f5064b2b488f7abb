//! A panel of a mode's controls, on the device that was last used.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::Ui;
use afterglow_core::{Action, Info, Mode, Rect};

use crate::context::Context;
use crate::input::{Bindings, finger_label};

const MAX_ROW_HEIGHT: f32 = 38.0;
const CONTROLS_SHOWN: usize = 2;

pub(crate) fn draw_controls_panel(
    context: &Context,
    ui: &mut Ui,
    area: Rect,
    info: &'static Info,
    mode: &Mode,
) {
    let settings = context.store.settings();
    let source = context.devices.last_used;
    let bindings = settings.profile(context.player()).bindings(info, source);
    if context.devices.is_on_touch_screen() {
        return draw_lines(ui, area, "TOUCH", &touch_lines(info, mode, &bindings));
    }
    let mut actions = info.actions_in(mode);
    actions.retain(|action| !mode.idle_actions.contains(action));

    let line = |action: Action| {
        let controls = bindings.controls_of(action).take(CONTROLS_SHOWN);
        let labels: Vec<_> = controls
            .map(|control| context.devices.label(source, control))
            .collect();
        (action.label, labels.join(" "))
    };
    let lines = Vec::from_iter(actions.into_iter().map(line));
    draw_lines(ui, area, &source.title().to_uppercase(), &lines);
}

/// In a game with no gestures, fingers stand in for the mouse.
fn touch_lines(info: &Info, mode: &Mode, bindings: &Bindings) -> Vec<(&'static str, String)> {
    let mut lines = vec![("Move", "Drag".into())];
    if let Some(gestures) = &info.gestures {
        lines.push((gestures.tap.label, "Tap".into()));
        lines.push((gestures.drag_down.label, "Drag down".into()));
        lines.push((gestures.swipe_up.label, "Swipe up".into()));
        return lines;
    }
    for action in info.actions_in(mode) {
        if !mode.idle_actions.contains(&action)
            && let Some(way) = bindings.controls_of(action).find_map(finger_label)
        {
            lines.push((action.label, way.into()));
        }
    }
    lines
}

fn draw_lines(ui: &mut Ui, area: Rect, heading: &str, lines: &[(&str, String)]) {
    let mut inner = ui.panel(area, heading);
    let height = (inner.h / lines.len().max(1) as f32).min(MAX_ROW_HEIGHT);
    for (label, controls) in lines {
        ui.pair(inner.cut_top(height), label, controls);
    }
}
