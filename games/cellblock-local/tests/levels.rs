//! The strength of the CPU's levels. `docs/cellblock.md` has the figures that these print.

use afterglow_cellblock::Cellblock;
use afterglow_core::host::prelude::*;
use afterglow_core::host::{Run, Scenario, Value};
use afterglow_core::{Cabinet, Game, MemoryFiles, Setup, TICK_RATE, Values};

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

/// What one level has done in some matches.
#[derive(Clone, Copy, Default)]
struct Figures {
    minutes: f64,
    pieces: f64,
    attack: f64,
    wins: usize,
}

impl Figures {
    fn rows_a_minute(&self) -> f64 {
        self.attack / self.minutes
    }
}

/// The figures of two levels that play each other once on each seed, for up to some seconds.
fn matches(mode: &str, levels: [u8; 2], seeds: u64, seconds: u32) -> [Figures; 2] {
    let mut both = [Figures::default(); 2];
    for seed in 0..seeds {
        let run = play(&setup(mode, "", &levels), seed, seconds);
        let report = run.report();
        for (seat, figures) in both.iter_mut().enumerate() {
            let count = |key: &str| report["players"][seat][key].as_f64().unwrap();
            figures.minutes += f64::from(run.tick()) / f64::from(60 * TICK_RATE);
            figures.pieces += count("pieces");
            figures.attack += count("attack");
            figures.wins += count("wins") as usize;
        }
    }
    both
}

#[test]
fn a_beginner_can_outlast_level_1_and_level_7_beats_it() {
    for mode in MODES {
        assert!(matches(mode, [1, 1], 3, 60)[0].rows_a_minute() < 8.0);
        assert_eq!(winner(&play(&setup(mode, "", &[1, 7]), 0, 1800)), 1);
    }
}

#[test]
fn level_11_out_attacks_level_10_and_is_the_same_each_time() {
    for mode in MODES {
        let [ten, eleven] = matches(mode, [10, 11], 1, 20);
        assert!(eleven.attack > ten.attack && ten.wins == 0, "{mode}");
    }
    let checksum = || play(&setup("tournament", "", &[11, 10]), 1, 4).checksum();
    assert_eq!(checksum(), checksum());
}

#[test]
fn the_bonus_rival_counts_only_after_the_warden() {
    let load = |rival: &str, beaten| {
        let mut setup = setup("ladder", "", &[1]);
        let options = Cellblock::INFO.mode("ladder").unwrap().options;
        setup
            .options
            .set(options, "rival", &Value::Text(rival.into()))
            .unwrap();
        setup.seats.truncate(1);
        setup.seats[0].name = "ANN".into();
        let progress = [("ANN, yard".to_string(), beaten)].into();
        let run = Run::load(
            Cabinet::of::<Cellblock>(),
            &setup,
            &progress,
            &MemoryFiles::default(),
        );
        run.ok().and_then(|run| run.setup().seats[1].cpu)
    };
    assert_eq!(
        [load("11", 0), load("bonus", 9), load("bonus", 10)],
        [Some(11), None, Some(11)]
    );
    assert_eq!([load("next", 10), load("next", 11)], [Some(10); 2]);
}

#[test]
#[ignore = "it plays 900 matches"]
fn each_level_beats_the_one_two_below() {
    // For each level from 3, in each mode: the figures of the level two below, and its own.
    let steps: Vec<_> = (3..=11)
        .map(|level| MODES.map(|mode| matches(mode, [level - 2, level], 40, 1800)))
        .collect();
    for level in 1..=11 {
        let seeds = if level == 11 { 4 } else { 10 };
        let [yard, own] = MODES.map(|mode| matches(mode, [level, level], seeds, 90)[0]);
        let level = usize::from(level);
        let fed = steps.get(level - 1).map_or(String::new(), |[yard, own]| {
            format!(
                "{:.0}, {:.0}",
                yard[0].rows_a_minute(),
                own[0].rows_a_minute()
            )
        });
        let wins = level.checked_sub(3).map_or(String::new(), |step| {
            format!("{}, {}", steps[step][0][1].wins, steps[step][1][1].wins)
        });
        println!(
            "| {level} | {:.2} | {:.2}, {:.2} | {:.0}, {:.0} | {fed} | {wins} |",
            own.pieces / own.minutes / 60.0,
            yard.attack / yard.pieces,
            own.attack / own.pieces,
            yard.rows_a_minute(),
            own.rows_a_minute(),
        );
    }
    assert!(steps.iter().flatten().all(|[_, higher]| higher.wins >= 32));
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
