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
const COURT: [i32; 2] = [8000, 5000];
const REACH: i32 = 500;
const MISSES: u32 = 3;

/// The whole state of a run.
#[derive(Clone, serde::Serialize)]
pub struct RallyGame {
    bats: Vec<i32>,
    ball: [i32; 2],
    velocity: [i32; 2],
    misses: [u32; 2],
    returns: u64,
    random: Random,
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
        let (bats, random) = (
            vec![COURT[1] / 2; setup.seats.len()],
            Random::new(setup.seed, 0),
        );
        Ok(Self {
            bats,
            ball: COURT.map(|side| side / 2),
            velocity: [-30, 0],
            misses: [0; 2],
            returns: 0,
            random,
        })
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        for (bat, input) in self.bats.iter_mut().zip(inputs) {
            let way = i32::from(input.held(DOWN)) - i32::from(input.held(UP));
            *bat = (*bat + 45 * way).clamp(REACH, COURT[1] - REACH);
        }
        self.ball =
            [0, 1].map(|axis| (self.ball[axis] + self.velocity[axis]).clamp(0, COURT[axis]));
        if self.ball[1] % COURT[1] == 0 {
            self.velocity[1] *= -1;
        }
        if self.ball[0] % COURT[0] == 0 {
            let (seat, back) = (usize::from(self.ball[0] > 0), -self.velocity[0].signum());
            let offset = self.bats.get(seat).map_or(0, |bat| self.ball[1] - bat);
            let slope = offset / 12 + self.random.below(41) as i32 - 20;
            if offset.abs() <= REACH {
                self.velocity = [back * (self.velocity[0].abs() + 3), slope];
                self.returns += 1;
                events.push(Event::Returned);
            } else {
                self.velocity = [back * 30, slope.clamp(-25, 25)];
                self.misses[seat] += 1;
                events.push(Event::Missed(seat));
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let loser = self.misses.iter().position(|misses| *misses == MISSES)?;
        let winner = (self.bats.len() == 2).then_some(1 - loser);
        Some(Outcome {
            headline: "GAME OVER",
            winner,
            score: Some(self.returns),
        })
    }

    fn draw(&self, _: &(), canvas: &mut Canvas, scene: &Scene) {
        let palette = Self::INFO.palette;
        canvas.clear(palette.background);
        canvas.fit(vec2(900.0, 640.0));
        canvas.text(
            vec2(450.0, 50.0),
            Text::large(40.0, palette.ink).centred().glow(1.0),
            self.returns,
        );
        canvas.moved(vec2(50.0, 100.0) + scene.shake(0), 1.0, |canvas| {
            canvas.tube_frame(
                Rect::new(0.0, 0.0, 800.0, 500.0).grow(14.0),
                3.0,
                palette.trim,
            );
            for (seat, bat) in self.bats.iter().enumerate() {
                let (x, color) = (seat as i32 * COURT[0], Color::SEATS[seat]);
                canvas.tube(
                    place([x, bat - REACH]),
                    place([x, bat + REACH]),
                    10.0,
                    color,
                );
                let label = format_args!("{}  ♥{}", scene.name(seat), MISSES - self.misses[seat]);
                canvas.text(
                    vec2(160.0 + 480.0 * seat as f32, -50.0),
                    Text::small(32.0, color).centred(),
                    label,
                );
            }
            scene.particles(canvas, 0);
            let ball = place(self.ball) - place(self.velocity) * (1.0 - scene.blend);
            canvas.circle(ball, 9.0, Color::WHITE).bright(1.6);
        });
    }

    fn react(&self, event: &Event, _: &mut (), effects: &mut Effects) {
        effects.burst(
            0,
            Burst {
                area: Rect::around(place(self.ball), Vec2::ZERO),
                ..Burst::SPARKS
            },
        );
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
        Some(Box::new(Follower {
            seat,
            sight: 1500 + 500 * i32::from(level),
        }))
    }
}

fn place([x, y]: [i32; 2]) -> Vec2 {
    vec2(x as f32, y as f32) / 10.0
}

/// A CPU player that follows the ball once it is near enough.
struct Follower {
    seat: usize,
    sight: i32,
}

impl Bot<RallyGame> for Follower {
    fn input(&mut self, game: &RallyGame) -> Input {
        let sees = (game.ball[0] - self.seat as i32 * COURT[0]).abs() < self.sight;
        let gap = if sees {
            game.ball[1] - game.bats[self.seat]
        } else {
            0
        };
        Input::default().with(UP, gap < -150).with(DOWN, gap > 150)
    }
}
