//! The picture of Breakout: a synthwave record sleeve with a ball in it.

mod backdrop;
mod bricks;
mod capsules;
mod field;
pub mod guide;
mod hud;
mod marks;
mod react;
mod sounds;

use afterglow_core::{
    Canvas, Clock, Color, Effects, Figure, Graph, Json, Palette, Rect, Scene, Summary, TICK_RATE,
    Thousands, Vec2, json, vec2,
};

use crate::Breakout;
use crate::ball::MOST_BALLS;
use crate::fixed::{Area, ONE, Point};
use crate::wall::MOST_CELLS;
use marks::Marks;

pub const PALETTE: Palette = Palette {
    background: Color::hex(0x0c0420),
    ink: Color::hex(0xfbeaff),
    accent: Color::hex(0x29f0ff),
    trim: Color::hex(0xff2fb0),
    neon: Color::hex(0xff2fb0),
};
const SUNSET: Color = Color::hex(0xffc53d);
/// An hour of seconds.
const LONGEST_GRAPH: usize = 3600;
/// The ticks that a ball's trail reaches back.
const TRAIL: usize = 19;

fn units(length: i64) -> f32 {
    length as f32 / ONE as f32
}

fn place(point: Point) -> Vec2 {
    vec2(units(point.x), units(point.y))
}

fn rect(area: Area) -> Rect {
    Rect::around(place(area.centre()), place(area.max - area.min))
}

fn paddle_color(seat: usize) -> Color {
    [PALETTE.accent, Color::SEATS[1]][seat]
}

#[derive(Clone, Copy, Default)]
struct Totals {
    bricks: usize,
    capsules: usize,
    levels: usize,
    streak: usize,
}

#[derive(Clone)]
pub struct View {
    /// Where each ball was in the latest ticks, newest first.
    trails: [[Vec2; TRAIL]; MOST_BALLS],
    /// A bit for each ball that was in play a tick ago, and the number of paddles then.
    known: (u64, usize),
    /// Each paddle's x in the latest tick, and the one before.
    paddles: [[f32; 2]; 2],
    marks: Marks,
    /// When each cell was last hit, and each paddle.
    hit_at: [f32; MOST_CELLS],
    returned_at: [f32; 2],
    broke_at: f32,
    level_at: f32,
    cleared_at: f32,
    /// Bricks since a paddle last touched a ball. Each sounds a note higher.
    streak: usize,
    /// Bricks broken in this tick, and the explosives among them.
    broken_now: u32,
    exploded_now: u32,
    totals: Totals,
    /// The score on screen, which rolls up to the real one.
    shown_score: f64,
    /// The score at each second.
    pace: Vec<f32>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            trails: [[Vec2::ZERO; _]; _],
            known: (0, 0),
            paddles: [[0.0; 2]; 2],
            marks: Marks::default(),
            hit_at: [-1.0; _],
            returned_at: [-1.0; 2],
            broke_at: -1.0,
            level_at: -0.7,
            cleared_at: 0.0,
            streak: 0,
            broken_now: 0,
            exploded_now: 0,
            totals: Totals::default(),
            shown_score: 0.0,
            pace: Vec::with_capacity(LONGEST_GRAPH),
        }
    }
}

