//! The ball's laws, and the faults of other games that we must not have.

use afterglow_core::conformance::random_inputs;
use afterglow_core::{Game, Random};

use super::{flying, lbreakout, own, pointing, start};
use crate::ball::{RADIUS, strides};
use crate::capsule::Power;
use crate::event::Event;
use crate::fixed::{ONE, Point};
use crate::game::Breakout;
use crate::levels::generate;
use crate::modes::INFO;

/// Sets one of several speeds, from slow motion at the start to overdrive at the cap.
fn set_speed(game: &mut Breakout, which: u64) {
    let (broken, power) = [
        (0, Power::Slow),
        (0, Power::Laser),
        (90, Power::Laser),
        (400, Power::Laser),
        (400, Power::Overdrive),
    ][which as usize % 5];
    game.broken = broken;
    game.grant(power);
}

#[test]
fn a_ball_keeps_to_the_field_out_of_solids_at_its_speed_and_steep_enough() {
    let mut checked = 0;
    for seed in 0..60 {
        let random = &mut Random::new(seed, 0);
        let maze: String = (0..18 * 15)
            .map(|at| {
                if at % 15 == 14 {
                    ' '
                } else {
                    b"EE#@!c*......"[random.below(13) as usize].into()
                }
            })
            .collect();
        let mut game = start(
            if seed % 2 == 0 {
                generate::level(seed, 60, None)
            } else {
                lbreakout(&maze, &maze.replace('c', "b"))
            },
            seed,
        );
        for inputs in random_inputs(INFO.actions, seed, 5000) {
            set_speed(&mut game, seed);
            game.scoring.lives = 3;
            if game.outcome().is_none() {
                game.tick(&inputs[..1], &mut Vec::new());
            }
            for ball in &game.balls {
                assert!(
                    (RADIUS..=game.field().x - RADIUS).contains(&ball.at.x) && ball.at.y >= RADIUS,
                    "seed {seed}: {ball:?}"
                );
                assert!(
                    game.wall
                        .contact(ball.at, RADIUS - ONE / 4)
                        .is_none_or(|contact| contact.brick.is_breakable()),
                    "seed {seed}: {ball:?}"
                );
                assert!(
                    (ball.heading.length() - ONE).abs() <= 4
                        && ball.heading.y.abs() * 100 >= 18 * ONE,
                    "seed {seed}: {ball:?}"
                );
                checked += u32::from(ball.rest.is_none());
            }
        }
    }
    assert!(checked > 200_000, "{checked}");
    for speed in 200..=1100 {
        let (steps, stride) = strides(speed);
        assert!(
            stride * 100 <= RADIUS * 55 && (steps * stride * 120 - speed * ONE).abs() < ONE / 100
        );
    }
}

#[test]
fn any_crossing_of_the_paddle_from_above_is_returned_tips_included() {
    for (which, degrees) in
        (0..5).flat_map(|which| (-79..=79).step_by(7).map(move |degrees| (which, degrees)))
    {
        for offset in [-56, -55, -30, 0, 1, 55, 56] {
            let mut game = start(own("1"), 0);
            set_speed(&mut game, which);
            let mut ball = flying(game.paddles[0].at + Point::units(offset, 0), degrees, true);
            ball.at = ball.at - ball.heading.scaled((61 + which as i64) * ONE);
            game.balls[0] = ball;
            let returned = game
                .pass(40)
                .iter()
                .filter(|event| matches!(event, Event::Returned(..)))
                .count();
            let leaving = game.balls[0].heading;
            assert!(
                returned == 1 && leaving.y <= -ONE / 2 + 20,
                "{degrees} degrees at {offset}: {leaving:?}"
            );
        }
    }
}

#[test]
fn a_paddle_that_swipes_a_ball_from_the_side_neither_rams_nor_swallows_it() {
    for (x, depth) in [7, 9, 30, 793]
        .into_iter()
        .flat_map(|x| (-6..12).map(move |depth| (x, depth)))
    {
        let mut game = start(own("1"), 0);
        game.balls[0] = flying(Point::units(x, 560 + depth), 70, true);
        game.hold(pointing(x * ONE), 3);
        let ball = game.balls[0];
        assert!(
            ball.at.y < 553 * ONE
                && ball.heading.y < 0
                && (RADIUS..=793 * ONE).contains(&ball.at.x),
            "{ball:?}"
        );
    }
}

#[test]
fn two_bricks_side_by_side_are_one_flat_wall() {
    for x in 60..84 {
        let mut game = start(own("55"), 0);
        game.balls[0] = flying(Point::units(x, 90), 10, false);
        let before = game.balls[0].heading;
        let cracked = game
            .pass(8)
            .iter()
            .filter(|event| matches!(event, Event::Cracked(_)))
            .count();
        assert!(
            cracked == 1
                && (game.balls[0].heading
                    - Point {
                        y: -before.y,
                        ..before
                    })
                .length()
                    < 4,
            "{x}"
        );
    }
}

#[test]
fn a_ball_on_one_path_is_nudged_off_it() {
    let mut game = start(own("1.....#"), 0);
    game.balls[0] = flying(Point::units(400, 300), 0, false);
    game.hold(pointing(400 * ONE), 2 * 120);
    assert_eq!(game.balls[0].heading.x, 0);
    game.hold(pointing(400 * ONE), 2 * 120);
    assert_ne!(game.balls[0].heading.x, 0);
}

#[test]
fn a_ball_walled_in_is_fetched_back() {
    let mut game = start(own("###.1 #.# ###"), 0);
    game.balls[0] = flying(game.wall.area(14).centre(), 30, false);
    assert!(
        game.pass(21 * 120)
            .iter()
            .any(|event| matches!(event, Event::Recalled(_)))
    );
    assert!(game.balls[0].rest.is_some() && game.scoring.lives == 3);
}

#[test]
fn only_the_last_ball_lost_costs_a_life() {
    let mut game = start(own("1"), 0);
    game.balls = [590, 590, 500]
        .map(|y| flying(Point::units(20, y), 0, true))
        .into();
    let after = [10, 40].map(|ticks| {
        game.pass(ticks);
        (game.balls.len(), game.scoring.lives)
    });
    assert_eq!(after, [(1, 3), (1, 2)]);
}
