//! What the upgrades do. Outside a gauntlet every rank is 0, and none of this changes anything.

use afterglow_core::TICK_RATE;

use crate::ball::{Ball, RADIUS};
use crate::capsule::{Capsule, Power};
use crate::event::Event;
use crate::fixed::{ONE, Point};
use crate::game::Breakout;
use crate::gauntlet::Upgrade;

const TWIN_DEGREES: [i64; 2] = [-35, 25];
const FISSION_DEGREES: i64 = 30;
const BRAKING_HEIGHT: i64 = 200 * ONE;
const TURRET_TICKS: u32 = 3 * TICK_RATE;
const SWARM_BRICKS: u32 = 20;
/// In percent, for each rank.
const ARC_CHANCE: u32 = 22;
/// How far a capsule is drawn aside, and a heading is bent, in a tick.
const MAGNET_PULL: i64 = ONE;
const HOMING_PULL: i64 = ONE / 50;

impl Breakout {
    pub(crate) fn rank(&self, upgrade: Upgrade) -> u8 {
        self.gauntlet
            .as_ref()
            .map_or(0, |gauntlet| gauntlet.upgrades.rank(upgrade))
    }

    pub(crate) fn has(&self, upgrade: Upgrade) -> bool {
        self.rank(upgrade) > 0
    }

    /// A hundred, and so many more for each rank of some upgrades.
    fn percent(&self, changes: &[(Upgrade, i64)]) -> i64 {
        let change = |(upgrade, each): &(Upgrade, i64)| i64::from(self.rank(*upgrade)) * each;
        100 + changes.iter().map(change).sum::<i64>()
    }

    pub(crate) fn speed_percent(&self) -> i64 {
        self.percent(&[
            (Upgrade::Drag, -6),
            (Upgrade::Swarm, 5),
            (Upgrade::Greed, 5),
        ])
    }

    pub(crate) fn width_percent(&self) -> i64 {
        self.percent(&[(Upgrade::Wingspan, 15), (Upgrade::Anvil, -15)])
    }

    pub(super) fn speed_of(&self, ball: &Ball) -> i64 {
        let is_landing = ball.heading.y > 0 && ball.at.y > self.field().y - BRAKING_HEIGHT;
        if is_landing && self.has(Upgrade::Brakes) {
            return self.speed() * 7 / 10;
        }
        self.speed()
    }

    pub(super) fn ball_damage(&self) -> u8 {
        1 + self.rank(Upgrade::Hammer) + 2 * self.rank(Upgrade::Anvil)
    }

    pub(super) fn with_greed(&self, points: u32) -> u32 {
        points << self.rank(Upgrade::Greed)
    }

    pub(crate) fn grant(&mut self, power: Power) {
        let mut percent = 100;
        if !Capsule::Power(power).is_trap() {
            percent = self.percent(&[(Upgrade::Battery, 60)]) as u32;
        }
        self.powers
            .grant_for(power, power.duration() * percent / 100);
    }

    /// A capsule picked by chance.
    pub(super) fn any_capsule(&mut self) -> Capsule {
        match Capsule::any(&mut self.random, self.rules.traps) {
            capsule if capsule.is_trap() && self.has(Upgrade::Purifier) => {
                Capsule::Power(Power::Shield)
            }
            Capsule::Life if self.gauntlet.is_some() => Capsule::OneBall,
            capsule => capsule,
        }
    }

    pub(super) fn after_serve(&mut self, ball: Ball) {
        for degrees in TWIN_DEGREES
            .into_iter()
            .take(self.rank(Upgrade::Twin).into())
        {
            self.split(ball, degrees);
        }
    }

    pub(super) fn after_return(&mut self, ball: Ball, seat: usize) {
        let paddle = self.paddles[seat];
        let is_on_middle = (ball.at.x - paddle.at.x).abs() < paddle.width / 8;
        if self.has(Upgrade::Fission) && is_on_middle && self.balls.len() == 1 {
            self.split(ball, FISSION_DEGREES);
        }
        let drills = 2 * self.rank(Upgrade::Drill);
        if let Some(gauntlet) = &mut self.gauntlet {
            gauntlet.drills[usize::from(ball.id)] = drills;
        }
    }

