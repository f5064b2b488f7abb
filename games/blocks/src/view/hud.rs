//! What stands round the well: hold, the queue, the figures and the on-screen buttons.

use std::fmt::Arguments;

use afterglow_core::{Action, Canvas, Clock, Rect, Scene, Text, Thousands, vec2};
use afterglow_well::actions::{CCW, CW, FLIP, HARD, HOLD};
use afterglow_well::view::{Skin, draw_button};

use super::figures::pieces_per_second;
use super::layout::Layout;
use crate::game::Blocks;
use crate::goal::Goal;
use crate::practice::{HINT, REDO, UNDO};

pub fn draw(
    game: &Blocks,
    score: u64,
    layout: &Layout,
    canvas: &mut Canvas,
    skin: &Skin,
    scene: &Scene,
) {
    draw_pieces(game, layout, canvas, skin);
    draw_figures(game, score, layout, canvas, skin);
    draw_caption(game, layout, canvas, skin, scene);
    if let Some((left, total)) = game.goal.remaining(&game.well, game.tick) {
        let track = Rect::new(0.0, layout.field.h + 17.0, layout.field.w, 5.0);
        let done = 1.0 - (left as f32 / total as f32).min(1.0);
        canvas.rect(track, skin.grid).round(3.0);
        canvas
            .rect(
                Rect {
                    w: track.w * done,
                    ..track
                },
                skin.palette.accent.alpha(done * 500.0),
            )
            .round(3.0);
    }
    if scene.touch {
        draw_buttons(game, layout, canvas, skin);
    }
}

fn draw_box(canvas: &mut Canvas, area: Rect, label: &str, skin: &Skin) {
    canvas.rect(area, skin.palette.panel()).round(10.0).crisp();
    canvas.tube(
        area.at(0.0, 0.0) + vec2(12.0, 0.0),
        area.at(1.0, 0.0) - vec2(12.0, 0.0),
        3.0,
        skin.palette.accent,
    );
    canvas.text(
        area.at(0.5, 0.0) + vec2(0.0, 26.0),
        Text::small(34.0, skin.palette.muted()).centred(),
        label,
    );
}

fn draw_pieces(game: &Blocks, layout: &Layout, canvas: &mut Canvas, skin: &Skin) {
    let well = &game.well;
    let cell = layout.preview_cell;
    let slot = |area: Rect, index: usize| {
        vec2(
            area.centre().x,
            layout.hold.h * 0.63 + index as f32 * cell * 2.9,
        )
    };
    if well.hold_allowed {
        draw_box(canvas, layout.hold, "HOLD", skin);
        canvas.mark_button(layout.hold.grow(12.0), HOLD);
        if let Some(piece) = well.held() {
            let color = if well.can_hold() {
                skin.piece(piece)
            } else {
                skin.garbage
            };
            skin.preview(canvas, piece, slot(layout.hold, 0), cell, color);
        }
    }
    draw_box(canvas, layout.next, "NEXT", skin);
    for (index, &piece) in well.previews().iter().enumerate() {
        // Where colours are dealt at random, the preview cannot know its own.
        let color = skin
            .faded
            .map_or(skin.piece(piece), |_| skin.palette.muted());
        skin.preview(
            canvas,
            piece,
            slot(layout.next, index),
            if index == 0 { cell } else { cell * 0.8 },
            color,
        );
    }
}

