//! The run in the window, with the ghost and the gap if it is a race.

use afterglow_core::ui::WARNING;
use afterglow_core::{Canvas, Color, Palette, Rect, TICK_RATE, Text, Thousands, vec2};

use crate::context::Context;
use crate::run::{Lead, Session};

const AHEAD: Color = Color::hex(0x5dff7a);

pub(super) fn draw(session: &mut Session, context: &Context, canvas: &mut Canvas, is_live: bool) {
    let mut all = canvas.bounds();
    if !session.is_race() {
        session.draw(context, canvas, all, is_live);
        return;
    }
    // The ghost is small, beside the run or above it.
    let (ghost, gap) = if canvas.aspect() > 1.0 {
        let ghost = Rect::around(
            all.cut_right(300.0).centre() + vec2(0.0, 50.0),
            vec2(260.0, 380.0),
        );
        (ghost, Rect::new(ghost.x, ghost.y - 170.0, ghost.w, 110.0))
    } else {
        let [ghost, gap] = all.cut_top(280.0).grow(-16.0).columns(16.0);
        (
            Rect {
                y: ghost.y + 40.0,
                h: ghost.h - 40.0,
                ..ghost
            },
            Rect::around(gap.centre(), vec2(gap.w, 110.0)),
        )
    };
    session.draw(context, canvas, all, is_live);
    let palette = context.palette(session.run().cabinet().info);
    canvas.tube_frame(ghost.grow(1.0), 2.0, palette.trim);
    canvas.text(
        ghost.at(0.5, 0.0) - vec2(0.0, 24.0),
        Text::small(30.0, palette.ink).centred(),
        "YOUR BEST",
    );
    if let Some(lead) = session.lead() {
        draw_lead(canvas, gap, lead, palette);
    }
    session.draw_ghost(context, canvas, ghost);
}

fn draw_lead(canvas: &mut Canvas, area: Rect, lead: Lead, palette: Palette) {
    let (Lead::Points(amount) | Lead::Ticks(amount)) = lead;
    let (word, color) = match amount {
        1.. => ("AHEAD", AHEAD),
        0 => ("EVEN", palette.ink),
        _ => ("BEHIND", WARNING),
    };
    let color = if canvas.is_light() {
        color.mix(Color::BLACK, 0.6)
    } else {
        color
    };
    let style = Text::large(40.0, color)
        .centred()
        .glow(0.6)
        .or_narrow()
        .within(area.w);
    let size = amount.unsigned_abs();
    match lead {
        Lead::Points(_) => canvas.text(area.at(0.5, 0.3), style, Thousands(size)),
        Lead::Ticks(_) => canvas.text(
            area.at(0.5, 0.3),
            style,
            format_args!("{:.1}s", size as f32 / TICK_RATE as f32),
        ),
    };
    canvas.text(area.at(0.5, 0.75), Text::small(34.0, color).centred(), word);
}
