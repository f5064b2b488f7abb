//! The picture of Blocks.

mod backdrop;
mod coach;
mod hud;
mod layout;

use afterglow_core::Wave::{Sine, Square, Triangle};
use afterglow_core::{
    Burst, Canvas, Clock, Color, Effects, Figure, Graph, Look, Palette, Scene, Summary, TICK_RATE,
    Thousands, Tone, vec2,
};
use afterglow_well::view::{CellStyle, Skin, WellView, area};

use crate::goal::Goal;
use crate::{Blocks, Event};
use coach::Coach;
use layout::Layout;

pub const DARK: Palette = Palette {
    background: Color::hex(0x060a16),
    ink: Color::hex(0xe9edff),
    accent: Color::hex(0x00d3f2),
    trim: Color::hex(0x7b61ff),
    neon: Color::hex(0x9a86ff),
};

pub const LIGHT: Palette = Palette {
    background: Color::hex(0xeef1fb),
    ink: Color::hex(0x0d1330),
    accent: Color::hex(0x007a9c),
    trim: Color::hex(0x6246f0),
    neon: Color::hex(0x6246f0),
};

const FANFARE: &[Tone] = &[
    Tone::new(Square, 523.0, 140, 0.1).after(150),
    Tone::new(Square, 659.0, 140, 0.1).after(270),
    Tone::new(Square, 784.0, 140, 0.1).after(390),
    Tone::new(Triangle, 1047.0, 900, 0.26).after(510),
    Tone::new(Triangle, 659.0, 900, 0.18).after(510),
];
const REWIND: &[Tone] = &[Tone::new(Sine, 700.0, 110, 0.2).slide(350.0)];
const CHIME: &[Tone] = &[
    Tone::new(Sine, 880.0, 120, 0.16),
    Tone::new(Sine, 1320.0, 160, 0.12).after(60),
];
const COUNT: &[Tone] = &[Tone::new(Square, 880.0, 60, 0.08)];

fn skin(game: &Blocks, look: Look) -> Skin {
    let palette = if look.light { LIGHT } else { DARK };
    Skin {
        palette,
        pieces: [
            0x00d3f2, 0x4c6ef5, 0xff9f1c, 0xffd60a, 0x2ec4b6, 0xc77dff, 0xff5d8f,
        ]
        .map(Color::hex),
        garbage: Color::hex(0x6f7896),
        faded: (!game.well.rules().ghost).then_some(Color::hex(0x7f8c8d)),
        grid: palette.background.mix(palette.trim, 0.17),
        frame: palette.trim,
        danger: Color::hex(0xff3b5c),
        style: if look.lean {
            CellStyle::Plain
        } else {
            CellStyle::Gem
        },
        patterns: look.patterns,
    }
}

/// An hour of seconds. The graph of a longer run stops growing rather than allocate.
const LONGEST_GRAPH: usize = 3600;

#[derive(Clone)]
pub struct View {
    well: WellView,
    coach: Coach,
    /// The score on screen, which rolls up to the real one.
    shown_score: f64,
    /// Points or lines at each second.
    pace: Vec<f32>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            well: WellView::default(),
            coach: Coach::default(),
            shown_score: 0.0,
            pace: Vec::with_capacity(LONGEST_GRAPH + 1),
        }
    }
}

impl View {
    pub(crate) fn react(&mut self, game: &Blocks, event: &Event, effects: &mut Effects) {
        let skin = skin(game, Look::default());
        self.coach.react(game, event, effects.now());
        match event {
            Event::Well(event) => self.well.react(&game.well, event, &skin, effects),
            Event::Finished => {
                effects.play(FANFARE);
                effects.rumble(0, 0.7, 300);
                for color in skin.pieces {
                    let (area, drift) = (area(game.well.rules()), vec2(0.0, -420.0));
                    effects.burst(
                        0,
                        Burst {
                            area,
                            color,
                            drift,
                            count: 30,
                            speed: 320.0,
                            life: 1.6,
                            ..Burst::SHARDS
                        },
                    );
                }
            }
            Event::Jumped => {
                self.well.reset();
                effects.play(REWIND);
            }
            Event::HintSwitched => effects.play(CHIME),
        }
    }

    pub(crate) fn animate(&mut self, game: &Blocks, effects: &mut Effects) {
        self.well.animate(&game.well, 0, effects);
        self.coach.think();
        self.shown_score += (game.well.stats.score as f64 - self.shown_score) * 0.15;

        if game.tick / TICK_RATE == self.pace.len() as u32 && self.pace.len() < LONGEST_GRAPH {
            self.pace.push(progress(game));
            if matches!(game.goal, Goal::Time(total) if (1..=5 * TICK_RATE).contains(&(total - game.tick)))
            {
                effects.play(COUNT);
            }
        }
    }

    pub(crate) fn draw(&self, game: &Blocks, canvas: &mut Canvas, scene: &Scene) {
        let skin = skin(game, scene.look);
        canvas.clear(skin.palette.background);
        let layout = Layout::new(game.well.rules(), canvas.aspect(), scene.touch);
        let bounds = canvas.fit(layout.size);
        canvas.moved(layout.origin, 1.0, |canvas| {
            canvas.mark_field();
            backdrop::draw(canvas, bounds.shift(-layout.origin), &layout, &skin, scene);
            hud::draw(
                game,
                self.shown_score.round() as u64,
                &layout,
                canvas,
                &skin,
                scene,
            );
            canvas.moved(scene.shake(0), 1.0, |canvas| {
                self.well.draw(&game.well, canvas, scene, &skin);
                self.coach.draw(game, &layout, canvas, &skin, scene);
                self.well.draw_callouts(
                    &game.well,
                    canvas,
                    scene,
                    &skin,
                    !game.goal.is_against_the_clock(),
                );
            });
        });
    }

    pub(crate) fn intensity(&self, game: &Blocks) -> f32 {
        let done = game
            .goal
            .remaining(&game.well, game.tick)
            .map_or(0.0, |(left, total)| 1.0 - left as f32 / total.max(1) as f32);
        self.well.intensity(&game.well).max(done)
    }

    pub(crate) fn summary(&self, game: &Blocks) -> Summary {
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
        let curve = self.pace.iter().copied().chain([progress(game)]).collect();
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
}

/// What the graph of pace plots.
fn progress(game: &Blocks) -> f32 {
    match game.goal.remaining(&game.well, game.tick) {
        Some((left, total)) if game.goal.is_against_the_clock() => {
            total.saturating_sub(left) as f32
        }
        _ => game.well.stats.score as f32,
    }
}

fn pieces_per_second(game: &Blocks) -> f32 {
    game.well.stats.pieces as f32 * TICK_RATE as f32 / game.tick.max(1) as f32
}
