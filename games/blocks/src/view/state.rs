//! What only the picture remembers, how events change it, and how it is put together.

use afterglow_core::{Burst, Canvas, Effects, Look, Sampler, Scene, Summary, TICK_RATE, vec2};
use afterglow_well::Event as WellEvent;
use afterglow_well::view::{WellView, area};

use super::coach::Coach;
use super::colors::{Sky, skin};
use super::frame::Frame;
use super::layout::Layout;
use super::sounds::{CHIME, COUNT, FANFARE, MADE, MISSED, REWIND};
use super::training::TrainingView;
use super::{backdrop, figures, hud};
use crate::event::Event;
use crate::game::Blocks;
use crate::goal::Goal;

/// The last seconds of a timed run are counted out loud.
const COUNTED_TICKS: u32 = 5 * TICK_RATE;

/// The sky takes a second and a half to change.
const SKY_STEP: f32 = 1.0 / 180.0;

#[derive(Clone, Default)]
pub struct View {
    well: WellView,
    coach: Coach,
    training: TrainingView,
    frame: Frame,
    /// How far the sky has moved on from that of the first level. It follows the level slowly.
    sky_shift: f32,
    /// The score on screen, which rolls up to the real one.
    shown_score: f64,
    /// Points or lines at each second.
    pace: Sampler,
}

impl View {
    pub(crate) fn react(&mut self, game: &Blocks, event: &Event, effects: &mut Effects) {
        let skin = skin(game.well.rules(), Look::default());
        if let Event::Well(WellEvent::Scored(clear, _)) = event
            && game.well.rules().is_modern()
        {
            self.frame.react(*clear, effects.now());
        }
        if game.trainer.is_none() {
            self.coach.react(game, event, effects.now());
        }
        match event {
            Event::Well(event) => self.well.react(&game.well, event, &skin, effects),
            Event::Finished => {
                effects.play(FANFARE);
                effects.rumble(0, 0.7, 300);
                for color in skin.pieces {
                    let area = area(game.well.rules());
                    let drift = vec2(0.0, -420.0);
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
                self.frame = Frame::default();
                effects.play(REWIND);
            }
            Event::HintSwitched => effects.play(CHIME),
            Event::Judged(is_made) => {
                self.training.judged_at = effects.now();
                effects.play(if *is_made { MADE } else { MISSED });
            }
            Event::Dealt => {
                self.well.reset();
                self.frame = Frame::default();
            }
        }
    }

    pub(crate) fn animate(&mut self, game: &Blocks, effects: &mut Effects) {
        self.well.animate(&game.well, 0, effects);
        self.coach.think();
        if let Some(trainer) = &game.trainer {
            self.training.think(trainer, &game.well);
        }
        self.frame.animate();
        // Where the level stays the same, the sky moves with the lines.
        let goal = (game.well.level - 1).max(game.well.stats.lines / 10) as f32;
        self.sky_shift = if game.tick == 0 {
            goal
        } else {
            goal.clamp(self.sky_shift - SKY_STEP, self.sky_shift + SKY_STEP)
        };
        self.shown_score += (game.well.stats.score as f64 - self.shown_score) * 0.15;

        self.pace.sample(game.tick, figures::progress(game));
        if let Goal::Time(total) = game.goal {
            let left = total.saturating_sub(game.tick);
            if (1..=COUNTED_TICKS).contains(&left) && left.is_multiple_of(TICK_RATE) {
                effects.play(COUNT);
            }
        }
    }

    pub(crate) fn draw(&self, game: &Blocks, canvas: &mut Canvas, scene: &Scene) {
        let sky = Sky::at(1.0 + self.sky_shift);
        let mut skin = skin(game.well.rules(), scene.look);
        if !scene.look.light {
            skin.palette.background = skin.palette.background.mix(sky.sun[0], 0.07);
            skin.frame = sky.neon;
        }
        skin.grid = skin.palette.background.mix(skin.frame, 0.22);
        self.frame.tint(&mut skin);
        canvas.clear(skin.palette.background);
        let mut layout = Layout::new(game.well.rules(), canvas.aspect(), scene.touch);
        if scene.is_handheld() {
            layout.spread_buttons(canvas.aspect());
        }
        let bounds = canvas.fit(layout.size);
        canvas.moved(layout.origin, 1.0, |canvas| {
            canvas.mark_field();
            canvas.mark_countdown(layout.field);
            backdrop::draw(
                canvas,
                bounds.shift(-layout.origin),
                &layout,
                sky,
                &skin,
                scene,
            );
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
                self.frame.draw(canvas, layout.field, &skin, scene.time);
                self.coach.draw(game, &layout, canvas, &skin, scene);
                if let Some(trainer) = &game.trainer {
                    self.training
                        .draw(trainer, &game.well, &layout, canvas, &skin, scene);
                }
            });
            if !self.coach.has_tip(scene.time) {
                self.well.draw_callouts(
                    canvas,
                    layout.notes,
                    scene,
                    &skin,
                    game.goal.counts_points(),
                );
            }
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
        figures::summary(game, &self.pace)
    }
}
