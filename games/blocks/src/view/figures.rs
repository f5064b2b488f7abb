//! A run in figures.

use afterglow_core::{Clock, Color, Figure, Graph, Sampler, Summary, TICK_RATE, Thousands};

use crate::game::Blocks;

pub fn summary(game: &Blocks, pace: &Sampler) -> Summary {
    let stats = game.well.stats;
    let figures = vec![
        Figure::new("Score", [Thousands(stats.score)]),
        Figure::new("Time", [Clock(game.tick.into())]),
        Figure::new("Lines", [stats.lines]),
        Figure::new(
            "Pieces a second",
            [format!("{:.2}", pieces_per_second(game))],
        ),
        Figure::new(
            "Keys a piece",
            [format!(
                "{:.2}",
                stats.presses as f32 / stats.pieces.max(1) as f32
            )],
        ),
        Figure::new("Finesse faults", [stats.faults]),
    ];
    let curve = pace.curve(progress(game));
    let label = if game.goal.is_against_the_clock() {
        "Lines"
    } else {
        "Score"
    };
    Summary {
        figures,
        graph: Some(Graph {
            label,
            curves: vec![(Color::hex(0x00b4d8), curve)],
        }),
        ..Summary::default()
    }
}

/// What the graph of pace plots.
pub fn progress(game: &Blocks) -> f32 {
    match game.goal.remaining(&game.well, game.tick) {
        Some((left, total)) if game.goal.is_against_the_clock() => {
            total.saturating_sub(left) as f32
        }
        _ => game.well.stats.score as f32,
    }
}

pub fn pieces_per_second(game: &Blocks) -> f32 {
    game.well.stats.pieces as f32 * TICK_RATE as f32 / game.tick.max(1) as f32
}