    /// Returns whether a ball had a drill left, and has used it.
    pub(super) fn use_drill(&mut self, ball: &Ball) -> bool {
        let Some(gauntlet) = &mut self.gauntlet else {
            return false;
        };
        let left = &mut gauntlet.drills[usize::from(ball.id)];
        let has_one = *left > 0;
        *left = left.saturating_sub(1);
        has_one
    }

    pub(super) fn after_break(&mut self, index: usize, events: &mut Vec<Event>) {
        // Each of these may break more, so all are decided by this brick's own number.
        let number = self.broken;
        if self.has(Upgrade::Swarm) && number.is_multiple_of(SWARM_BRICKS) {
            self.split_every_ball();
        }
        let shrapnel = u32::from(self.rank(Upgrade::Shrapnel));
        if shrapnel > 0 && number.is_multiple_of(13 - 3 * shrapnel) {
            events.push(Event::Blasted(index));
            self.explode(index, events);
        }
        let chance = ARC_CHANCE * u32::from(self.rank(Upgrade::Arc));
        if chance > 0 && self.wall.remaining() > 0 && self.random.below(100) < chance {
            let nth = self.random.below(self.wall.remaining()) as usize;
            let struck = self
                .wall
                .bricks()
                .filter(|(_, brick)| brick.is_breakable())
                .nth(nth);
            if let Some((other, _)) = struck {
                events.push(Event::Arced(index, other));
                self.hit_brick(other, 2, self.wall.area(other).centre(), events);
            }
        }
    }

    /// What they do in every tick.
    pub(super) fn run_upgrades(&mut self, events: &mut Vec<Event>) {
        let is_served = self.balls.iter().any(|ball| ball.rest.is_none());
        let turrets = u32::from(self.rank(Upgrade::Turret));
        if turrets > 0 && is_served && self.tick.is_multiple_of(TURRET_TICKS / turrets) {
            for (seat, paddle) in self.paddles.iter().enumerate() {
                self.bolts.push(paddle.at);
                events.push(Event::Fired(seat));
            }
        }
        if self.has(Upgrade::Magnet) {
            self.draw_capsules_in();
        }
        if self.has(Upgrade::Homing) {
            self.home_in();
        }
        self.use_net(events);
    }

    fn draw_capsules_in(&mut self) {
        let field = self.field();
        for falling in &mut self.capsules {
            let gaps = self.paddles.iter().map(|paddle| paddle.at.x - falling.at.x);
            let gap = gaps.min_by_key(|gap| gap.abs()).unwrap_or(0);
            let mut pull = gap.clamp(-MAGNET_PULL, MAGNET_PULL);
            if falling.capsule.is_trap() {
                pull /= -2;
            }
            falling.at.x = (falling.at.x + pull).clamp(0, field.x);
        }
    }

    fn home_in(&mut self) {
        let lowest = self.wall.bricks().rfind(|(_, brick)| brick.is_breakable());
        let goal = match (self.boss(), lowest) {
            (Some(boss), _) => boss.body().centre,
            (None, Some((index, _))) => self.wall.area(index).centre(),
            (None, None) => return,
        };
        for ball in &mut self.balls {
            if ball.rest.is_none() && ball.heading.y < 0 && ball.at.y > goal.y {
                let toward = (goal - ball.at).normalised();
                ball.steer(ball.heading + toward.scaled(HOMING_PULL));
            }
        }
    }

    fn use_net(&mut self, events: &mut Vec<Event>) {
        let floor = self.field().y - 2 * RADIUS;
        if let Some(gauntlet) = &mut self.gauntlet
            && let [ball] = &mut self.balls[..]
            && gauntlet.has_net()
            && ball.heading.y > 0
            && ball.at.y > floor
        {
            gauntlet.is_net_used = true;
            ball.steer(Point {
                x: ball.heading.x,
                y: -ball.heading.y,
            });
            events.push(Event::Shielded(ball.at));
        }
    }
}
