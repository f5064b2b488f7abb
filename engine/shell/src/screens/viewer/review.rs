//! The pages of a review: a summary of every player, and one for each mark.

use afterglow_core::host::Run;
use afterglow_core::review::{Analysis, Note, NoteKind, SeatReview, Side};
use afterglow_core::ui::Ui;
use afterglow_core::{Clock, Rect, Text, vec2};

use super::marks::draw_mark;

const GAP: f32 = 16.0;
const LINE: f32 = 36.0;

pub(super) fn draw_summary(
    ui: &mut Ui,
    mut area: Rect,
    run: &Run,
    analysis: &dyn Analysis,
    seat: usize,
) {
    let style = Text::large(32.0, ui.palette.trim).centred().glow(0.9);
    ui.canvas.text(area.cut_top(56.0).centre(), style, "REVIEW");
    let seats = analysis.seats();
    let advice = if seats[seat].notes.is_empty() {
        format!(
            "No move of {} was bad enough to mark.",
            run.setup().seats[seat].name
        )
    } else {
        "Each mark shows a move beside a better one.".into()
    };
    let footer = area.cut_bottom(44.0);
    let style = Text::small(28.0, ui.palette.ink).centred().within(footer.w);
    ui.canvas.text(footer.centre(), style, advice);

    let columns = seats.len().min(ui.by_shape(4, 2));
    let rows = seats.len().div_ceil(columns);
    let most = vec2(columns as f32, rows as f32) * vec2(420.0, 420.0);
    let grid = Rect::around(area.centre(), area.size().min(most));
    for (index, review) in seats.iter().enumerate() {
        let card = grid
            .row(index / columns, rows, GAP)
            .column(index % columns, columns, GAP);
        let inside = ui.panel(card, &run.setup().seats[index].name);
        draw_card(ui, inside, review);
        if index == seat && seats.len() > 1 {
            ui.canvas
                .rect(card, run.setup().color(index))
                .round(12.0)
                .outline(3.0);
        }
    }
}

fn draw_card(ui: &mut Ui, mut area: Rect, review: &SeatReview) {
    let kinds = NoteKind::ALL.len();
    let line_height = (area.h / (kinds + 3) as f32).min(LINE);
    let counts = area.cut_bottom(line_height * kinds as f32);
    let caption = area.cut_bottom(line_height + 8.0);
    let style = Text::large(40.0, ui.palette.ink).centred().within(area.w);
    let accuracy = review.accuracy as f32 / 10.0;
    ui.canvas
        .text(area.centre(), style, format_args!("{accuracy:.1}%"));
    ui.canvas.text(
        caption.at(0.5, 0.3),
        Text::small(26.0, ui.palette.muted())
            .centred()
            .within(area.w),
        format_args!("accuracy, {} pieces", review.pieces),
    );
    for (index, kind) in NoteKind::ALL.into_iter().enumerate() {
        let mut line = counts.row(index, kinds, 0.0);
        draw_mark(ui, line.cut_left(26.0).at(0.3, 0.5), kind);
        let count = review.notes.iter().filter(|note| note.kind == kind).count();
        let total = review.faults.iter().filter(|fault| **fault == kind).count();
        if count < total {
            ui.pair(line, kind.label(), format_args!("{count} of {total}"));
        } else {
            ui.pair(line, kind.label(), count);
        }
    }
}

/// `index` is into the seat's notes.
pub(super) fn draw_note(
    ui: &mut Ui,
    mut area: Rect,
    run: &Run,
    analysis: &dyn Analysis,
    (seat, index): (usize, usize),
) {
    let review = &analysis.seats()[seat];
    let note = &review.notes[index];
    let player = &run.setup().seats[seat];
    let words = if ui.is_tall() {
        area.cut_top(310.0)
    } else {
        area.cut_left(360.0)
    };
    let heading = format!("Mark {} of {}", index + 1, review.notes.len());
    let mut inside = ui.panel(words.grow(-GAP / 2.0), &heading);
    ui.pair(
        inside.cut_bottom(LINE),
        &player.name,
        format_args!("{:.1}%", review.accuracy as f32 / 10.0),
    );
    if let Some(cost) = note.cost {
        ui.pair(
            inside.cut_bottom(LINE),
            "Cost",
            format_args!("{:.1} rows", cost as f32 / 100.0),
        );
    }
    draw_words(ui, inside, note);

    let own = if player.cpu.is_none() {
        "YOUR MOVE"
    } else {
        "ITS MOVE"
    };
    let better = if note.kind == NoteKind::Finesse {
        "FEWER KEYS"
    } else {
        "BETTER"
    };
    for (column, (side, title)) in [(Side::Played, own), (Side::Better, better)]
        .into_iter()
        .enumerate()
    {
        let mut half = area.grow(-GAP / 2.0).column(column, 2, GAP);
        // In a tall window the words stay close to the well.
        half = Rect::around(
            half.centre(),
            half.size().min(vec2(half.w, half.w * 1.7 + 120.0)),
        );
        let color = if side == Side::Played {
            ui.palette.ink
        } else {
            ui.palette.accent
        };
        // The words go under the well, since the toolbar may be over it.
        let caption = half.cut_bottom(2.0 * LINE - 8.0);
        let style = Text::large(24.0, color).centred().within(half.w);
        ui.canvas
            .text(half.cut_bottom(LINE).at(0.5, 0.65), style, title);
        let style = Text::small(28.0, ui.palette.ink).centred();
        let anchor = caption.at(0.5, 0.0) + vec2(0.0, LINE / 2.0);
        ui.canvas
            .paragraph(anchor, caption.w, style, &note.captions[column]);
        let look = ui.look();
        analysis.draw(note, side, ui.canvas, half, look);
    }
}

fn draw_words(ui: &mut Ui, mut area: Rect, note: &Note) {
    ui.pair(
        area.cut_top(LINE),
        format_args!("Piece {}", note.piece + 1),
        Clock(note.tick.into()),
    );
    area.cut_top(ui.by_shape(30.0, 0.0));
    let mut kind = area.cut_top(LINE + 10.0);
    draw_mark(ui, kind.cut_left(30.0).at(0.3, 0.5), note.kind);
    let style = Text::small(34.0, ui.palette.trim).within(kind.w);
    ui.canvas.text(kind.at(0.0, 0.5), style, note.kind.label());
    let style = Text::small(40.0, ui.palette.ink);
    ui.canvas.paragraph(
        area.at(0.0, 0.0) + vec2(0.0, 26.0),
        area.w,
        style,
        &note.reason,
    );
}
