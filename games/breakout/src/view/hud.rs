//! The figures: a rail beside the field, or above and below it in a tall window.

use std::fmt::Display;

use afterglow_core::{Canvas, Clock, Color, Rect, Scene, Text, Thousands, Vec2, vec2};

use super::{PALETTE, SUNSET};
use crate::{Breakout, LIVES};

pub const RAIL: f32 = 160.0;

pub fn draw(game: &Breakout, field: Rect, tall: bool, canvas: &mut Canvas, scene: &Scene) {
    let rail = Rect::new(field.w + 24.0, 0.0, RAIL, field.h);
    let [score, best, bricks, time, lives] = if tall {
        let (above, below) = (-78.0, field.h + 28.0);
        [vec2(0.5, above), vec2(0.15, above), vec2(0.85, above), vec2(0.25, below), vec2(0.75, below)]
            .map(|at| at * vec2(field.w, 1.0))
    } else {
        canvas.rect(rail.grow(2.0), PALETTE.background.mix(Color::BLACK, 0.3).alpha(0.88)).round(8.0);
        canvas.text(rail.at(0.5, 0.07), Text::large(16.0, PALETTE.trim).centred().glow(1.0), "BREAKOUT");
        canvas.tube(rail.at(0.1, 0.13), rail.at(0.9, 0.13), 1.5, PALETTE.accent);
        [0.2, 0.37, 0.53, 0.69, 0.85].map(|down| rail.at(0.5, down))
    };
    let plain = Text::large(16.0, PALETTE.ink);
    figure(canvas, score, "SCORE", Text::large(26.0, SUNSET).glow(0.7), Thousands(game.score));
    figure(canvas, best, "BEST", plain, Thousands(scene.best.unwrap_or(0).max(game.score)));
    figure(canvas, bricks, "BRICKS", plain, game.wall.remaining());
    figure(canvas, time, "TIME", plain, format_args!("{:#}", Clock(game.tick.into())));
    figure(canvas, lives, "LIVES", plain, "");
    for life in 0..LIVES {
        let heart = if life < game.lives {
            Text::large(20.0, PALETTE.trim).glow(0.8)
        } else {
            Text::large(20.0, PALETTE.ink.alpha(0.14))
        };
        canvas.text(lives + vec2((f32::from(life) - 1.0) * 30.0, 28.0), heart.centred(), '♥');
    }
}

fn figure(canvas: &mut Canvas, at: Vec2, label: &str, style: Text, value: impl Display) {
    canvas.text(at, Text::small(22.0, PALETTE.accent.mix(PALETTE.background, 0.15)).centred(), label);
    canvas.text(at + vec2(0.0, 28.0), style.centred().within(RAIL - 12.0), value);
}
