//! What becomes of a brick that is hit.

use afterglow_core::{TICK_RATE, ticks};
use serde::Serialize;

use super::FULL_METER;
use crate::ball::RADIUS;
use crate::brick::{Brick, Kind, Loot};
use crate::capsule::{Capsule, Falling};
use crate::fixed::Point;
use crate::{Breakout, Event};

pub const TOP_MULTIPLIER: u32 = 10;
/// Of a hundred bricks of our own levels, this many drop a capsule.
const DROP_CHANCE: u32 = 11;
const METER_A_BRICK: u32 = FULL_METER / 10;
/// From one explosion of a chain to the next.
const FUSE: u32 = ticks(125);
const HEALING: u32 = 4 * TICK_RATE;
const FULL_HEALTH: u8 = 3;

/// A cell, and the tick at which something happens to it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Timer {
    pub cell: u8,
    due: u32,
}

impl Breakout {
    pub(super) fn hit_brick(&mut self, index: usize, at: Point, events: &mut Vec<Event>) {
        let Some(mut brick) = self.wall.get(index) else {
            return;
        };
        if !brick.is_breakable() {
            return events.push(Event::Clanged(index, at));
        } else if brick.hits == 1 || self.help.has_weakened(index) {
            return self.break_brick(index, events);
        }
        brick.hits -= 1;
        match brick.kind {
            Kind::Hidden => brick.kind = Kind::Standard,
            Kind::Healing => {
                self.healing
                    .retain(|timer| usize::from(timer.cell) != index);
                self.healing.push(Timer {
                    cell: index as u8,
                    due: self.tick + HEALING,
                });
            }
            _ => {}
        }
        self.wall.set(index, Some(brick));
        events.push(Event::Cracked(index));
    }

    pub(super) fn break_brick(&mut self, index: usize, events: &mut Vec<Event>) {
        let Some(brick) = self.wall.set(index, None) else {
            return;
        };
        let points = brick.points * self.multiplier;
        events.push(Event::Broke(index, brick, points));
        self.earn(points, events);
        self.broken += 1;
        self.help.relax();
        if self.rules.extras {
            self.multiplier = (self.multiplier + 1).min(TOP_MULTIPLIER);
            self.meter = (self.meter + METER_A_BRICK).min(FULL_METER);
        }
        self.drop_loot(index, brick.loot);
        match brick.kind {
            Kind::Explosive => self.explode(index, events),
            Kind::Growing => self.grow_round(index, events),
            _ => {}
        }
    }

    fn drop_loot(&mut self, index: usize, loot: Loot) {
        let capsule = match loot {
            Loot::Always(capsule) => capsule,
            Loot::Maybe if self.random.below(100) >= DROP_CHANCE => return,
            Loot::Maybe | Loot::Any => Capsule::any(&mut self.random, self.rules.traps),
            Loot::Nothing => return,
        };
        self.capsules.push(Falling {
            capsule,
            at: self.wall.area(index).centre(),
        });
    }

    fn explode(&mut self, index: usize, events: &mut Vec<Event>) {
        for neighbour in self.wall.neighbours(index).into_iter().flatten() {
            match self.wall.get(neighbour) {
                Some(Brick {
                    kind: Kind::Explosive,
                    ..
                }) if self.is_lit(neighbour) => {}
                Some(Brick {
                    kind: Kind::Explosive,
                    ..
                }) => self.fuses.push(Timer {
                    cell: neighbour as u8,
                    due: self.tick + FUSE,
                }),
                Some(brick) if brick.is_breakable() => self.break_brick(neighbour, events),
                _ => {}
            }
        }
    }

    pub(crate) fn is_lit(&self, index: usize) -> bool {
        self.fuses
            .iter()
            .any(|fuse| usize::from(fuse.cell) == index)
    }

    fn grow_round(&mut self, index: usize, events: &mut Vec<Event>) {
        for neighbour in self.wall.neighbours(index).into_iter().flatten() {
            let area = self.wall.area(neighbour);
            // The ball that broke it is up to a tick's flight from where the list has it.
            let holds_a_ball = self
                .balls
                .iter()
                .any(|ball| (ball.at - area.nearest(ball.at)).length() < RADIUS * 5 / 2);
            if self.wall.get(neighbour).is_none() && !holds_a_ball {
                self.wall
                    .set(neighbour, Some(Brick::new(Kind::Standard, 1)));
                events.push(Event::Mended(neighbour));
            }
        }
    }

    /// Sets off the explosives, and heals the bricks, whose time has come.
    pub(super) fn tend_bricks(&mut self, events: &mut Vec<Event>) {
        while let Some(index) = take_due(&mut self.fuses, self.tick) {
            if self
                .wall
                .get(index)
                .is_some_and(|brick| brick.kind == Kind::Explosive)
            {
                self.break_brick(index, events);
            }
        }
        while let Some(index) = take_due(&mut self.healing, self.tick) {
            let Some(mut brick) = self
                .wall
                .get(index)
                .filter(|brick| brick.kind == Kind::Healing)
            else {
                continue;
            };
            brick.hits += 1;
            brick.toughness = brick.toughness.max(brick.hits);
            self.wall.set(index, Some(brick));
            self.healing
                .extend((brick.hits < FULL_HEALTH).then_some(Timer {
                    cell: index as u8,
                    due: self.tick + HEALING,
                }));
            events.push(Event::Mended(index));
        }
    }
}

/// Each list is in the order that its timers run out.
fn take_due(timers: &mut Vec<Timer>, tick: u32) -> Option<usize> {
    timers.first().filter(|timer| timer.due <= tick)?;
    Some(timers.remove(0).cell.into())
}
