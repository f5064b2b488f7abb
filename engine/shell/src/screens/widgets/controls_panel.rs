//! A panel of a mode's controls, on the device that was last used.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::Ui;
use afterglow_core::{Info, Mode, Rect};

use crate::context::Context;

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
    let mut actions = info.actions_in(mode);
    actions.retain(|action| !mode.idle_actions.contains(action));

    let inner = ui.panel(area, &source.title().to_uppercase());
    let height = (inner.h / actions.len().max(1) as f32).min(MAX_ROW_HEIGHT);
    for (index, action) in actions.into_iter().enumerate() {
        let controls = bindings.controls_of(action).take(CONTROLS_SHOWN);
        let labels: Vec<_> = controls
            .map(|control| context.devices.label(source, control))
            .collect();
        let row = Rect {
            y: inner.y + height * index as f32,
            h: height,
            ..inner
        };
        ui.pair(row, action.label, labels.join(" "));
    }
}
