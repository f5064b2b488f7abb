//! Measures the gauntlet with CPU players, and prints the tables that the manual has.
//!
//! `cargo run --release --example balance -- levels` is for whole runs, and `upgrades` for each
//! upgrade alone. A number after that says how many seeds to play.

use afterglow_breakout::Breakout;
use afterglow_breakout::library::upgrade_limits;
use afterglow_core::{Json, TICK_RATE, conformance};

/// The end of each seed's run.
fn play(seeds: u64, cpu: u8, options: &str) -> Vec<Json> {
    let run = |seed: u64| {
        conformance::scenario::<Breakout>(&format!(
            "game = 'breakout'\nmode = 'gauntlet'\nseed = {seed}\nticks = 432000\n\
             [options]\n{options}\n[[players]]\ncpu = {cpu}\n[expect]\nover = true"
        ))
    };
    std::thread::scope(|scope| {
        let odd = scope.spawn(|| Vec::from_iter((1..=seeds).step_by(2).map(run)));
        let even = Vec::from_iter((2..=seeds).step_by(2).map(run));
        [odd.join().expect("every run ends"), even].concat()
    })
}

fn print_row(label: &str, ends: &[Json]) {
    let sum = |key: &str| ends.iter().filter_map(|end| end[key].as_f64()).sum::<f64>();
    let minutes = |end: &Json| end["tick"].as_f64().unwrap_or(0.0) / f64::from(60 * TICK_RATE);
    let count = ends.len() as f64;
    let wins = Vec::from_iter(ends.iter().filter(|end| end["won"] == true).map(minutes));
    let mut length = "".into();
    if !wins.is_empty() {
        length = format!("{:.0}", wins.iter().sum::<f64>() / wins.len() as f64);
    }
    println!(
        "| {label} | {:.0}% | {:.1} | {:.0} | {:.0} | {length} | {:.0} |",
        100.0 * wins.len() as f64 / count,
        sum("level") / count,
        sum("tick") / sum("level") / f64::from(TICK_RATE),
        sum("score") / sum("level"),
        ends.iter().map(minutes).fold(0.0, f64::max),
    );
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let table = arguments.next();
    let seeds = arguments
        .next()
        .map_or(200, |seeds| seeds.parse().expect("a number of seeds"));
    println!(
        "| | Wins | Level reached | Seconds a level | Points a level | Minutes a win | Longest run |"
    );
    println!("|---|---|---|---|---|---|---|");
    if table.as_deref() != Some("upgrades") {
        for cpu in [4, 7, 10] {
            print_row(&format!("level {cpu}"), &play(seeds, cpu, ""));
        }
        return;
    }
    for (name, most) in [("none", 0)].into_iter().chain(upgrade_limits()) {
        let names = vec![name; most.into()].join(" ");
        print_row(
            name,
            &play(seeds, 10, &format!("offers = false\nupgrades = '{names}'")),
        );
    }
}
