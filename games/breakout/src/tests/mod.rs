//! Tests that set the field up by hand.

mod assist;
mod ball;
mod files;
mod gauntlet;
mod things;

use afterglow_core::{Game, Input};

use crate::ball::Ball;
use crate::course::Course;
use crate::event::Event;
use crate::fixed::{ONE, Point};
use crate::game::Breakout;
use crate::levels::{self, Level};
use crate::rules::Rules;

/// A level in our own format. Short rows are filled out with empty cells.
fn own(rows: &str) -> Level {
    let rows: String = rows
        .split_whitespace()
        .map(|row| format!("{row:.<13}\n"))
        .collect();
    levels::parse(format!("title: Test\n{rows}").as_bytes())
        .unwrap()
        .remove(0)
}

fn lbreakout_text(bricks: &str, drops: &str) -> String {
    let grid = |rows: &str| {
        rows.split_whitespace()
            .chain([""; 18])
            .take(18)
            .map(|row| format!("{row:.<14}\n"))
            .collect::<String>()
    };
    format!(
        "Level:\nSomeone\nTest\nBricks:\n{}Bonus:\n{}",
        grid(bricks),
        grid(drops)
    )
}

fn lbreakout(bricks: &str, drops: &str) -> Level {
    levels::parse(lbreakout_text(bricks, drops).as_bytes())
        .unwrap()
        .remove(0)
}

fn start(level: Level, seed: u64) -> Breakout {
    Breakout::start(Course::single(level, seed), &Rules::NORMAL, 1, 1)
}

/// A ball in flight, some degrees to the right of straight up or, if `down`, of straight down.
fn flying(at: Point, degrees: i64, down: bool) -> Ball {
    let mut ball = Ball::default();
    let heading = Point::heading(degrees * ONE);
    ball.at = at;
    ball.steer(Point {
        y: if down { -heading.y } else { heading.y },
        ..heading
    });
    ball
}

fn pointing(x: i64) -> Input {
    let mut input = Input::default();
    input.pointer = Some([(x / ONE) as i16, 0]);
    input
}

impl Breakout {
    fn hold(&mut self, input: Input, ticks: u32) -> Vec<Event> {
        let mut events = Vec::new();
        let mut previous = Input::default();
        for _ in 0..ticks {
            if self.outcome().is_none() {
                previous = input.after(previous);
                self.tick(&[previous; 2][..self.paddles.len()], &mut events);
            }
        }
        events
    }

    fn pass(&mut self, ticks: u32) -> Vec<Event> {
        self.hold(Input::default(), ticks)
    }

    /// Sends a ball up into a cell from just under it, and then puts the resting one back.
    fn strike(&mut self, index: usize) -> Ball {
        let area = self.wall.area(index);
        let ball = flying(
            Point {
                x: area.centre().x,
                y: area.max.y + 8 * ONE,
            },
            0,
            false,
        );
        let resting = std::mem::replace(&mut self.balls[0], ball);
        self.pass(2);
        self.balls
            .first_mut()
            .map_or(ball, |ball| std::mem::replace(ball, resting))
    }
}