fn draw_figures(game: &Blocks, score: u64, layout: &Layout, canvas: &mut Canvas, skin: &Skin) {
    if !layout.tall {
        // It keeps the floor's lines from running through the figures.
        let top = layout.figures[0];
        let plate = Rect::new(
            top.x - 8.0,
            top.y - 8.0,
            top.w + 22.0,
            layout.figures[3].bottom() + 8.0 - top.y,
        );
        canvas.rect(plate, skin.palette.panel()).round(10.0).crisp();
    }
    let mut places = layout.figures.iter().enumerate();
    let mut figure = |label: &str, value: Arguments| {
        let Some((index, area)) = places.next() else {
            return;
        };
        let align = |text: Text| {
            if layout.tall {
                text.centred()
            } else {
                text.right()
            }
        };
        let x = if layout.tall { 0.5 } else { 1.0 };
        let style = match index {
            0 => Text::large(if layout.tall { 42.0 } else { 34.0 }, skin.palette.accent).glow(0.6),
            _ => Text::large(32.0, skin.palette.ink),
        };
        canvas.text(
            area.at(x, 0.16),
            align(Text::small(30.0, skin.palette.muted())),
            label,
        );
        canvas.text(
            area.at(x, 0.66),
            align(style.or_narrow().within(area.w)),
            value,
        );
    };
    let well = &game.well;
    let time = Clock(game.tick.into());
    if let Some(trainer) = &game.trainer {
        figure("STREAK", format_args!("{}", trainer.tally.streak));
        figure("BEST", format_args!("{}", trainer.tally.best_streak));
        figure("MADE", format_args!("{}", trainer.tally.made));
        figure("MISSED", format_args!("{}", trainer.tally.missed));
        return;
    }
    match (&game.goal, game.goal.remaining(well, game.tick)) {
        (Goal::Race(_), Some((left, _))) => {
            figure("LINES LEFT", format_args!("{left}"));
            figure("TIME", format_args!("{time}"));
            figure("PIECES/S", format_args!("{:.2}", pieces_per_second(game)));
            figure("FAULTS", format_args!("{}", well.stats.faults));
        }
        (Goal::Dig { .. } | Goal::EndlessDig { .. }, remaining) => {
            match remaining {
                Some((left, _)) => figure("LINES LEFT", format_args!("{left}")),
                None => figure("ROWS DUG", format_args!("{}", game.lines_toward_goal())),
            }
            figure("TIME", format_args!("{time}"));
            figure("PIECES", format_args!("{}", well.stats.pieces));
            figure("PIECES/S", format_args!("{:.2}", pieces_per_second(game)));
        }
        (Goal::Time(_), Some((left, _))) => {
            figure("SCORE", format_args!("{}", Thousands(score)));
            figure("TIME LEFT", format_args!("{}", Clock(left.into())));
            figure("LINES", format_args!("{}", well.stats.lines));
            figure("PIECES/S", format_args!("{:.2}", pieces_per_second(game)));
        }
        (goal, remaining) => {
            figure("SCORE", format_args!("{}", Thousands(score)));
            figure("LEVEL", format_args!("{}", well.level));
            match remaining {
                Some((_, total)) => figure("LINES", format_args!("{}/{total}", well.stats.lines)),
                None => figure("LINES", format_args!("{}", well.stats.lines)),
            }
            match goal {
                Goal::Practice => figure("FAULTS", format_args!("{}", well.stats.faults)),
                _ => figure("TIME", format_args!("{time:#}")),
            }
        }
    }
}

fn draw_caption(game: &Blocks, layout: &Layout, canvas: &mut Canvas, skin: &Skin, scene: &Scene) {
    let area = layout.caption;
    let note = Text::small(30.0, skin.palette.muted());
    let title_at = if layout.tall {
        area.at(0.0, 0.5)
    } else {
        area.at(0.0, 1.0) - vec2(0.0, 24.0)
    };
    canvas.text(
        title_at,
        Text::large(32.0, skin.palette.trim)
            .glow(0.7)
            .or_narrow()
            .within(area.w),
        game.title,
    );

    let note_at = |line: f32| {
        if layout.tall {
            area.at(1.0, 0.5) - vec2(line * 118.0, 0.0)
        } else {
            title_at - vec2(0.0, 44.0 + line * 30.0)
        }
    };
    let note = if layout.tall {
        note.right()
    } else {
        note.within(area.w)
    };
    match scene.best {
        Some(best) if game.goal.is_against_the_clock() => {
            canvas.text(note_at(0.0), note, format_args!("BEST {}", Clock(best)))
        }
        Some(best) => canvas.text(note_at(0.0), note, format_args!("BEST {}", Thousands(best))),
        None => 0.0,
    };
    let has_prompts = game.has_undo() && !scene.touch;
    let prompted: &[_] = if has_prompts {
        &[HINT, REDO, UNDO]
    } else {
        &[]
    };
    for (line, &action) in prompted.iter().enumerate() {
        if let Some(control) = scene.prompt(0, action) {
            let note = if layout.tall {
                note.within(108.0)
            } else {
                note
            };
            canvas.text(
                note_at(line as f32),
                note,
                format_args!("{control} {}", action.label),
            );
        }
    }
}

fn draw_buttons(game: &Blocks, layout: &Layout, canvas: &mut Canvas, skin: &Skin) {
    let groups: [&[(Action, &str)]; 2] = if game.has_undo() {
        [
            &[(UNDO, "UNDO"), (REDO, "REDO"), (HINT, "HINT")],
            &[(CCW, "TURN ←"), (FLIP, "180"), (HARD, "DROP")],
        ]
    } else {
        [
            &[(CCW, "TURN ←"), (FLIP, "180")],
            &[(CW, "TURN →"), (HARD, "DROP")],
        ]
    };
    for (group, area) in groups.into_iter().zip(layout.buttons) {
        let share = 1.0 / group.len() as f32;
        let size = area.size()
            * if layout.tall {
                vec2(share, 1.0)
            } else {
                vec2(1.0, share)
            };
        for (index, &(action, label)) in group.iter().enumerate() {
            let along = (index as f32 + 0.5) * share;
            let button = Rect::around(
                if layout.tall {
                    area.at(along, 0.5)
                } else {
                    area.at(0.5, along)
                },
                size,
            );
            draw_button(canvas, button, action, label, skin.palette);
        }
    }
}
