//! What becomes of a brick that is hit.

use crate::ball::RADIUS;
use crate::brick::{Brick, Kind, Loot};
use crate::capsule::Falling;
use crate::event::Event;
use crate::fixed::Point;
use crate::game::{Breakout, FULL_METER};
use crate::gauntlet::Upgrade;
use crate::rules::BRICKS_AS_IN_LBREAKOUT;

/// Of a hundred bricks of our own levels, this many drop a capsule.
const DROP_CHANCE: u32 = 11;
const PROSPECTOR_CHANCE: u32 = 9;
const METER_PER_BRICK: u32 = FULL_METER / 10;
const FULL_HEALTH: u8 = 3;

impl Breakout {
    pub(super) fn hit_brick(
        &mut self,
        index: usize,
        damage: u8,
        at: Point,
        events: &mut Vec<Event>,
    ) {
        let Some(mut brick) = self.wall.get(index) else {
            return;
        };
        if !brick.is_breakable() {
            events.push(Event::Clanged(index, at));
            return;
        }
        if brick.hits <= damage || self.assist.has_weakened(index) {
            self.break_brick(index, events);
            return;
        }
        brick.hits -= damage;
        match brick.kind {
            Kind::Hidden => brick.kind = Kind::Standard,
            Kind::Healing => self.timers.start_healing(index, self.tick),
            _ => {}
        }
        self.wall.set(index, Some(brick));
        events.push(Event::Cracked(index));
    }

    pub(super) fn break_brick(&mut self, index: usize, events: &mut Vec<Event>) {
        let Some(brick) = self.wall.set(index, None) else {
            return;
        };
        let points = self.with_greed(brick.points * self.scoring.multiplier);
        events.push(Event::Broke(index, brick, points));
        self.scoring.earn(points, events);
        self.broken += 1;
        self.assist.reset();
        if self.rules.extras {
            self.scoring.raise_multiplier();
            self.refill_pull();
        }
        self.drop_loot(self.wall.area(index).centre(), brick.loot);
        self.after_break(index, events);
        match brick.kind {
            Kind::Explosive => self.explode(index, events),
            Kind::Growing => self.grow_round(index, events),
            _ => {}
        }
    }

    pub(super) fn refill_pull(&mut self) {
        self.pull_meter = (self.pull_meter + METER_PER_BRICK).min(FULL_METER);
    }

    pub(super) fn drop_loot(&mut self, at: Point, loot: Loot) {
        let chance = DROP_CHANCE + PROSPECTOR_CHANCE * u32::from(self.rank(Upgrade::Prospector));
        let capsule = match loot {
            Loot::Always(capsule) => capsule,
            Loot::Maybe if self.random.below(100) >= chance => return,
            Loot::Maybe | Loot::Any => self.any_capsule(),
            Loot::Nothing => return,
        };
        self.capsules.push(Falling { capsule, at });
    }

    pub(super) fn explode(&mut self, index: usize, events: &mut Vec<Event>) {
        for neighbour in self.wall.neighbours(index).into_iter().flatten() {
            let Some(brick) = self.wall.get(neighbour) else {
                continue;
            };
            if brick.kind == Kind::Explosive {
                self.timers.light_fuse(neighbour, self.tick);
            } else if brick.is_breakable() {
                self.break_brick(neighbour, events);
            }
        }
    }

    fn grow_round(&mut self, index: usize, events: &mut Vec<Event>) {
        for neighbour in self.wall.neighbours(index).into_iter().flatten() {
            self.grow_brick(neighbour, events);
        }
    }

    /// Puts a plain brick in a cell, if that is free.
    pub(super) fn grow_brick(&mut self, index: usize, events: &mut Vec<Event>) {
        let area = self.wall.area(index);
        // A ball that is in flight is up to a tick from where the list has it.
        let holds_a_ball = self
            .balls
            .iter()
            .any(|ball| (ball.at - area.nearest(ball.at)).length() < RADIUS * 5 / 2);
        if self.wall.get(index).is_none() && !holds_a_ball {
            self.wall.set(index, Some(Brick::new(Kind::Standard, 1)));
            events.push(Event::Mended(index));
        }
    }

    pub(super) fn set_off_explosives(&mut self, events: &mut Vec<Event>) {
        while let Some(index) = self.timers.take_due_fuse(self.tick) {
            if self
                .wall
                .get(index)
                .is_some_and(|brick| brick.kind == Kind::Explosive)
            {
                self.break_brick(index, events);
            }
        }
    }

    pub(super) fn start_healing_weak_bricks(&mut self) {
        if self.levels.rules_version() < BRICKS_AS_IN_LBREAKOUT {
            return;
        }
        for (index, brick) in self.wall.bricks() {
            if brick.kind == Kind::Healing && brick.hits < FULL_HEALTH {
                self.timers.start_healing(index, self.tick);
            }
        }
    }

    pub(super) fn heal_bricks(&mut self, events: &mut Vec<Event>) {
        while let Some(index) = self.timers.take_due_healing(self.tick) {
            let standing = self.wall.get(index);
            let Some(mut brick) = standing.filter(|brick| brick.kind == Kind::Healing) else {
                continue;
            };
            brick.hits += 1;
            brick.toughness = brick.toughness.max(brick.hits);
            self.wall.set(index, Some(brick));
            if brick.hits < FULL_HEALTH {
                self.timers.start_healing(index, self.tick);
            }
            events.push(Event::Mended(index));
        }
    }
}
