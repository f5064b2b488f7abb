//! A bat on each side and a ball between them. Alone, you play against the wall.

use afterglow_core::{
    Action, Bot, Burst, Canvas, Color, Effects, Game, Info, Input, Mode, Outcome, Random, Rect,
    Scene, Setup, SetupError, Text, Tone, Vec2, Wave, vec2,
};

const UP: Action = Action::new(0, "up", "Up")
    .keys("Up W")
    .halves("W", "Up")
    .pad("Up StickUp");
const DOWN: Action = Action::new(1, "down", "Down")
    .keys("Down S")
    .halves("S", "Down")
    .pad("Down StickDown");

// Play is in whole numbers, ten to a unit of the picture, so that it is the same on every machine.
const WIDTH: i32 = 8000;
const HEIGHT: i32 = 5000;
const BAT_REACH: i32 = 500;
const BAT_SPEED: i32 = 45;
const SERVE_SPEED: i32 = 30;
const LIVES: u32 = 3;

/// The whole state of a run.
#[derive(Clone, serde::Serialize)]
pub struct RallyGame {
    bats: Vec<i32>,
    ball: Point,
    velocity: Point,
    lives: [u32; 2],
    returns: u64,
    random: Random,
}

#[derive(Clone, Copy, serde::Serialize)]
struct Point {
    x: i32,
    y: i32,
}

/// What the ball did at one end.
pub enum Event {
    /// It came back.
    Returned,
    /// This seat let it past.
    Missed(usize),
}

impl Game for RallyGame {
    const INFO: &'static Info = &Info {
        id: "rally",
        title: "RALLY",
        tagline: "Keep the ball in play. Three misses and you are out.",
        modes: &[Mode {
            seats: 2,
            ..Mode::DEFAULT
        }],
        actions: &[UP.sustained(), DOWN.sustained()],
        ..Info::DEFAULT
    };
    type Event = Event;
    type View = ();

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self {
            bats: vec![HEIGHT / 2; setup.seats.len()],
            ball: point(WIDTH / 2, HEIGHT / 2),
            velocity: point(-SERVE_SPEED, 0),
            lives: [LIVES; 2],
            returns: 0,
            random: Random::new(setup.seed, 0),
        })
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        for (bat, input) in self.bats.iter_mut().zip(inputs) {
            let direction = i32::from(input.held(DOWN)) - i32::from(input.held(UP));
            *bat = (*bat + BAT_SPEED * direction).clamp(BAT_REACH, HEIGHT - BAT_REACH);
        }
        self.ball.x = (self.ball.x + self.velocity.x).clamp(0, WIDTH);
        self.ball.y = (self.ball.y + self.velocity.y).clamp(0, HEIGHT);
        if self.ball.y == 0 || self.ball.y == HEIGHT {
            self.velocity.y = -self.velocity.y;
        }
        if self.ball.x > 0 && self.ball.x < WIDTH {
            return;
        }
        let seat = usize::from(self.ball.x == WIDTH);
        let back = -self.velocity.x.signum();
        let offset = self.bats.get(seat).map_or(0, |bat| self.ball.y - bat);
        let slope = offset / 12 + self.random.below(41) as i32 - 20;
        if offset.abs() <= BAT_REACH {
            self.velocity = point(back * (self.velocity.x.abs() + 3), slope);
            self.returns += 1;
            events.push(Event::Returned);
        } else {
            self.velocity = point(back * SERVE_SPEED, slope.clamp(-25, 25));
            self.lives[seat] -= 1;
            events.push(Event::Missed(seat));
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let loser = self.lives.iter().position(|lives| *lives == 0)?;
        Some(Outcome {
            headline: "GAME OVER",
            winner: (self.bats.len() == 2).then_some(1 - loser),
            score: Some(self.returns),
        })
    }

    fn draw(&self, _: &(), canvas: &mut Canvas, scene: &Scene) {
        let palette = Self::INFO.palette;
        canvas.clear(palette.background);
        canvas.fit(vec2(900.0, 640.0));
        let score_style = Text::large(40.0, palette.ink).centred().glow(1.0);
        canvas.text(vec2(450.0, 50.0), score_style, self.returns);
        canvas.moved(vec2(50.0, 100.0) + scene.shake(0), 1.0, |canvas| {
            let court = Rect::new(0.0, 0.0, 800.0, 500.0);
            canvas.tube_frame(court.grow(14.0), 3.0, palette.trim);
            for (seat, bat) in self.bats.iter().enumerate() {
                let middle = place(point(seat as i32 * WIDTH, *bat));
                let reach = place(point(0, BAT_REACH));
                canvas.tube(middle - reach, middle + reach, 10.0, Color::SEATS[seat]);
                let style = Text::small(32.0, Color::SEATS[seat]).centred();
                let label = format_args!("{}  ♥{}", scene.name(seat), self.lives[seat]);
                canvas.text(vec2(160.0 + 480.0 * seat as f32, -50.0), style, label);
            }
            scene.particles(canvas, 0);
            let ball = place(self.ball) - place(self.velocity) * (1.0 - scene.blend);
            canvas.circle(ball, 9.0, Color::WHITE).bright(1.6);
        });
    }

    fn react(&self, event: &Event, _: &mut (), effects: &mut Effects) {
        let mut sparks = Burst::SPARKS;
        sparks.area = Rect::around(place(self.ball), Vec2::ZERO);
        effects.burst(0, sparks);
        match *event {
            Event::Returned => effects.play(&[Tone::new(Wave::Square, 440.0, 90, 0.2)]),
            Event::Missed(seat) => {
                effects.play(&[Tone::new(Wave::Saw, 220.0, 400, 0.25).slide(55.0)]);
                effects.shake(0, 10.0);
                effects.rumble(seat, 0.8, 250);
            }
        }
    }

    fn bot(&self, seat: usize, level: u8, _seed: u64) -> Option<Box<dyn Bot<Self>>> {
        let sight = 1500 + 500 * i32::from(level);
        Some(Box::new(Follower { seat, sight }))
    }
}

fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

fn place(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32) / 10.0
}

/// A CPU player that follows the ball once it is near enough.
struct Follower {
    seat: usize,
    sight: i32,
}

impl Bot<RallyGame> for Follower {
    fn input(&mut self, game: &RallyGame) -> Input {
        if (game.ball.x - self.seat as i32 * WIDTH).abs() >= self.sight {
            return Input::default();
        }
        let gap = game.ball.y - game.bats[self.seat];
        Input::default().with(UP, gap < -150).with(DOWN, gap > 150)
    }
}
