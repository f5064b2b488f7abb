//! What each brick and each capsule does.

use afterglow_core::{Game, Input, Random};

use super::{flying, lbreakout, own, pointing, start};
use crate::actions::{FIRE, PULL};
use crate::brick::{Kind, Loot};
use crate::capsule::{Capsule, Falling, Power};
use crate::event::Event;
use crate::fixed::{ONE, Point};
use crate::game::Breakout;
use crate::{Course, Rules};

fn hits(game: &Breakout, index: usize) -> u8 {
    game.wall.get(index).map_or(0, |brick| brick.hits)
}

fn catch(game: &mut Breakout, capsule: Capsule) {
    game.capsules.push(Falling {
        capsule,
        at: game.paddles[0].at,
    });
    game.pass(1);
}

fn with(power: Power, rows: &str) -> Breakout {
    let mut game = start(own(rows), 0);
    catch(&mut game, Capsule::Power(power));
    game
}

#[test]
fn a_standard_brick_takes_its_hits_and_a_solid_any_number() {
    let mut game = start(own("1.2.3.4.5.#.1"), 0);
    for (column, needed) in [(0, 1), (2, 2), (4, 3), (6, 4), (8, 5)] {
        for left in (0..needed).rev() {
            assert!(game.strike(column).heading.y > 0);
            assert_eq!(hits(&game, column), left);
        }
    }
    for _ in 0..9 {
        assert!(game.strike(10).heading.y > 0);
    }
    game.strike(12);
    assert!(game.levels.won && game.wall.get(10).is_some());
}

#[test]
fn an_explosive_takes_its_breakable_neighbours_and_chains() {
    let mut game = start(own("5#5..1......1 .***5 5"), 0);
    game.strike(14);
    assert_eq!(game.wall.remaining(), 5, "the next of the chain waits");
    game.pass(60);
    assert_eq!(
        game.wall
            .bricks()
            .map(|(index, _)| index)
            .collect::<Vec<_>>(),
        [1, 5, 12]
    );
}

#[test]
fn a_mystery_always_drops_and_every_capsule_can_come() {
    for seed in 0..20 {
        let mut game = start(own("?.1"), seed);
        game.strike(0);
        assert_eq!(game.capsules.len(), 1);
    }
    let random = &mut Random::new(0, 0);
    let mut kinds = Vec::new();
    for capsule in (0..2000).map(|_| Capsule::any(random, 18)) {
        if !kinds.contains(&capsule) {
            kinds.push(capsule);
        }
    }
    assert_eq!(
        (
            kinds.len(),
            kinds.iter().filter(|kind| kind.is_trap()).count()
        ),
        (11, 2)
    );
}

#[test]
fn lbreakouts_letters() {
    let level = lbreakout(
        "defghijkFGHIJK abcxyzv*!E#@Q",
        "012345+-lsbwp< >?m*g}j&fdc~",
    );
    let bricks: Vec<_> = level.wall.bricks().map(|(_, brick)| brick).collect();
    assert_eq!((level.bricks(), level.breakable()), (26, 23));
    assert_eq!(
        bricks
            .iter()
            .map(|brick| brick.hits.to_string())
            .collect::<String>(),
        "11111111111111123123411111"
    );
    assert!(
        (2..8).all(|index| bricks[index].color == bricks[index + 6].color
            && bricks[index].color != bricks[index - 1].color)
    );
    let loot: String = bricks
        .iter()
        .map(|brick| format!("{:?} ", brick.loot))
        .collect();
    assert_eq!(
        loot.replace("Always(", "")
            .replace("Power(", "")
            .replace("Points(", "")
            .replace(')', ""),
        "200 500 1000 2000 5000 10000 Wide Narrow Life Catch OneBall Shield Laser Slow \
         Overdrive Any Pierce Pierce 500 500 500 500 Nothing Nothing Nothing Nothing "
    );
    assert_eq!(
        lbreakout("ddd", "{W!")
            .wall
            .bricks()
            .filter(|(_, brick)| brick.loot == Loot::Nothing)
            .count(),
        3
    );
}

