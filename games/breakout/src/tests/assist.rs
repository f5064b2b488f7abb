//! Nobody is stuck on a level. `docs/breakout.md` has the figures that these print.

use afterglow_core::{Bot, Game, Input, Random, Seat, Setup, TICK_RATE};

use super::{lbreakout, pointing};
use crate::actions::FIRE;
use crate::cpu::CpuPlayer;
use crate::event::Event;
use crate::game::Breakout;
use crate::library::play_through;

/// Returns every ball, with whatever part of the paddle.
struct Blunt(Random, i64);

impl Bot<Breakout> for Blunt {
    fn input(&mut self, game: &Breakout) -> Input {
        let ball = game
            .balls
            .iter()
            .max_by_key(|ball| (ball.heading.y > 0, ball.at.y))
            .copied()
            .unwrap_or_default();
        if ball.heading.y < 0 {
            self.1 = (i64::from(self.0.below(81)) - 40) * game.paddles[0].width / 100;
        }
        pointing(ball.at.x + self.1).with(FIRE, ball.rest.is_some() && game.tick.is_multiple_of(30))
    }
}

/// For each of the ten levels: the seconds for all of it and for its last three bricks, and the bricks struck.
fn campaign(seed: u64, mut player: impl Bot<Breakout>) -> Vec<[u32; 3]> {
    let setup = Setup {
        mode: "campaign".into(),
        seed,
        seats: vec![Seat::default()],
        ..Setup::default()
    };
    let mut game = Breakout::new(&setup).unwrap();
    let mut input = Input::default();
    let mut events = Vec::new();
    let mut levels = Vec::new();
    let mut whole = 0_u32;
    let mut late = 0_u32;
    while levels.len() < 10 {
        assert!(
            game.outcome().is_none(),
            "seed {seed} lost in level {}",
            game.levels.current
        );
        input = player.input(&game).after(input);
        game.tick(&[input], &mut events);
        whole += 1;
        late += u32::from((1..=3).contains(&game.wall.remaining()));
        if events
            .drain(..)
            .any(|event| matches!(event, Event::Cleared))
        {
            levels.push([
                whole.div_ceil(TICK_RATE),
                late.div_ceil(TICK_RATE),
                std::mem::take(&mut game.assist.struck),
            ]);
            whole = 0;
            late = 0;
        }
    }
    levels
}

/// The median, the 95th percentile and the greatest of one figure.
fn spread(levels: &[[u32; 3]], figure: usize) -> [u32; 3] {
    let mut values: Vec<_> = levels.iter().map(|level| level[figure]).collect();
    values.sort_unstable();
    [50, 95, 100].map(|share| values[(values.len() * share).div_ceil(100) - 1])
}

#[test]
fn the_cpu_clears_the_campaign_and_the_last_bricks_never_drag() {
    let aimed: Vec<_> = (0..20)
        .flat_map(|seed| campaign(seed, CpuPlayer::new(0, 10, seed)))
        .collect();
    let blunt: Vec<_> = (0..20)
        .flat_map(|seed| campaign(seed, Blunt(Random::new(seed, 0), 0)))
        .collect();
    let [aimed, blunt] =
        [aimed, blunt].map(|levels| [0, 1, 2].map(|figure| spread(&levels, figure)));
    println!(
        "a level, its last three bricks, bricks struck: the CPU {aimed:?}, a player who does not aim {blunt:?}"
    );
    assert!(aimed[0][2] < 300 && aimed[1][1] < 20 && aimed[2][2] == 0 && blunt[1][1] < 60);
}

#[test]
fn sealed_bricks_are_pierced_if_they_can_be_and_struck_if_not() {
    let trials = [
        "ddd EEEEEEEEEEEEEE",
        "ddd ##############",
        "EE",
        &"dddddddddddddd ".repeat(16),
    ];
    let [sealed, armoured, empty, crowded] =
        trials.map(|rows| play_through(&lbreakout(rows, &rows.replace('d', "b"))));
    assert!(
        [sealed, armoured, empty, crowded]
            .iter()
            .all(|trial| trial.cleared && trial.ticks < 240 * TICK_RATE)
    );
    assert_eq!(
        [sealed.struck, armoured.struck, empty.struck, crowded.struck],
        [3, 0, 0, 0]
    );
}

#[test]
fn a_dry_spell_brings_a_capsule_at_18_seconds_and_the_last_resort_at_60() {
    let mut game = super::start(super::own("1.1"), 0);
    let mut first = [None; 2];
    for tick in 1..=61 * TICK_RATE {
        game.balls[0] = super::flying(crate::fixed::Point::units(700, 300), 0, true);
        game.pass(1);
        first[0] = first[0].or((!game.capsules.is_empty()).then_some(tick));
        first[1] = first[1].or((game.assist.struck > 0).then_some(tick));
        game.capsules.clear();
    }
    assert_eq!(first, [18, 60].map(|seconds| Some(seconds * TICK_RATE)));
}
