//! Sparks and shards. A particle's place is a function of its age, so nothing is stepped.

use std::f32::consts::TAU;

use crate::{Canvas, Color, Random, Rect, Vec2, vec2};

/// A handful of particles thrown from one place. End with `..Burst::SPARKS` or `..Burst::SHARDS`.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "emitter")]
pub struct Burst {
    /// Where they start.
    pub area: Rect,
    /// Their colour.
    pub color: Color,
    /// How many, on the highest preset.
    pub count: u32,
    /// The greatest speed, in any direction, in units a second.
    pub speed: f32,
    /// A velocity that all of them share.
    pub drift: Vec2,
    /// Downward acceleration.
    pub gravity: f32,
    /// The greatest width.
    pub size: f32,
    /// The longest life, in seconds.
    pub life: f32,
    /// Tumbling solid pieces rather than streaks of light.
    pub solid: bool,
}

impl Burst {
    /// Quick streaks of light.
    pub const SPARKS: Self = Self {
        area: Rect::new(0.0, 0.0, 0.0, 0.0),
        color: Color::WHITE,
        count: 8,
        speed: 260.0,
        drift: Vec2::ZERO,
        gravity: 200.0,
        size: 3.0,
        life: 0.45,
        solid: false,
    };

    /// Pieces that rise, fall and fade.
    pub const SHARDS: Self = Self {
        speed: 170.0,
        drift: vec2(0.0, -170.0),
        gravity: 900.0,
        size: 9.0,
        life: 0.9,
        solid: true,
        ..Self::SPARKS
    };
}

#[derive(Clone, Copy)]
struct Particle {
    zone: usize,
    born: f32,
    life: f32,
    start: Vec2,
    velocity: Vec2,
    gravity: f32,
    size: f32,
    /// Radians a second, for solid ones.
    spin: Option<f32>,
    color: Color,
}

const MOST_PARTICLES: usize = 900;

#[derive(Clone)]
pub(crate) struct Particles {
    alive: Vec<Particle>,
    /// The share of each burst that the preset keeps.
    pub share: f32,
    /// The fraction of a particle that earlier bursts left over.
    owed: f32,
}

impl Particles {
    pub fn new() -> Self {
        Self {
            alive: Vec::with_capacity(MOST_PARTICLES),
            share: 1.0,
            owed: 0.0,
        }
    }

    pub fn throw(&mut self, zone: usize, burst: &Burst, now: f32, random: &mut Random) {
        self.owed += burst.count as f32 * self.share;
        let count = (self.owed as usize).min(MOST_PARTICLES - self.alive.len());
        self.owed = self.owed.fract();
        for _ in 0..count {
            let heading = Vec2::from_angle(random.between(0.0, TAU));
            self.alive.push(Particle {
                zone,
                born: now,
                life: burst.life * random.between(0.55, 1.0),
                start: burst
                    .area
                    .at(random.between(0.0, 1.0), random.between(0.0, 1.0)),
                velocity: burst.drift + heading * burst.speed * random.between(0.25, 1.0),
                gravity: burst.gravity,
                size: burst.size * random.between(0.5, 1.0),
                spin: if burst.solid {
                    Some(random.between(-9.0, 9.0))
                } else {
                    None
                },
                color: burst.color,
            });
        }
    }

    pub fn expire(&mut self, now: f32) {
        self.alive
            .retain(|particle| now - particle.born < particle.life);
    }

    pub fn draw(&self, canvas: &mut Canvas, zone: usize, now: f32) {
        for particle in self.alive.iter().filter(|particle| particle.zone == zone) {
            let age = (now - particle.born).max(0.0);
            let left = (1.0 - age / particle.life).max(0.0);
            let fall = vec2(0.0, particle.gravity * age);
            let at = particle.start + (particle.velocity + fall / 2.0) * age;
            let color = particle.color.alpha((left * 1.8).min(1.0));
            if let Some(spin) = particle.spin {
                let size = Vec2::splat(particle.size * (0.5 + 0.5 * left));
                canvas
                    .rect(Rect::around(at, size), color)
                    .round(1.5)
                    .turn(spin * age)
                    .bright(1.0 + 0.6 * left);
            } else {
                let tail = at - (particle.velocity + fall) * 0.035 * left;
                canvas
                    .line(tail, at, particle.size, color)
                    .bright(1.0 + left);
            }
        }
    }
}
