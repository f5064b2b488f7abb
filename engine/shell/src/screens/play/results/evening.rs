//! The party's standings, and who passes a pad to whom.

use afterglow_core::ui::{Nav, Ui, WARNING};
use afterglow_core::{Color, Rect, Text, vec2};

use crate::context::Context;
use crate::party::{Handover, Member};
use crate::screens::widgets::door;

const HEADINGS: [&str; 6] = ["WINS", "2ND", "3RD", "4TH", "KOS", "STREAK"];
/// The middle of each of those columns, as a share of the width.
const COLUMNS: [f32; 6] = [0.41, 0.52, 0.615, 0.71, 0.805, 0.935];
const NAME_SHARE: f32 = 0.35;
/// The room that a panel takes beside its rows, and the gap under it.
const PANEL_HEIGHT: f32 = 58.0;
const GAP: f32 = 10.0;

/// Draws at the top of an area, and cuts off what it has used.
pub(super) fn draw(context: &Context, ui: &mut Ui, area: &mut Rect, handovers: &[Handover]) {
    let party = &context.party;
    let standings = party.standings();
    let passes = Vec::from_iter(handovers.iter().filter_map(|handover| {
        Some((
            party.member(handover.from)?,
            party.member(handover.to)?,
            handover.passes_device,
        ))
    }));
    let pitch = if standings.len() > 4 { 27.0 } else { 36.0 };

    let mut inside = ui.panel(
        area.cut_top(PANEL_HEIGHT + pitch * standings.len() as f32),
        "TONIGHT",
    );
    area.cut_top(GAP);
    for (heading, across) in HEADINGS.into_iter().zip(COLUMNS) {
        ui.canvas.text(
            inside.at(across, 0.0) - vec2(0.0, 20.0),
            Text::small(24.0, ui.palette.muted()).centred(),
            heading,
        );
    }
    for member in standings {
        draw_row(context, ui, inside.cut_top(pitch), member);
    }

    if passes.is_empty() {
        return;
    }
    let panel = area.cut_top(PANEL_HEIGHT + 28.0 * passes.len() as f32);
    let mut inside = ui.panel(panel, "WINNER STAYS ON");
    ui.canvas
        .rect(panel, ui.palette.trim)
        .round(12.0)
        .outline(2.0);
    area.cut_top(GAP);
    for (from, to, passes_device) in passes {
        let line = inside.cut_top(28.0);
        let verb = if passes_device {
            "hands over to"
        } else {
            "makes way for"
        };
        let style = Text::small(28.0, to.color()).within(line.w);
        ui.canvas.text(
            line.at(0.0, 0.5),
            style,
            format_args!("{} {verb} {}", from.name(), to.name()),
        );
    }
}

fn draw_row(context: &Context, ui: &mut Ui, line: Rect, member: &Member) {
    if let Some(seconds) = door::held_seconds(context, member.badge, Nav::Back) {
        ui.hold_progress(line, seconds, WARNING);
    }
    let style = |color: Color| Text::small(30.0, color);
    ui.canvas.text(
        line.at(0.0, 0.5),
        style(member.color()).within(line.w * NAME_SHARE),
        context.party.name_of(member.badge),
    );
    let is_seated = context
        .party
        .seated()
        .iter()
        .any(|other| other.badge == member.badge);
    let [wins, second, third, fourth] = member.places;
    let figures = [
        wins,
        second,
        third,
        fourth,
        member.tally.knockouts,
        member.tally.streak,
    ];
    for (index, (figure, across)) in figures.into_iter().zip(COLUMNS).enumerate() {
        let color = if index == 0 {
            member.color()
        } else {
            ui.palette.ink
        };
        if is_seated && member.lacks_device() && index == COLUMNS.len() - 1 {
            ui.canvas.text(
                line.at(across, 0.5),
                Text::small(24.0, WARNING).centred(),
                "NO PAD",
            );
        } else if figure > 0 {
            ui.canvas
                .text(line.at(across, 0.5), style(color).centred(), figure);
        } else {
            ui.canvas
                .circle(line.at(across, 0.5), 2.0, ui.palette.muted());
        }
    }
}
