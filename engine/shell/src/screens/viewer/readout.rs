//! What stands beside the game for one player: the keys that they hold, and their splits.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{SPLIT_LINES, TickSource};
use afterglow_core::ui::Ui;
use afterglow_core::{Clock, Rect, Text};

use super::player::Player;

const LINE: f32 = 34.0;
const GAP: f32 = 4.0;
/// The splits that a tall window has room for, side by side.
const SPLITS_IN_A_LINE: usize = 2;

/// Draws it at one side of an area, and leaves the rest of the area to the game.
pub(super) fn draw(ui: &mut Ui, area: &mut Rect, player: &Player, seat: usize) {
    let run = player.run();
    let has_splits = !player.playback.landmarks().splits(seat).is_empty();
    let keys = run.cabinet().info.actions_in(run.mode()).len();
    let columns = ui.by_shape(2, keys.div_ceil(2));
    let keys_height = LINE * keys.div_ceil(columns) as f32;
    let mut room = if ui.is_tall() {
        let lines = if has_splits { 2.0 } else { 1.0 };
        let strip = area.cut_bottom(keys_height + lines * LINE + 16.0);
        Rect {
            x: ui.page.x,
            w: ui.page.w,
            ..strip
        }
        .grow(-8.0)
    } else {
        let column = area.cut_right(260.0).grow(-8.0);
        // The toolbar has the corner.
        Rect {
            y: column.y + 56.0,
            h: column.h - 56.0,
            ..column
        }
    };

    let name = room.cut_top(LINE);
    let style = Text::small(30.0, ui.palette.ink).within(name.w);
    ui.canvas
        .text(name.at(0.0, 0.45), style, &run.setup().seats[seat].name);
    draw_keys(ui, room.cut_top(keys_height), columns, player, seat);
    if has_splits {
        draw_splits(ui, room, player, seat);
    }
}

fn draw_keys(ui: &mut Ui, area: Rect, columns: usize, player: &Player, seat: usize) {
    let run = player.run();
    let actions = run.cabinet().info.actions_in(run.mode());
    let rows = actions.len().div_ceil(columns);
    for (index, action) in actions.into_iter().enumerate() {
        let key = area
            .row(index / columns, rows, GAP)
            .column(index % columns, columns, GAP);
        let is_held = player.recent.iter().any(|inputs| inputs[seat].held(action));
        let (fill, ink) = if is_held {
            (ui.palette.ink, ui.palette.background)
        } else {
            (ui.palette.panel(), ui.palette.muted())
        };
        ui.canvas.rect(key, fill).round(6.0).crisp();
        let style = Text::small(26.0, ink).centred().within(key.w - 4.0);
        ui.canvas.text(key.centre(), style, action.label);
    }
}

/// Shows as many as fit, with the one that play is in among them.
fn draw_splits(ui: &mut Ui, mut area: Rect, player: &Player, seat: usize) {
    let splits = player.playback.landmarks().splits(seat);
    let mut room = SPLITS_IN_A_LINE;
    if !ui.is_tall() {
        area.cut_top(10.0);
        ui.pair(area.cut_top(LINE), "Lines", "Split and time");
        room = (area.h / LINE) as usize;
    }
    let reached = splits.partition_point(|tick| *tick <= player.tick());
    let first = (reached + 1).min(splits.len()).saturating_sub(room);
    for (place, index) in (first..splits.len()).take(room).enumerate() {
        let lines = (index as u32 + 1) * SPLIT_LINES;
        let before = index.checked_sub(1).map_or(0, |before| splits[before]);
        let split = Clock((splits[index] - before).into());
        let time = Clock(splits[index].into());
        let ink = if index < reached {
            ui.palette.ink
        } else {
            ui.palette.muted()
        };
        let style = Text::small(26.0, ink);
        if ui.is_tall() {
            let cell = area.column(place, room, GAP);
            let style = style.centred().within(cell.w);
            ui.canvas.text(
                cell.centre(),
                style,
                format_args!("{lines}: {split}, at {time}"),
            );
        } else {
            let line = area.cut_top(LINE);
            ui.canvas.text(line.at(0.0, 0.5), style, lines);
            let style = style.right().within(line.w - 50.0);
            ui.canvas
                .text(line.at(1.0, 0.5), style, format_args!("{split}  {time}"));
        }
    }
}
