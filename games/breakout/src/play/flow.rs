//! The order of a tick, and the way from life to life and from level to level.

use afterglow_core::{Input, Random};

use crate::assist::StallAssist;
use crate::ball::{Ball, MAX_BALLS, Rest};
use crate::capsule::{Capsule, Powers};
use crate::course::{Course, LevelProgress};
use crate::event::Event;
use crate::game::{Breakout, FULL_METER};
use crate::gauntlet::Upgrade;
use crate::rules::Rules;
use crate::scoring::{LEVEL_BONUS, Scoring};
use crate::timers::BrickTimers;
use crate::wall::MAX_CELLS;

impl Breakout {
    pub(crate) fn start(course: Course, rules: &'static Rules, level: u32, seats: usize) -> Self {
        let random = Random::new(course.seed, 0);
        let scoring = Scoring::for_sequel(course.sequel);
        let mut levels = LevelProgress::new(course);
        let wall = levels.enter(level);
        // With all their room from the start, the lists never allocate in play.
        let mut game = Self {
            rules,
            levels,
            scoring,
            wall,
            timers: BrickTimers::default(),
            assist: StallAssist::default(),
            paddles: Vec::with_capacity(2),
            balls: Vec::with_capacity(MAX_BALLS),
            capsules: Vec::with_capacity(MAX_CELLS),
            bolts: Vec::with_capacity(32),
            powers: Powers::default(),
            pull_meter: FULL_METER,
            broken: 0,
            tick: 0,
            random,
            gauntlet: None,
        };
        game.set_seats(seats);
        game.start_healing_weak_bricks();
        game.serve();
        game
    }

    pub(crate) fn play(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.tick += 1;
        self.move_paddles(inputs);
        if self.levels.intermission > 0 || self.offer().is_some() {
            return self.go_between_levels(inputs, events);
        }
        // What a level starts with must not run out before the serve.
        if self.gauntlet.is_none() || self.balls.iter().any(|ball| !ball.is_unserved()) {
            self.powers.count_down();
        }
        self.move_boss(events);
        self.move_balls(inputs, events);
        self.run_upgrades(events);
        self.fire_cannons(inputs, events);
        self.move_bolts(events);
        self.move_capsules(events);
        self.set_off_explosives(events);
        self.heal_bricks(events);
        let is_cleared = match self.boss() {
            Some(boss) => boss.health == 0,
            None => {
                self.assist_if_stalled(events);
                self.wall.remaining() == 0
            }
        };
        if is_cleared {
            self.finish_level(events);
        } else if self.balls.is_empty() {
            self.lose_life();
        }
    }

    fn go_between_levels(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        if self.levels.intermission > 0 {
            self.levels.intermission -= 1;
            if self.levels.intermission == 0 {
                self.make_offer();
            }
        } else {
            self.choose_upgrade(inputs, events);
        }
        if self.levels.intermission == 0 && self.offer().is_none() {
            self.start_next_level();
            events.push(Event::NewLevel);
        }
    }

    fn start_next_level(&mut self) {
        self.wall = self.levels.enter(self.levels.current + 1);
        self.broken = 0;
        self.pull_meter = FULL_METER;
        self.assist.reset();
        self.timers.clear();
        self.enter_gauntlet_level();
        self.start_healing_weak_bricks();
        self.serve();
    }

    fn finish_level(&mut self, events: &mut Vec<Event>) {
        // Lives and points that were still falling would be a pity to lose.
        while let Some(falling) = self.capsules.pop() {
            if matches!(falling.capsule, Capsule::Life | Capsule::Points(_)) {
                self.collect(0, falling.capsule, events);
            }
        }
        if self.rules.extras {
            self.scoring.earn(LEVEL_BONUS, events);
        }
        if self.boss().is_some() && self.has(Upgrade::Salvage) {
            self.scoring.earn_life(events);
        }
        self.clear_field();
        self.levels.finish_level();
        events.push(Event::Cleared);
    }

    fn lose_life(&mut self) {
        self.scoring.lives -= 1;
        self.clear_field();
        if self.scoring.lives > 0 {
            self.serve();
        }
    }

    /// Puts a new ball on a paddle. Two players take turns.
    fn serve(&mut self) {
        let seat = (self.levels.current + self.scoring.lives) as usize % self.paddles.len();
        let mut ball = Ball::default();
        ball.rest = Some(Rest {
            seat: seat as u8,
            offset: None,
        });
        ball.ride(&self.paddles[seat], None, self.field());
        self.balls.push(ball);
    }

    fn clear_field(&mut self) {
        self.powers = Powers::default();
        self.scoring.reset_multiplier();
        self.balls.clear();
        self.bolts.clear();
        self.capsules.clear();
        if let Some(gauntlet) = &mut self.gauntlet {
            gauntlet.shots.clear();
            gauntlet.stunned = [0; 2];
            gauntlet.drills.fill(0);
        }
    }
}
