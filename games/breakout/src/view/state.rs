//! What only the picture remembers from tick to tick.

use afterglow_core::{Color, Effects, Sampler, Vec2, vec2};

use super::marks::Marks;
use super::units::{place, units};
use crate::ball::MAX_BALLS;
use crate::game::Breakout;
use crate::wall::MAX_CELLS;

/// The ticks that a ball's trail reaches back.
pub(super) const TRAIL: usize = 19;
/// A ball that moves further in a tick has been put somewhere else, and leaves no trail.
const LONGEST_FLIGHT: f32 = 40.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub(super) bricks: usize,
    pub(super) capsules: usize,
    pub(super) levels: usize,
    pub(super) streak: usize,
}

#[derive(Clone)]
pub struct View {
    /// Where each ball was in the latest ticks, newest first.
    pub(super) trails: [[Vec2; TRAIL]; MAX_BALLS],
    /// A bit for each ball that was in play a tick ago, and the number of paddles then.
    known_balls: u64,
    pub(super) known_paddles: usize,
    /// Each paddle's x in the latest tick, and the one before.
    pub(super) paddles: [[f32; 2]; 2],
    pub(super) marks: Marks,
    /// When each cell was last hit, and each paddle.
    pub(super) hit_at: [f32; MAX_CELLS],
    pub(super) returned_at: [f32; 2],
    pub(super) broke_at: f32,
    pub(super) boss_hit_at: f32,
    pub(super) level_at: f32,
    pub(super) cleared_at: f32,
    /// Bricks since a paddle last touched a ball. Each sounds a note higher.
    pub(super) streak: usize,
    /// Bricks broken in this tick, and the explosives among them.
    pub(super) broken_now: u32,
    pub(super) exploded_now: u32,
    pub(super) totals: Totals,
    /// The score on screen, which rolls up to the real one.
    pub(super) shown_score: f64,
    /// The score at each second.
    pub(super) pace: Sampler,
}

impl Default for View {
    fn default() -> Self {
        Self {
            trails: [[Vec2::ZERO; _]; _],
            known_balls: 0,
            known_paddles: 0,
            paddles: [[0.0; 2]; 2],
            marks: Marks::default(),
            hit_at: [-1.0; _],
            returned_at: [-1.0; 2],
            broke_at: -1.0,
            boss_hit_at: -1.0,
            level_at: -0.7,
            cleared_at: 0.0,
            streak: 0,
            broken_now: 0,
            exploded_now: 0,
            totals: Totals::default(),
            shown_score: 0.0,
            pace: Sampler::default(),
        }
    }
}

impl View {
    pub(crate) fn animate(&mut self, game: &Breakout, effects: &mut Effects) {
        for (seat, (paddle, seen)) in game.paddles.iter().zip(&mut self.paddles).enumerate() {
            let now = units(paddle.at.x);
            let before = if seat < self.known_paddles {
                seen[0]
            } else {
                now
            };
            *seen = [now, before];
        }
        for ball in &game.balls {
            let trail = &mut self.trails[usize::from(ball.id)];
            let at = place(ball.at);
            trail.rotate_right(1);
            let is_new = self.known_balls >> ball.id & 1 == 0;
            if let Some(rest) = ball.rest {
                let [now, before] = self.paddles[usize::from(rest.seat)];
                trail.fill(at + vec2(before - now, 0.0));
            } else if is_new || trail[1].distance(at) > LONGEST_FLIGHT {
                trail.fill(at);
            }
            trail[0] = at;
        }
        self.known_balls = game.balls.iter().fold(0, |bits, ball| bits | 1 << ball.id);
        self.known_paddles = game.paddles.len();
        // One explosive is a glimmer, and a whole rank of them lights up the sky.
        if self.exploded_now > 0 {
            effects.flash(
                Color::hex(0xffb070),
                (0.07 * self.exploded_now as f32).min(0.5),
            );
        }
        self.broken_now = 0;
        self.exploded_now = 0;
        self.shown_score += (game.scoring.score as f64 - self.shown_score) * 0.12;
        self.pace.sample(game.tick, game.scoring.score as f32);
    }
}
