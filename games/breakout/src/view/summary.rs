//! A run in figures: for the results, the JSON and the music.

use afterglow_core::{Clock, Figure, Graph, Json, Summary, Thousands, json};

use super::colors::PALETTE;
use super::offer::UpgradeList;
use super::state::{Totals, View};
use crate::fixed::ONE;
use crate::game::Breakout;

impl View {
    pub(crate) fn summary(&self, game: &Breakout) -> Summary {
        let Totals {
            bricks,
            capsules,
            levels,
            streak,
        } = self.totals;
        let common = [
            Figure::new("Score", [Thousands(game.scoring.score)]),
            Figure::new("Time", [Clock(game.tick.into())]),
            Figure::new("Bricks", [Thousands(bricks as u64)]),
            Figure::new("Longest streak", [streak]),
        ];
        let own = if game.rules.extras {
            vec![
                Figure::new("Capsules", [capsules]),
                Figure::new("Levels cleared", [levels]),
            ]
        } else {
            vec![Figure::new("Lives left", [game.scoring.lives])]
        };
        let curve = self.pace.curve(game.scoring.score as f32);
        Summary {
            figures: common.into_iter().chain(own).collect(),
            graph: Some(Graph {
                label: "Score",
                curves: vec![(PALETTE.accent, curve)],
            }),
            remarks: remarks(game),
            ..Summary::default()
        }
    }
}

fn remarks(game: &Breakout) -> Vec<String> {
    match &game.gauntlet {
        Some(gauntlet) if gauntlet.upgrades.taken().next().is_some() => {
            vec![format!("With {}.", UpgradeList(gauntlet.upgrades))]
        }
        _ => Vec::new(),
    }
}

/// The end state, in units of the field.
pub fn report(game: &Breakout) -> Json {
    let exact = |length: i64| length as f64 / ONE as f64;
    let balls = game.balls.iter().map(|ball| {
        let velocity = ball.heading.scaled(if ball.rest.is_some() { 0 } else { game.speed() * ONE });
        json!({ "x": exact(ball.at.x), "y": exact(ball.at.y), "vx": exact(velocity.x), "vy": exact(velocity.y) })
    });
    let players = game
        .paddles
        .iter()
        .map(|paddle| json!({ "x": exact(paddle.at.x), "width": exact(paddle.width) }));
    let mut report = json!({
        "level": game.levels.current,
        "score": game.scoring.score,
        "lives": game.scoring.lives,
        "won": game.levels.won,
        "bricks": game.wall.remaining(),
        "multiplier": game.scoring.multiplier,
        "struck": game.assist.struck,
        "balls": balls.collect::<Vec<_>>(),
        "players": players.collect::<Vec<_>>(),
    });
    if let Some(gauntlet) = &game.gauntlet {
        let taken = gauntlet.upgrades.taken();
        report["upgrades"] = taken
            .map(|(upgrade, rank)| (upgrade.card().name, rank))
            .collect();
        report["offer"] = json!(
            gauntlet
                .offer
                .map(|offer| offer.upgrades.map(|upgrade| upgrade.card().name))
        );
        report["shots"] = json!(gauntlet.shots.len());
        report["stunned"] = json!((0..game.paddles.len()).any(|seat| game.is_stunned(seat)));
        report["boss"] = json!(gauntlet.boss.map(|boss| {
            let at = boss.body().centre;
            json!({ "name": game.levels.title, "health": boss.health, "x": exact(at.x), "y": exact(at.y) })
        }));
    }
    report
}

/// It follows the ball's speed, and rises for a boss, a crowd of balls or the last life.
pub fn intensity(game: &Breakout) -> f32 {
    let excitement = if game.boss().is_some() || game.balls.len() > 2 || game.scoring.lives == 1 {
        0.7
    } else {
        0.0
    };
    ((game.speed() - 400) as f32 / 300.0).max(excitement)
}
