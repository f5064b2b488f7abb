//! The gauntlet's offers, upgrades and bosses, and the campaign's sectors.

use afterglow_core::{Bot, Game, Input, Seat, Setup, TICK_RATE};

use super::{flying, pointing};
use crate::actions::FIRE;
use crate::brick::Kind;
use crate::capsule::Capsule;
use crate::cpu::CpuPlayer;
use crate::event::Event;
use crate::fixed::{ONE, Point};
use crate::game::Breakout;
use crate::gauntlet::boss::{HAUNT_TICKS, Shot};
use crate::gauntlet::{TIME_LIMIT, Upgrade};
use crate::options::{GAUNTLET, LEVEL, SECTORS, UPGRADES};

fn setup(mode: &str, level: u32, seed: u64) -> Setup {
    let mut setup = Setup {
        mode: mode.into(),
        seed,
        seats: vec![Seat::default()],
        ..Setup::default()
    };
    setup.options.set_number(LEVEL, level);
    setup
}

fn gauntlet(level: u32, upgrades: &str) -> Breakout {
    let mut setup = setup(GAUNTLET, level, 1);
    setup.options.set_text(UPGRADES, upgrades);
    Breakout::new(&setup).unwrap()
}

/// Has a CPU play for some seconds.
fn play(game: &mut Breakout, seconds: u32) {
    let mut player = CpuPlayer::new(0, 8, 1);
    let mut input = Input::default();
    for _ in 0..seconds * TICK_RATE {
        if game.outcome().is_none() {
            input = player.input(game).after(input);
            game.tick(&[input], &mut Vec::new());
        }
    }
}

fn clear_level(game: &mut Breakout) {
    for (index, _) in game.wall.clone().bricks() {
        game.wall.set(index, None);
    }
    game.pass(3 * TICK_RATE);
}

/// Passes some seconds with a ball that is in flight and meets nothing.
fn hover(game: &mut Breakout, seconds: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..seconds * TICK_RATE {
        game.balls[0] = flying(Point::units(10, 450), 0, false);
        events.extend(game.pass(1));
    }
    events
}

#[test]
fn the_card_over_the_paddle_is_taken_and_players_take_turns() {
    let mut game = gauntlet(1, "");
    game.set_seats(2);
    for (level, chooser) in [(1, 0), (2, 1)] {
        clear_level(&mut game);
        let offer = game.offer().unwrap();
        let take = pointing(700 * ONE).with(FIRE, true).after(Input::default());
        let mut inputs = [take; 2];
        inputs[chooser] = Input::default();
        game.tick(&inputs, &mut Vec::new());
        assert_eq!(game.levels.current, level);
        inputs.reverse();
        game.tick(&inputs, &mut Vec::new());
        assert!(game.levels.current == level + 1 && game.has(offer.upgrades[2]));
    }
}

#[test]
fn every_upgrade_changes_play() {
    let end = |upgrades: &str| {
        [2, 8, 16].map(|level| {
            let mut game = gauntlet(level, upgrades);
            play(&mut game, 400);
            let balls = Vec::from_iter(game.balls.iter().map(|ball| ball.at));
            (game.tick, game.scoring.score, game.scoring.lives, balls)
        })
    };
    let plain = end("");
    for upgrade in Upgrade::all() {
        assert_eq!(upgrade.card().upgrade, upgrade);
        assert_ne!(end(upgrade.card().name), plain, "{upgrade:?}");
    }
}

#[test]
fn the_manual_lists_every_upgrade() {
    let manual = include_str!("../../../../docs/gauntlet.md");
    for card in Upgrade::all().map(Upgrade::card) {
        let row = format!("| {} | {} | {}", card.name, card.most, card.gain);
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn an_unknown_or_overused_upgrade_is_refused() {
    for (text, cause) in [
        ("jetpack", "is no upgrade"),
        ("Net, net", "the limit for `net` is 1"),
    ] {
        let mut setup = setup(GAUNTLET, 1, 1);
        setup.options.set_text(UPGRADES, text);
        assert!(
            Breakout::new(&setup)
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
    }
}

#[test]
fn a_run_that_nobody_plays_ends_within_the_hour() {
    let mut game = gauntlet(1, "");
    game.pass(60 * 60 * TICK_RATE);
    assert_eq!(game.outcome().unwrap().headline, "OUT OF TIME");
    assert!(game.tick == TIME_LIMIT && !game.levels.won);
}

#[test]
fn a_shot_holds_a_paddle_still_and_a_second_adds_nothing() {
    let mut game = gauntlet(4, "");
    let at = game.paddles[0].at;
    for _ in 0..2 {
        let velocity = Point::default();
        game.gauntlet
            .as_mut()
            .unwrap()
            .shots
            .push(Shot { at, velocity });
        game.pass(1);
        game.hold(pointing(100 * ONE), 25);
        assert_eq!(game.paddles[0].at, at);
    }
    game.hold(pointing(100 * ONE), 12);
    assert_eq!(game.paddles[0].at.x, 100 * ONE);
}

#[test]
fn each_boss_has_its_trick() {
    let mut thorn = gauntlet(8, "");
    let bricks = thorn.wall.remaining();
    hover(&mut thorn, 10);
    assert!(thorn.wall.remaining() >= bricks + 3);

    let mut medusa = gauntlet(12, "");
    medusa
        .gauntlet
        .as_mut()
        .unwrap()
        .boss
        .as_mut()
        .unwrap()
        .health = 10;
    hover(&mut medusa, 9);
    assert_eq!(medusa.boss().unwrap().health, 12);

    let mut phantom = gauntlet(16, "");
    phantom.pass(HAUNT_TICKS + 1);
    let full = *phantom.boss().unwrap();
    phantom.balls[0] = flying(full.body().centre + Point::units(0, 70), 0, false);
    phantom.pass(20);
    assert!(phantom.boss().unwrap().health == full.health && phantom.balls[0].heading.y < 0);

    let mut forge = gauntlet(20, "");
    hover(&mut forge, 3);
    assert_eq!(
        (forge.shots().len(), forge.boss().unwrap().guards().count()),
        (6, 3)
    );
}

#[test]
fn sectors_bring_every_brick_and_stop_lives_at_nine() {
    let mut kinds = Vec::new();
    for (seed, level) in (0..20).flat_map(|seed| (11..31).map(move |level| (seed, level))) {
        let mut campaign = setup("campaign", level, seed);
        campaign.options.set_switch(SECTORS, true);
        for setup in [campaign, setup(GAUNTLET, level - 10, seed)] {
            let game = Breakout::new(&setup).unwrap();
            assert_eq!(game.wall.sealed().count(), 0);
            if game.gauntlet.is_none() {
                kinds.extend(game.wall.bricks().map(|(_, brick)| brick.kind as u8));
            }
        }
    }
    assert!((0..=Kind::Scattering as u8).all(|kind| kinds.contains(&kind)));

    for (is_on, lives) in [(true, 9), (false, 23)] {
        let mut setup = setup("campaign", 15, 1);
        setup.options.set_switch(SECTORS, is_on);
        let mut game = Breakout::new(&setup).unwrap();
        for _ in 0..10 {
            game.scoring.earn(25_000, &mut Vec::new());
            game.collect(0, Capsule::Life, &mut Vec::new());
        }
        assert_eq!(game.scoring.lives, lives);
        assert_eq!(*game.music() != Breakout::INFO.music, is_on);
    }
}