impl View {
    pub(crate) fn animate(&mut self, game: &Breakout, effects: &mut Effects) {
        for (seat, (paddle, seen)) in game.paddles.iter().zip(&mut self.paddles).enumerate() {
            *seen = [
                units(paddle.at.x),
                if seat < self.known.1 {
                    seen[0]
                } else {
                    units(paddle.at.x)
                },
            ];
        }
        for ball in &game.balls {
            let (trail, at) = (&mut self.trails[usize::from(ball.id)], place(ball.at));
            trail.rotate_right(1);
            match ball.rest.map(|rest| self.paddles[usize::from(rest.seat)]) {
                Some([now, before]) => trail.fill(at + vec2(before - now, 0.0)),
                None if self.known.0 >> ball.id & 1 == 0 || trail[1].distance(at) > 40.0 => {
                    trail.fill(at)
                }
                None => {}
            }
            trail[0] = at;
        }
        self.known = (
            game.balls.iter().fold(0, |bits, ball| bits | 1 << ball.id),
            game.paddles.len(),
        );
        // One explosive is a glimmer, and a whole rank of them lights up the sky.
        if self.exploded_now > 0 {
            effects.flash(
                Color::hex(0xffb070),
                (0.07 * self.exploded_now as f32).min(0.5),
            );
        }
        (self.broken_now, self.exploded_now) = (0, 0);
        self.shown_score += (game.score as f64 - self.shown_score) * 0.12;
        if game.tick / TICK_RATE == self.pace.len() as u32 && self.pace.len() < LONGEST_GRAPH {
            self.pace.push(game.score as f32);
        }
    }

    pub(crate) fn draw(&self, game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
        canvas.clear(PALETTE.background);
        let size = place(game.field());
        let (field, tall) = (Rect::new(0.0, 0.0, size.x, size.y), canvas.aspect() < 1.15);
        let zoom = if tall {
            size.x / hud::FIELD.x
        } else {
            size.y / hud::FIELD.y
        };
        let margins = if tall {
            [vec2(16.0, 130.0), vec2(16.0, 180.0)]
        } else {
            [vec2(20.0, 20.0), vec2(hud::RAIL + 40.0, 14.0)]
        };
        let [before, after] = margins.map(|margin| margin * zoom);
        canvas.fit(before + size + after);
        canvas.moved(before, 1.0, |canvas| {
            canvas.mark_field();
            backdrop::draw(
                field,
                self.paddle_x(game, 0, scene) / field.w - 0.5,
                canvas,
                scene,
            );
            canvas.moved(Vec2::ZERO, zoom, |canvas| {
                self.draw_hud(game, size / zoom, tall, canvas, scene)
            });
            canvas.moved(scene.shake(0), 1.0, |canvas| {
                self.draw_field(game, field, canvas, scene)
            });
            self.draw_crosshair(game, canvas, scene);
        });
    }

    pub(crate) fn summary(&self, game: &Breakout) -> Summary {
        let Totals {
            bricks,
            capsules,
            levels,
            streak,
        } = self.totals;
        let common = [
            Figure::new("Score", [Thousands(game.score)]),
            Figure::new("Time", [Clock(game.tick.into())]),
            Figure::new("Bricks", [Thousands(bricks as u64)]),
            Figure::new("Longest streak", [streak]),
        ];
        let own = match game.rules.extras {
            true => vec![
                Figure::new("Capsules", [capsules]),
                Figure::new("Levels cleared", [levels]),
            ],
            false => vec![Figure::new("Lives left", [game.lives])],
        };
        let curve = self
            .pace
            .iter()
            .copied()
            .chain([game.score as f32])
            .collect();
        Summary {
            figures: common.into_iter().chain(own).collect(),
            graph: Some(Graph {
                label: "Score",
                curves: vec![(PALETTE.accent, curve)],
            }),
            ..Summary::default()
        }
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
    json!({
        "level": game.level,
        "score": game.score,
        "lives": game.lives,
        "won": game.won,
        "bricks": game.wall.remaining(),
        "multiplier": game.multiplier,
        "struck": game.help.struck,
        "balls": balls.collect::<Vec<_>>(),
        "players": players.collect::<Vec<_>>(),
    })
}

/// It follows the ball's speed, and rises for a crowd of balls or the last life.
pub fn intensity(game: &Breakout) -> f32 {
    let excitement = if game.balls.len() > 2 || game.lives == 1 {
        0.7
    } else {
        0.0
    };
    ((game.speed() - 400) as f32 / 300.0).max(excitement)
}
