//! The five bosses: where each is, and what it fires. `play/bosses.rs` has the fight.

use afterglow_core::{TICK_RATE, ticks};
use serde::Serialize;

use crate::fixed::{ONE, Point};
use crate::sector::Sector;

pub const SHOT_RADIUS: i64 = 8 * ONE;
/// It glows for this long before it fires.
pub const WIND_UP: u32 = ticks(600);
const GUARD_RADIUS: i64 = 18 * ONE;
const GUARD_ORBIT: i64 = 88 * ONE;
/// Phantom goes from one haunt to the next in this time, and is away for the first part of it.
pub const HAUNT_TICKS: u32 = 6 * TICK_RATE;
pub const AWAY_TICKS: u32 = TICK_RATE;
const HAUNTS: [i64; 5] = [400, 160, 560, 270, 650];
/// The Forge's curtain has a place for this many shots across the field, and a gap of some.
const CURTAIN_SLOTS: i64 = 9;
const CURTAIN_GAP: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BossKind {
    /// It sways, and fires at the paddle.
    Sunspot,
    /// It sows bricks under itself, and fires a fan.
    Thorn,
    /// It heals while it is left alone, and rains shots straight down.
    Medusa,
    /// It vanishes and comes back elsewhere, and fires where the ball will land.
    Phantom,
    /// Guards circle it, and it fires a curtain with one gap.
    Forge,
}

pub struct Stats {
    pub health: u32,
    pub radius: i64,
    /// The ticks between attacks. Under half health it takes two thirds of that.
    reload: u32,
    /// In units a second.
    shot_speed: i64,
    /// The ticks for which a shot holds a paddle still.
    pub stun: u32,
}

impl BossKind {
    pub fn of(sector: Sector) -> Self {
        match sector {
            Sector::Strip => Self::Sunspot,
            Sector::Garden => Self::Thorn,
            Sector::Glacier => Self::Medusa,
            Sector::Void => Self::Phantom,
            Sector::Foundry => Self::Forge,
        }
    }

    pub fn stats(self) -> Stats {
        // Its health, radius, reload in milliseconds, shot speed, and stun in milliseconds.
        let (health, radius, reload, shot_speed, stun) = match self {
            Self::Sunspot => (24, 56, 4200, 240, 500),
            Self::Thorn => (70, 50, 3600, 260, 700),
            Self::Medusa => (160, 50, 800, 280, 1000),
            Self::Phantom => (220, 48, 1500, 360, 1200),
            Self::Forge => (440, 54, 2200, 300, 1400),
        };
        Stats {
            health,
            radius: radius * ONE,
            reload: ticks(reload),
            shot_speed,
            stun: ticks(stun),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shot {
    pub at: Point,
    /// How far it flies in a tick.
    pub velocity: Point,
}

/// Something round that balls rebound from.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: Point,
    pub radius: i64,
}

impl Disc {
    pub fn touches(&self, at: Point, radius: i64) -> bool {
        let offset = at - self.centre;
        offset.x.pow(2) + offset.y.pow(2) < (self.radius + radius).pow(2)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Boss {
    pub kind: BossKind,
    pub health: u32,
    pub age: u32,
    /// Ticks until its next attack.
    pub reload: u32,
    pub ticks_since_hit: u32,
}

/// A sine wave from `-ONE` to `ONE`.
fn wave(tick: u32, period: u32) -> i64 {
    let degrees = i64::from(tick % period) * 360 * ONE / i64::from(period);
    // A heading takes only the angles within a quarter turn.
    let folded = 90 * ONE - ((degrees + 90 * ONE) % (360 * ONE) - 180 * ONE).abs();
    Point::heading(folded).x
}

impl Boss {
    pub fn new(kind: BossKind) -> Self {
        Self {
            kind,
            health: kind.stats().health,
            age: 0,
            reload: kind.stats().reload,
            ticks_since_hit: 0,
        }
    }

    pub fn is_enraged(&self) -> bool {
        2 * self.health <= self.kind.stats().health
    }

    /// Whether it can be hit, and can fire.
    pub fn is_present(&self) -> bool {
        let is_away = self.kind == BossKind::Phantom
            && self.age >= HAUNT_TICKS
            && self.age % HAUNT_TICKS < AWAY_TICKS;
        self.health > 0 && !is_away
    }

    /// Where it is at some age. A ball always has room between it and the field's edges.
    pub fn body_at(&self, age: u32) -> Disc {
        let swing = |reach: i64, seconds: u32| reach * wave(age, seconds * TICK_RATE);
        let haunt = HAUNTS[(age / HAUNT_TICKS) as usize % HAUNTS.len()];
        let (x, y) = match self.kind {
            BossKind::Sunspot => (400 * ONE + swing(230, 14), 150 * ONE + swing(14, 4)),
            BossKind::Thorn => (400 * ONE + swing(290, 12), 140 * ONE + swing(30, 5)),
            BossKind::Medusa => (400 * ONE + swing(290, 10), 145 * ONE + swing(45, 5)),
            BossKind::Phantom => (haunt * ONE + swing(50, 3), 150 * ONE + swing(30, 4)),
            BossKind::Forge => (400 * ONE + swing(220, 16), 148 * ONE),
        };
        Disc {
            centre: Point { x, y },
            radius: self.kind.stats().radius,
        }
    }

    pub fn body(&self) -> Disc {
        self.body_at(self.age)
    }

    /// What circles it, and takes no damage.
    pub fn guards(&self) -> impl Iterator<Item = Disc> + use<> {
        const PERIOD: u32 = 6 * TICK_RATE;
        let count = if self.kind == BossKind::Forge { 3 } else { 0 };
        let boss = *self;
        (0..count).map(move |index| {
            let tick = boss.age + index * PERIOD / count;
            let direction = Point {
                x: wave(tick, PERIOD),
                y: wave(tick + PERIOD / 4, PERIOD),
            };
            Disc {
                centre: boss.body().centre + direction.scaled(GUARD_ORBIT),
                radius: GUARD_RADIUS,
            }
        })
    }

    /// Fires at a place on the paddles' line, and starts to reload. `luck` is any number.
    pub fn attack(&mut self, target: Point, field: Point, luck: u32, shots: &mut Vec<Shot>) {
        let stats = self.kind.stats();
        self.reload = if self.is_enraged() {
            stats.reload * 2 / 3
        } else {
            stats.reload
        };
        let from = self.body().centre;
        let mut fire_at = |x: i64| {
            // All the shots of one attack land together.
            let flight = (target.y - from.y) * i64::from(TICK_RATE) / (stats.shot_speed * ONE);
            let velocity = Point {
                x: (x - from.x) / flight,
                y: (target.y - from.y) / flight,
            };
            shots.push(Shot { at: from, velocity });
        };
        match self.kind {
            BossKind::Sunspot | BossKind::Phantom => fire_at(target.x),
            BossKind::Medusa => fire_at(from.x),
            BossKind::Thorn => {
                for side in -1..=1 {
                    fire_at(target.x + side * 260 * ONE);
                }
            }
            BossKind::Forge => {
                let gap = i64::from(luck) % (CURTAIN_SLOTS - CURTAIN_GAP + 1);
                for slot in (0..gap).chain(gap + CURTAIN_GAP..CURTAIN_SLOTS) {
                    fire_at(field.x * (2 * slot + 1) / (2 * CURTAIN_SLOTS));
                }
            }
        }
    }
}
