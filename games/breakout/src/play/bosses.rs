//! The fight with a boss.

use afterglow_core::TICK_RATE;

use crate::ball::{Ball, RADIUS};
use crate::brick::Loot;
use crate::event::Event;
use crate::fixed::{ONE, Point};
use crate::game::Breakout;
use crate::gauntlet::Upgrade;
use crate::gauntlet::boss::{Boss, BossKind, SHOT_RADIUS, Shot};

const POINTS_PER_HIT: u32 = 100;
/// A boss drops a capsule for each such part of its health.
const PARTS: u32 = 6;
const SOWING_TICKS: u32 = 2 * TICK_RATE;
const SOWN_ROW: usize = 8;
const HEALING_TICKS: u32 = 4 * TICK_RATE;

impl Breakout {
    pub(crate) fn boss(&self) -> Option<&Boss> {
        self.gauntlet.as_ref()?.boss.as_ref()
    }

    fn boss_mut(&mut self) -> Option<&mut Boss> {
        self.gauntlet.as_mut()?.boss.as_mut()
    }

    pub(crate) fn shots(&self) -> &[Shot] {
        self.gauntlet
            .as_ref()
            .map_or(&[], |gauntlet| &gauntlet.shots)
    }

    pub(crate) fn is_stunned(&self, seat: usize) -> bool {
        self.gauntlet
            .as_ref()
            .is_some_and(|gauntlet| gauntlet.stunned[seat] > 0)
    }

    pub(super) fn move_boss(&mut self, events: &mut Vec<Event>) {
        // It holds its fire until the serve.
        let is_served = self.balls.iter().any(|ball| ball.rest.is_none());
        let Some(boss) = self.boss_mut() else {
            return;
        };
        boss.age += 1;
        if is_served && boss.is_present() {
            boss.reload -= 1;
            boss.ticks_since_hit += 1;
            if boss.kind == BossKind::Medusa
                && boss.ticks_since_hit.is_multiple_of(HEALING_TICKS)
                && boss.health < boss.kind.stats().health
            {
                boss.health += 1;
                events.push(Event::BossHealed);
            }
            let boss = *boss;
            if boss.kind == BossKind::Thorn && boss.age.is_multiple_of(SOWING_TICKS) {
                let columns = self.wall.grid.columns;
                let column = boss.body().centre.x * columns as i64 / self.field().x;
                self.grow_brick(SOWN_ROW * columns + column as usize, events);
            }
            if boss.reload == 0 {
                self.attack(boss.kind, events);
            }
        }
        self.move_shots(events);
    }

    fn attack(&mut self, kind: BossKind, events: &mut Vec<Event>) {
        let field = self.field();
        let luck = self.random.below(1 << 16);
        let mut target = self.paddles[luck as usize % self.paddles.len()].at;
        let falling = self.balls.iter().find(|ball| ball.heading.y > 0);
        if kind == BossKind::Phantom
            && let Some(ball) = falling
        {
            target.x = ball.landing_x(target.y, field);
        }
        if let Some(gauntlet) = &mut self.gauntlet
            && let Some(boss) = &mut gauntlet.boss
        {
            boss.attack(target, field, luck, &mut gauntlet.shots);
            events.push(Event::BossFired);
        }
    }

    fn move_shots(&mut self, events: &mut Vec<Event>) {
        let deflects = self.has(Upgrade::Deflector);
        let mut stun = self.boss().map_or(0, |boss| boss.kind.stats().stun);
        if deflects {
            stun /= 2;
        }
        let field = self.field();
        let Some(gauntlet) = &mut self.gauntlet else {
            return;
        };
        gauntlet.stunned = gauntlet.stunned.map(|ticks| ticks.saturating_sub(1));
        gauntlet.shots.retain_mut(|shot| {
            shot.at = shot.at + shot.velocity;
            let struck = self.paddles.iter().position(|paddle| {
                (shot.at - paddle.area().nearest(shot.at)).length() < SHOT_RADIUS
            });
            let Some(seat) = struck else {
                return shot.at.y < field.y && (0..field.x).contains(&shot.at.x);
            };
            if deflects {
                self.bolts.push(shot.at);
            }
            // Otherwise one stun would lead to the next.
            if gauntlet.stunned[seat] == 0 {
                gauntlet.stunned[seat] = stun;
                events.push(Event::Stunned(seat));
            }
            false
        });
    }

    pub(super) fn meet_boss(&mut self, ball: &mut Ball, events: &mut Vec<Event>) {
        let Some(&boss) = self.boss().filter(|boss| boss.is_present()) else {
            return;
        };
        let parts = std::iter::once(boss.body()).chain(boss.guards());
        for (index, disc) in parts.enumerate() {
            if !disc.touches(ball.at, RADIUS) {
                continue;
            }
            // It may have moved onto the ball, so the ball is put outside it first.
            let outward = (ball.at - disc.centre).normalised();
            ball.at = disc.centre + outward.scaled(disc.radius + RADIUS);
            if !ball.rebound(outward.scaled(RADIUS)) {
                continue;
            }
            if index == 0 {
                ball.note_damage();
                self.hit_boss(self.ball_damage().into(), ball.at, events);
            } else {
                events.push(Event::Rebounded(ball.at));
            }
        }
    }

    /// Returns whether a bolt has ended on the boss or on a guard.
    pub(super) fn bolt_meets_boss(&mut self, at: Point, events: &mut Vec<Event>) -> bool {
        let Some(&boss) = self.boss().filter(|boss| boss.is_present()) else {
            return false;
        };
        if boss.body().touches(at, 3 * ONE) {
            self.hit_boss(1, at, events);
            return true;
        }
        boss.guards().any(|guard| guard.touches(at, 3 * ONE))
    }

    fn hit_boss(&mut self, damage: u32, at: Point, events: &mut Vec<Event>) {
        let extra = u32::from(self.rank(Upgrade::Slayer));
        let Some(boss) = self.boss_mut().filter(|boss| boss.health > 0) else {
            return;
        };
        let damage = (damage + extra).min(boss.health);
        let part = |boss: &Boss| (boss.health * PARTS).div_ceil(boss.kind.stats().health);
        let before = part(boss);
        boss.health -= damage;
        boss.ticks_since_hit = 0;
        if part(boss) < before {
            self.drop_loot(at, Loot::Any);
        }
        let points = self.with_greed(POINTS_PER_HIT * damage * self.scoring.multiplier);
        events.push(Event::BossHit(at, points));
        self.scoring.earn(points, events);
        self.scoring.raise_multiplier();
        self.refill_pull();
        // The ball speeds up as it does for a brick.
        self.broken += 1;
    }
}
