//! Nobody is ever stuck on a level. The longer nothing breaks, the more is done about it:
//! balls bend toward a brick, it weakens, capsules fall for free, and at last bricks are struck down.

use afterglow_core::TICK_RATE;
use serde::Serialize;

use crate::ball::RADIUS;
use crate::brick::Brick;
use crate::capsule::{Capsule, Falling, Power};
use crate::fixed::{ONE, Point};
use crate::wall::MOST_CELLS;
use crate::{Breakout, Event};

const SECOND: u32 = TICK_RATE;
/// With no more bricks than this in reach, a level is late.
const LATE: usize = 8;
/// The most that a heading is bent in a tick, and the ticks in which that builds up.
const BEND: (i64, u32) = (ONE / 30, 4 * SECOND);
const LAST_RESORT: u32 = 60 * SECOND;
const GIFTS: [Capsule; 5] = [
    Capsule::Power(Power::Wide),
    Capsule::Power(Power::Slow),
    Capsule::Power(Power::Laser),
    Capsule::Multiball,
    Capsule::Power(Power::Pierce),
];

/// How the bricks that are left can be got at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
enum Reach {
    #[default]
    Open,
    ByPiercing,
    Sealed,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Help {
    /// Ticks of flight since a brick broke.
    dry: u32,
    reach: Reach,
    /// The number of bricks that can be got at.
    in_reach: u32,
    /// The brick that balls bend toward.
    pub target: Option<u8>,
    /// Bricks removed by the last resort, in the whole run.
    pub struck: u32,
}

impl Help {
    pub(super) fn relax(&mut self) {
        *self = Self {
            struck: self.struck,
            ..Self::default()
        };
    }

    fn is_late(&self) -> bool {
        self.in_reach as usize <= LATE
    }

    /// Whether a brick has been the target for so long that one hit will do.
    pub(super) fn has_weakened(&self, index: usize) -> bool {
        self.target == Some(index as u8) && self.bending() >= 2 * SECOND
    }

    /// Ticks for which balls have been bent.
    pub fn bending(&self) -> u32 {
        let grace = match self.in_reach as usize {
            ..=3 => 2,
            4..=LATE => 4,
            _ => 10,
        };
        self.dry.saturating_sub(grace * SECOND)
    }
}

impl Breakout {
    pub(super) fn lend_a_hand(&mut self, events: &mut Vec<Event>) {
        if self.balls.iter().all(|ball| ball.rest.is_some()) {
            return;
        }
        self.help.dry += 1;
        let dry = self.help.dry;
        if dry >= SECOND && dry.is_multiple_of(SECOND / 4) {
            self.survey();
        }
        self.bend_balls();
        if !self.rules.extras {
            return;
        }
        let every = |first: u32, period: u32| dry >= first && (dry - first).is_multiple_of(period);
        let gift = match self.help.reach {
            Reach::Open => every(
                if self.help.is_late() { 18 } else { 24 } * SECOND,
                12 * SECOND,
            )
            .then(|| GIFTS[self.random.below(GIFTS.len() as u32) as usize]),
            Reach::ByPiercing => {
                every(3 * SECOND, 9 * SECOND).then_some(Capsule::Power(Power::Pierce))
            }
            Reach::Sealed => None,
        };
        self.capsules.extend(gift.map(|capsule| Falling {
            capsule,
            at: self.paddles[0].at - Point::units(0, 170),
        }));

        let (first, period) = match self.help.reach {
            Reach::Sealed => (2 * SECOND, SECOND / 6),
            _ => (
                LAST_RESORT,
                if dry < LAST_RESORT + 6 * SECOND {
                    2 * SECOND
                } else {
                    SECOND / 3
                },
            ),
        };
        let lowest = every(first, period)
            .then(|| self.wall.bricks().rfind(|(_, brick)| brick.is_breakable()));
        if let Some((index, brick)) = lowest.flatten() {
            self.wall.set(index, None);
            (self.help.struck, self.help.target) = (self.help.struck + 1, None);
            events.extend([Event::Struck(index), Event::Broke(index, brick, 0)]);
        }
    }

    /// Works out what can be reached, and picks such a brick: the same as before, or else the nearest.
    fn survey(&mut self) {
        let open = self.wall.flood(Brick::is_breakable);
        let pierced = self.wall.flood(Brick::is_pierceable);
        let within = |wet: [bool; MOST_CELLS]| {
            self.wall
                .bricks()
                .filter(move |(index, brick)| brick.is_breakable() && wet[*index])
        };
        let (reach, wet) = match [open, pierced].map(|wet| within(wet).next().is_some()) {
            [true, _] => (Reach::Open, open),
            [_, true] => (Reach::ByPiercing, pierced),
            _ => (Reach::Sealed, pierced),
        };
        let from = self.balls[0].at;
        let cost = |index: &usize| {
            let to = self.wall.area(*index).centre();
            (self.help.target != Some(*index as u8), (to - from).length())
        };
        let target = within(wet).map(|(index, _)| index).min_by_key(cost);
        let in_reach = within(wet).count() as u32;
        self.help = Help {
            reach,
            in_reach,
            target: target.map(|index| index as u8),
            ..self.help
        };
    }

    fn bend_balls(&mut self) {
        let strength = BEND.0 * i64::from(self.help.bending().min(BEND.1)) / i64::from(BEND.1);
        let Some(target) = self.help.target.filter(|_| strength > 0) else {
            return;
        };
        let goal = self.wall.area(target.into()).centre();
        for index in 0..self.balls.len().min(3) {
            let ball = self.balls[index];
            let toward = (goal - ball.at).normalised();
            // Only a ball that is going that way already, so that one on its way down stays predictable.
            if ball.rest.is_none()
                && ball.heading.dot(toward) > ONE / 5
                && self.has_line(ball.at, goal)
            {
                self.balls[index].steer(ball.heading + toward.scaled(strength));
            }
        }
    }

    /// Whether no wall that would stop a ball stands between two points.
    fn has_line(&self, from: Point, to: Point) -> bool {
        let (steps, piercing) = (
            (to - from).length() / (2 * RADIUS),
            self.powers.has(Power::Pierce),
        );
        let passes = |brick: Brick| brick.is_breakable() || piercing && brick.is_pierceable();
        let mut points = (1..steps).map(|step| from + (to - from).scaled(ONE * step / steps));
        points.all(|point| {
            self.wall
                .contact(point, RADIUS / 2)
                .is_none_or(|contact| passes(contact.brick))
        })
    }
}