#[test]
fn a_healing_brick_regains_a_hit_every_four_seconds_up_to_three() {
    let mut game = start(lbreakout("y", ""), 0);
    game.strike(0);
    let after = [470, 10, 480, 2000].map(|ticks| {
        game.pass(ticks);
        hits(&game, 0)
    });
    assert_eq!(after, [1, 2, 3, 3]);
}

#[test]
fn a_hidden_brick_shows_once_hit_and_a_growing_one_spreads_but_not_over_a_ball() {
    let mut game = start(lbreakout("v...E ....!", ""), 0);
    game.strike(0);
    assert_eq!(
        game.wall.get(0).map(|brick| (brick.kind, brick.hits)),
        Some((Kind::Standard, 3))
    );
    game.strike(18);
    assert_eq!(
        game.wall
            .bricks()
            .map(|(index, _)| index)
            .collect::<Vec<_>>(),
        [0, 3, 4, 5, 17, 19, 31, 33]
    );
}

#[test]
fn only_the_piercing_ball_breaks_armour_and_one_kind_scatters() {
    let mut game = start(lbreakout("E.#.@.d", ""), 0);
    let turned = [0, 2, 4].map(|index| game.strike(index).heading.x != 0);
    assert_eq!(
        (turned, game.wall.bricks().count()),
        ([false, false, true], 4)
    );
    catch(&mut game, Capsule::Power(Power::Pierce));
    let through = [0, 2, 4].map(|index| game.strike(index).heading.y < 0);
    assert_eq!(
        (through, game.wall.bricks().count()),
        ([false, true, true], 2)
    );
}

#[test]
fn piercing_goes_through_any_number_of_hits() {
    let mut game = with(Power::Pierce, "5.1 5 5");
    game.balls[0] = flying(game.wall.area(26).centre() + Point::units(0, 40), 0, false);
    game.pass(40);
    assert!(game.wall.remaining() == 1 && game.balls[0].heading.y < 0);
}

#[test]
fn wide_and_narrow_replace_each_other_and_run_out() {
    let mut game = with(Power::Wide, "1");
    let width_after = |game: &mut Breakout, ticks| {
        game.pass(ticks);
        game.paddles[0].width / ONE
    };
    assert_eq!(width_after(&mut game, 60), 168);
    catch(&mut game, Capsule::Power(Power::Narrow));
    assert_eq!(
        [60, 1200].map(|ticks| width_after(&mut game, ticks)),
        [72, 112]
    );
}

#[test]
fn the_speed_rises_to_its_cap_and_slow_and_overdrive_scale_it() {
    let mut game = start(own("1"), 0);
    assert_eq!(game.speed(), 400);
    game.levels.current = 3;
    game.broken = 5;
    assert_eq!(game.speed(), 438);
    game.broken = 500;
    let speeds = [Power::Wide, Power::Overdrive, Power::Slow].map(|power| {
        catch(&mut game, Capsule::Power(power));
        game.speed()
    });
    assert_eq!(speeds, [780, 947, 500]);
}

#[test]
fn lasers_fire_while_the_button_is_held() {
    let mut game = with(Power::Laser, "5555555555555");
    game.balls[0] = flying(Point::units(40, 500), 79, false);
    game.hold(Input::default().with(FIRE, true), 100);
    assert_eq!([5, 6, 7].map(|index| hits(&game, index)), [3, 5, 3]);
    assert!(
        !start(own("1"), 0)
            .hold(Input::default().with(FIRE, true), 9)
            .iter()
            .any(|event| matches!(event, Event::Fired(_)))
    );
}

