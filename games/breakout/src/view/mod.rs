//! The picture of Breakout: a synthwave record sleeve with a ball in it.

mod field;
mod hud;
mod sounds;

use afterglow_core::{
    Burst, Canvas, Clock, Color, Effects, Figure, Graph, Json, Palette, Rect, Scene, Summary, TICK_RATE,
    Thousands, Vec2, json, vec2,
};

use crate::fixed::{Area, ONE, Point};
use crate::{Breakout, Event};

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

fn units(length: i64) -> f32 {
    length as f32 / ONE as f32
}

fn place(point: Point) -> Vec2 {
    vec2(units(point.x), units(point.y))
}

fn rect(area: Area) -> Rect {
    Rect::around(place(area.centre()), place(area.max - area.min))
}

/// A shock wave, with the points that it earned, if any.
#[derive(Clone, Copy)]
struct Ripple {
    at: Vec2,
    color: Color,
    reach: f32,
    points: u32,
    since: f32,
}

#[derive(Clone)]
pub struct View {
    /// Where the ball was in the latest ticks, newest first.
    trail: [Vec2; 20],
    /// The paddle's x in the latest tick, and the one before.
    paddle: [f32; 2],
    /// The latest few.
    ripples: [Option<Ripple>; 16],
    returned_at: f32,
    /// Bricks since the paddle last touched the ball. Each sounds a note higher.
    streak: usize,
    returns: u32,
    /// The score at each second.
    pace: Vec<f32>,
}

impl Default for View {
    fn default() -> Self {
        let (trail, paddle, ripples) = Default::default();
        Self {
            trail,
            paddle,
            ripples,
            returned_at: -1.0,
            streak: 0,
            returns: 0,
            pace: Vec::with_capacity(LONGEST_GRAPH),
        }
    }
}

impl View {
    pub(crate) fn react(&mut self, game: &Breakout, event: &Event, effects: &mut Effects) {
        let (since, field) = (effects.now(), place(game.wall.field));
        let spot = |at: Vec2| Rect::around(at, Vec2::ZERO);
        sounds::play(event, self.streak, 1.2 * (units(game.ball.at.x) / field.x - 0.5), effects);
        let (at, color, reach, points) = match *event {
            Event::Launched => (place(game.ball.at), PALETTE.accent, 30.0, 0),
            Event::Rebounded(at) => {
                effects.burst(
                    0,
                    Burst {
                        area: spot(place(at)),
                        color: PALETTE.trim,
                        count: 5,
                        speed: 150.0,
                        size: 2.0,
                        ..Burst::SPARKS
                    },
                );
                (place(at), PALETTE.trim, 24.0, 0)
            }
            Event::Returned(at) => {
                (self.returned_at, self.streak, self.returns) = (since, 0, self.returns + 1);
                effects.rumble(0, 0.3, 60);
                effects.burst(
                    0,
                    Burst {
                        area: spot(place(at)),
                        color: PALETTE.accent,
                        drift: vec2(0.0, -110.0),
                        size: 2.0,
                        ..Burst::SPARKS
                    },
                );
                (place(at), PALETTE.accent, 34.0, 0)
            }
            Event::Broke(index, brick) => {
                let (area, color) = (rect(game.wall.area(index)), Color::hex(brick.color));
                self.streak += 1;
                effects.shake(0, 2.5);
                effects.rumble(0, 0.2, 50);
                effects.burst(
                    0,
                    Burst {
                        area,
                        color,
                        count: 14,
                        size: 8.0,
                        drift: vec2(0.0, -50.0),
                        gravity: 600.0,
                        ..Burst::SHARDS
                    },
                );
                effects.burst(
                    0,
                    Burst { area, color: color.mix(Color::WHITE, 0.5), size: 2.0, ..Burst::SPARKS },
                );
                (area.centre(), color, 56.0, brick.points)
            }
            Event::Missed(at) => {
                let at = vec2(units(at.x), field.y);
                self.streak = 0;
                effects.shake(0, 10.0);
                effects.rumble(0, 0.9, 320);
                effects.burst(
                    0,
                    Burst {
                        area: spot(at),
                        color: PALETTE.trim,
                        count: 40,
                        drift: vec2(0.0, -280.0),
                        life: 0.8,
                        ..Burst::SPARKS
                    },
                );
                (at, PALETTE.trim, 110.0, 0)
            }
            Event::Won => {
                effects.rumble(0, 0.7, 300);
                for color in [PALETTE.accent, PALETTE.trim, SUNSET] {
                    let area = Rect::around(field * vec2(0.5, 0.35), field * 0.6);
                    effects.burst(
                        0,
                        Burst {
                            area,
                            color,
                            count: 70,
                            speed: 260.0,
                            life: 1.6,
                            gravity: 350.0,
                            ..Burst::SHARDS
                        },
                    );
                }
                (place(game.ball.at), SUNSET, 160.0, 0)
            }
        };
        self.ripples.rotate_right(1);
        self.ripples[0] = Some(Ripple { at, color, reach, points, since });
    }

