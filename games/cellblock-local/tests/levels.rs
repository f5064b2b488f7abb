//! The strength of the CPU's levels. `docs/cellblock.md` has the figures that these print.

use afterglow_cellblock::Cellblock;
use afterglow_core::host::prelude::*;
use afterglow_core::host::{Run, Scenario, Value};
use afterglow_core::{Cabinet, Game, Setup, TICK_RATE, Values};

const MODES: [&str; 2] = ["yard", "tournament"];

fn setup(mode: &str, options: &str, levels: &[u8]) -> Setup {
    let seats: String = levels
        .iter()
        .map(|level| format!("[[players]]\ncpu = {level}\n"))
        .collect();
    let text = format!("game = 'cellblock'\nmode = '{mode}'\n{options}\n{seats}");
    Scenario::parse(&text, &[Cabinet::of::<Cellblock>()])
        .unwrap()
        .setup
}

fn play(setup: &Setup, seed: u64, seconds: u32) -> Run {
    let mut run = Run::new(
        Cabinet::of::<Cellblock>(),
        &Setup {
            seed,
            ..setup.clone()
        },
    )
    .unwrap();
    run.set_watched(false);
    while run.outcome().is_none() && run.tick() < seconds * TICK_RATE {
        run.step(Default::default());
    }
    run
}

fn winner(run: &Run) -> usize {
    run.outcome()
        .and_then(|outcome| outcome.winner)
        .expect("every match ends within half an hour")
}

/// Pieces a second, rows of attack a piece, and rows a minute.
fn warm_up(mode: &str, level: u8, seeds: u64) -> [f64; 3] {
    let ends: Vec<_> = (0..seeds)
        .map(|seed| play(&setup(mode, "", &[level]), seed, 60).report())
        .collect();
    let [pieces, attack] = ["pieces", "attack"].map(|key| {
        ends.iter()
            .map(|end| end["players"][0][key].as_f64().unwrap())
            .sum::<f64>()
    });
    [
        pieces / 60.0 / seeds as f64,
        attack / pieces,
        attack / seeds as f64,
    ]
}

#[test]
fn a_beginner_can_outlast_level_1_and_level_7_beats_it() {
    for mode in MODES {
        assert!(warm_up(mode, 1, 5)[2] < 5.0);
        assert_eq!(winner(&play(&setup(mode, "", &[1, 7]), 0, 1800)), 1);
    }
}

#[test]
#[ignore = "it plays 400 minutes"]
fn warm_ups() {
    println!("| Level | Pieces a second | Attack a piece | Rows a minute | The same in `yard` |");
    let rows = (1..=10).map(|level| {
        let [yard, own @ [speed, efficiency, rate]] = MODES.map(|mode| warm_up(mode, level, 20));
        println!(
            "| {level} | {speed:.2} | {efficiency:.2} | {rate:.1} | {:.1} |",
            yard[2]
        );
        (own, yard)
    });
    let rows: Vec<_> = rows.collect();
    assert!(rows[0].0[2] < 5.0 && rows[0].1[2] < 5.0);
    assert!(rows[9].0[0] >= 3.0 && rows[9].0[1] >= 0.6);
}

#[test]
#[ignore = "it plays 640 matches"]
fn each_level_beats_the_one_two_below() {
    let wins = |mode, level| {
        (0..40)
            .filter(|seed| winner(&play(&setup(mode, "", &[level - 2, level]), *seed, 1800)) == 1)
            .count()
    };
    let all = MODES.map(|mode| (3..=10).map(|level| wins(mode, level)).collect::<Vec<_>>());
    println!("wins of 40 for levels 3 to 10, in {MODES:?}: {all:?}");
    assert!(all.iter().flatten().all(|wins| *wins >= 32));
}

#[test]
#[ignore = "it plays 400 rounds"]
fn auto_balance_evens_out_two_levels() {
    let wins = |mode, balance| {
        let mut next = setup(mode, &format!("options.balance = {balance}"), &[4, 6]);
        let rounds = (0..100).filter(|seed| {
            let run = play(&next, *seed, 1800);
            run.game().rematch(&mut next);
            winner(&run) == 0
        });
        rounds.count()
    };
    let [without, with] = [false, true].map(|balance| MODES.map(|mode| wins(mode, balance)));
    println!(
        "level 4's wins of 100 against level 6, in {MODES:?}: {without:?} without, {with:?} with"
    );
    assert!(with.iter().all(|wins| (35..=65).contains(wins)));
}

#[test]
#[ignore = "it plays 200 rounds"]
fn the_menus_auto_balance_evens_out_a_beginner_and_an_expert() {
    let wins = MODES.map(|mode| {
        let mut next = setup(mode, "", &[2, 7]);
        let options = Cellblock::INFO.mode(mode).unwrap().options;
        next.options = Values::default();
        next.options
            .set(options, "balance", &Value::Switch(true))
            .unwrap();
        next.options.add_menu_defaults(options);
        let rounds = (0..100).filter(|seed| {
            let run = play(&next, *seed, 1800);
            run.game().rematch(&mut next);
            winner(&run) == 0
        });
        rounds.count()
    });
    println!("level 2's wins of 100 against level 7, in {MODES:?}: {wins:?}");
    assert!(wins.iter().all(|wins| (35..=65).contains(wins)));
}

#[test]
#[ignore = "it plays 200 long rounds"]
fn pressure_ends_a_round_of_equals_within_five_minutes() {
    let [without, with] = [false, true].map(|pressure| {
        let setup = setup(
            "tournament",
            &format!("options.pressure = {pressure}"),
            &[10, 10],
        );
        let mut seconds: Vec<_> = (0..100)
            .map(|seed| play(&setup, seed, 301).tick() / TICK_RATE)
            .collect();
        seconds.sort_unstable();
        let in_time = seconds.iter().filter(|seconds| **seconds < 300).count();
        println!(
            "pressure {pressure}: {in_time} of 100 end in time, median {} s, longest {} s",
            seconds[50], seconds[99]
        );
        in_time
    });
    assert!(without < 99 && with >= 99);
}
