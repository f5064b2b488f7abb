//! A run in figures.

use afterglow_core::{Clock, Color, Figure, Graph, Sampler, Summary, TICK_RATE, Thousands};

use crate::game::Blocks;

/// The first figure is the large one where the run has no score.
pub fn summary(game: &Blocks, pace: &Sampler) -> Summary {
    let stats = game.well.stats;
    let is_race = !game.goal.counts_points();
    let mut figures = vec![
        Figure::new("Lines", [stats.lines]),
        Figure::new("Time", [Clock(game.tick.into())]),
        if is_race {
            Figure::new("Pieces", [stats.pieces])
        } else {
            Figure::new("Score", [Thousands(stats.score)])
        },
    ];
    figures.push(Figure::new(
        "Pieces a second",
        [format!("{:.2}", pieces_per_second(game))],
    ));
    figures.push(Figure::new(
        "Keys a piece",
        [format!(
            "{:.2}",
            stats.presses as f32 / stats.pieces.max(1) as f32
        )],
    ));
    figures.push(Figure::new("Finesse faults", [stats.faults]));
    let curves = vec![(Color::hex(0x00b4d8), pace.curve(progress(game)))];
    let graph = Graph {
        label: if is_race { "Lines" } else { "Score" },
        curves,
    };
    Summary {
        figures,
        graph: Some(graph),
        ..Summary::default()
    }
}

/// What the graph of pace plots.
pub fn progress(game: &Blocks) -> f32 {
    if game.goal.counts_points() {
        game.well.stats.score as f32
    } else {
        game.lines_toward_goal() as f32
    }
}

pub fn pieces_per_second(game: &Blocks) -> f32 {
    game.well.stats.pieces as f32 * TICK_RATE as f32 / game.tick.max(1) as f32
}