    pub(crate) fn animate(&mut self, game: &Breakout) {
        let (ball, paddle) = (place(game.ball.at), units(game.paddle.at.x));
        self.paddle = [paddle, if game.tick == 0 { paddle } else { self.paddle[0] }];
        self.trail.rotate_right(1);
        self.trail[0] = ball;
        if game.serving {
            self.trail.fill(vec2(self.paddle[1], ball.y));
            self.trail[0] = ball;
        }
        if game.tick / TICK_RATE == self.pace.len() as u32 && self.pace.len() < LONGEST_GRAPH {
            self.pace.push(game.score as f32);
        }
    }

    pub(crate) fn draw(&self, game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
        canvas.clear(PALETTE.background);
        let size = place(game.wall.field);
        let (field, tall) = (Rect::new(0.0, 0.0, size.x, size.y), canvas.aspect() < 1.25);
        let (before, after) = if tall {
            (vec2(16.0, 110.0), vec2(16.0, 90.0))
        } else {
            (vec2(22.0, 22.0), vec2(hud::RAIL + 44.0, 14.0))
        };
        canvas.fit(before + size + after);
        canvas.moved(before, 1.0, |canvas| {
            canvas.mark_field();
            self.draw_backdrop(field, canvas, scene);
            hud::draw(game, field, tall, canvas, scene);
            canvas.moved(scene.shake(0), 1.0, |canvas| self.draw_field(game, field, canvas, scene));
            self.draw_crosshair(game, canvas, scene);
        });
    }

    pub(crate) fn summary(&self, game: &Breakout) -> Summary {
        let broken = game.wall.total() - game.wall.remaining() as usize;
        let curve = self.pace.iter().copied().chain([game.score as f32]).collect();
        Summary {
            figures: vec![
                Figure::new("Score", [Thousands(game.score)]),
                Figure::new("Time", [Clock(game.tick.into())]),
                Figure::new("Bricks", [format!("{broken}/{}", game.wall.total())]),
                Figure::new("Returns", [self.returns]),
                Figure::new("Lives left", [game.lives]),
            ],
            graph: Some(Graph { label: "Score", curves: vec![(PALETTE.accent, curve)] }),
            ..Summary::default()
        }
    }
}

/// The end state, in units of the field.
pub fn report(game: &Breakout) -> Json {
    let exact = |length: i64| length as f64 / ONE as f64;
    let (ball, speed) = (&game.ball, if game.serving { 0 } else { game.speed });
    let ball = json!({ "x": exact(ball.at.x), "y": exact(ball.at.y), "vx": exact(ball.heading.x * speed), "vy": exact(ball.heading.y * speed) });
    json!({
        "level": 1,
        "score": game.score,
        "lives": game.lives,
        "won": game.wall.remaining() == 0,
        "bricks": game.wall.remaining(),
        "balls": Vec::from_iter((game.lives > 0).then_some(ball)),
        "players": [{ "x": exact(game.paddle.at.x), "width": exact(game.paddle.width) }],
    })
}
