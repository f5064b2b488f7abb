//! The CPU player. It points where a person with a mouse would, no faster than the keys could move.

use afterglow_core::{Bot, Input, Random, TICK_RATE};

use crate::Breakout;
use crate::ball::RADIUS;
use crate::fixed::{ONE, Point};
use crate::modes::FIRE;
use crate::paddle::TOP_SPEED;

pub struct Player {
    level: i64,
    random: Random,
    /// The ball's heading when the plan was made, and where the paddle should be.
    plan: (Point, i64),
    waited: u32,
}

impl Player {
    pub fn new(level: u8, seed: u64) -> Self {
        Self { level: level.into(), random: Random::new(seed, 0), plan: Default::default(), waited: 0 }
    }

    /// Where to stand so that the ball goes on toward one of the lowest bricks.
    fn choose(&mut self, game: &Breakout) -> i64 {
        let (paddle, field) = (&game.paddle, game.wall.field);
        let landing = Point { x: game.ball.landing_x(paddle.at.y - RADIUS, field), y: paddle.at.y };
        let pick = self.random.below(game.wall.remaining().min(6)) as usize;
        let Some((index, _)) = game.wall.bricks().nth_back(pick) else { return landing.x };
        let wanted = (game.wall.area(index).centre() - landing).normalised();
        let offsets = (-20..=20).map(|step| step * paddle.width / 46);
        let offset =
            offsets.max_by_key(|offset| paddle.rebound(paddle.at.x + offset).dot(wanted)).unwrap_or(0);
        let slip = (10 - self.level) * 5;
        landing.x - offset + (i64::from(self.random.below(2 * slip as u32 + 1)) - slip) * ONE
    }
}

impl Bot<Breakout> for Player {
    fn input(&mut self, game: &Breakout) -> Input {
        self.waited = if game.serving { self.waited + 1 } else { 0 };
        if game.serving {
            self.plan = (Point::default(), game.wall.field.x / 2);
        } else if self.plan.0 != game.ball.heading {
            self.plan = (game.ball.heading, self.choose(game));
        }
        let (x, reach) = (game.paddle.at.x, TOP_SPEED * (4 + self.level) / 14);
        let mut input = Input::default().with(FIRE, self.waited > TICK_RATE / 2);
        input.pointer = Some([((x + (self.plan.1 - x).clamp(-reach, reach)) / ONE) as i16, 0]);
        input
    }
}
