//! The party's standings, and who passes a pad to whom.

use afterglow_core::ui::{Ui, WARNING};
use afterglow_core::{Color, Rect, Text, Vec2, vec2};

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
    let pitch = match standings.len() {
        ..=4 => 36.0,
        5 | 6 => 28.0,
        _ => 25.0,
    };
    draw_handovers(context, ui, area, handovers);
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
        let line = inside.cut_top(pitch);
        for (_, seconds) in door::leaving(context, handovers)
            .into_iter()
            .filter(|(leaver, _)| leaver.badge == member.badge)
        {
            ui.hold_progress(line, seconds, WARNING);
        }
        draw_row(context, ui, line, member);
    }
}

fn draw_handovers(context: &Context, ui: &mut Ui, area: &mut Rect, handovers: &[Handover]) {
    let party = &context.party;
    let passes = Vec::from_iter(handovers.iter().filter_map(|handover| {
        Some((
            party.member(handover.from),
            party.member(handover.to)?,
            handover.passes_device,
        ))
    }));
    if passes.is_empty() {
        return;
    }
    let panel = area.cut_top(PANEL_HEIGHT - 8.0 + 32.0 * passes.len() as f32);
    let mut inside = ui.panel(panel, "WINNER STAYS ON");
    ui.canvas.tube_frame(panel, 2.0, ui.palette.trim);
    area.cut_top(GAP);
    for (from, to, passes_device) in passes {
        let text = match from {
            Some(from) if passes_device => format!("{} hands over to {}", from.name(), to.name()),
            Some(from) => format!("{} makes way for {}", from.name(), to.name()),
            None => format!("{} comes in", to.name()),
        };
        let line = inside.cut_top(32.0);
        ui.canvas.text(
            line.at(0.0, 0.4),
            Text::small(36.0, to.color()).within(line.w),
            text,
        );
    }
}

/// Who is leaving, who would miss the rematch, or else how to come and go.
pub(super) fn draw_footer(context: &Context, ui: &mut Ui, anchor: Vec2, handovers: &[Handover]) {
    let party = &context.party;
    let padless = party.seated().iter().find(|member| member.lacks_device());
    let (text, color) = match (door::leaving(context, handovers).first(), padless) {
        (Some((leaver, _)), _) if party.has_company() => (
            format!("Keep holding, and {} leaves.", leaver.name()),
            ui.palette.ink,
        ),
        (_, Some(member)) => (
            format!("{} has no pad, and would miss the rematch.", member.name()),
            WARNING,
        ),
        _ if party.has_company() => (
            format!("A free pad joins. {}", door::how_to_leave(context, ui)),
            ui.palette.muted(),
        ),
        _ => (
            "A free pad joins with any button.".into(),
            ui.palette.muted(),
        ),
    };
    ui.canvas.text(
        anchor,
        Text::small(28.0, color).centred().within(ui.page.w - 20.0),
        text,
    );
}

fn draw_row(context: &Context, ui: &mut Ui, line: Rect, member: &Member) {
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