#[test]
fn catch_holds_a_ball_until_it_is_launched() {
    let mut game = with(Power::Catch, "1");
    game.balls[0] = flying(game.paddles[0].at + Point::units(28, -30), 0, true);
    game.pass(30);
    game.hold(pointing(200 * ONE), 30);
    assert_eq!(game.balls[0].at, Point::units(228, 553));
    game.hold(Input::default().with(FIRE, true), 2);
    assert!(game.balls[0].rest.is_none() && game.balls[0].heading == Point::heading(30 * ONE));
}

#[test]
fn the_force_field_returns_a_missed_ball() {
    let mut game = with(Power::Shield, "1");
    game.balls[0] = flying(Point::units(50, 500), 0, true);
    game.pass(60);
    assert!(game.scoring.lives == 3 && game.balls[0].rest.is_none() && game.balls[0].heading.y < 0);
}

#[test]
fn balls_multiply_up_to_the_cap() {
    let mut game = start(own("1"), 0);
    let counts = [Capsule::OneBall]
        .into_iter()
        .chain([Capsule::Multiball; 5])
        .map(|capsule| {
            catch(&mut game, capsule);
            game.balls.len()
        });
    assert_eq!(counts.collect::<Vec<_>>(), [2, 6, 18, 54, 64, 64]);
}

#[test]
fn lives_come_from_a_capsule_and_from_each_25_000_points() {
    let mut game = start(own("1"), 0);
    let after = [Capsule::Life, Capsule::Points(24_999), Capsule::Points(1)].map(|capsule| {
        catch(&mut game, capsule);
        (game.scoring.lives, game.scoring.score)
    });
    assert_eq!(after, [(4, 0), (4, 24_999), (5, 25_000)]);
}

#[test]
fn the_multiplier_climbs_to_ten_and_the_paddle_resets_it() {
    let mut game = start(own("1111111111111"), 0);
    for index in 0..12 {
        game.strike(index);
    }
    assert_eq!(
        (game.scoring.score, game.scoring.multiplier),
        (30 * (55 + 20), 10)
    );
    game.balls[0] = flying(game.paddles[0].at - Point::units(0, 20), 0, true);
    game.pass(10);
    assert_eq!(game.scoring.multiplier, 1);
}

#[test]
fn pull_bends_a_ball_toward_the_paddle_while_the_meter_lasts() {
    let mut game = start(own("1.1"), 0);
    game.balls[0] = flying(Point::units(700, 200), 0, true);
    game.pull_meter = 20;
    game.hold(Input::default().with(PULL, true), 20);
    let bent = game.balls[0].heading;
    game.hold(Input::default().with(PULL, true), 20);
    assert!(bent.x < -ONE / 4 && game.balls[0].heading == bent && game.pull_meter == 0);
    game.strike(0);
    assert!(game.pull_meter > 0);
}

#[test]
fn a_second_paddle_shares_the_lives_and_can_leave_with_the_ball_on_it() {
    let mut game = start(own("1"), 0);
    game.set_seats(2);
    game.balls[0] = flying(game.paddles[1].at - Point::units(0, 20), 0, true);
    assert!(
        game.pass(10)
            .iter()
            .any(|event| matches!(event, Event::Returned(1, _)))
    );
    game.balls[0] = flying(Point::units(20, 590), 0, true);
    game.pass(10);
    assert_eq!(
        (game.scoring.lives, game.balls[0].rest.map(|rest| rest.seat)),
        (2, Some(1))
    );
    game.set_seats(1);
    game.pass(1);
    assert!(game.balls[0].at.x == game.paddles[0].at.x && game.outcome().is_none());
}

#[test]
fn hidden_and_healing_bricks_are_as_in_lbreakout_except_under_the_first_rules() {
    for (rules_version, expected) in [(1, [3, 1, 2, 3]), (2, [4, 3, 3, 3])] {
        let course = Course {
            rules_version,
            ..Course::single(lbreakout("vxyz", ""), 0)
        };
        let mut game = Breakout::start(course, &Rules::NORMAL, 1, 1);
        game.pass(1000);
        assert_eq!([0, 1, 2, 3].map(|index| hits(&game, index)), expected);
    }
}
