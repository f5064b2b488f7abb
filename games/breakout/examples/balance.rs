//! Measures the gauntlet with CPU players, and prints the tables that the manual has.
//!
//! `cargo run --release --example balance` plays whole runs, and with `-- upgrades` each upgrade alone.
//! Names after that keep it to those upgrades.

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

fn mean(ends: &[Json], key: &str) -> f64 {
    let values = ends.iter().filter_map(|end| end[key].as_f64());
    values.sum::<f64>() / ends.len() as f64
}

fn wins(ends: &[Json]) -> Vec<Json> {
    Vec::from_iter(ends.iter().filter(|end| end["won"] == true).cloned())
}

fn print_levels() {
    const MINUTE: f64 = 60.0 * TICK_RATE as f64;
    println!("| CPU | Wins in 200 | Level reached | Minutes for a win | Longest run |");
    println!("|---|---|---|---|---|");
    for cpu in [4, 7, 10] {
        let ends = play(200, cpu, "");
        let wins = wins(&ends);
        let ticks = ends.iter().filter_map(|end| end["tick"].as_f64());
        println!(
            "| level {cpu} | {} | {:.1} | {:.0} | {:.0} |",
            wins.len(),
            mean(&ends, "level"),
            mean(&wins, "tick") / MINUTE,
            ticks.fold(0.0, f64::max) / MINUTE,
        );
    }
}

/// The best CPU shows whether an upgrade wins. One that misses balls shows what it is worth.
fn print_upgrades(wanted: &[String]) {
    println!(
        "| Upgrade | Level reached | Seconds a level | Points a level | Level 10's wins in 30 |"
    );
    println!("|---|---|---|---|---|");
    for (name, most) in [("none", 0)].into_iter().chain(upgrade_limits()) {
        if !wanted.is_empty() && !wanted.iter().any(|own| own == name) {
            continue;
        }
        let names = vec![name; most.into()].join(" ");
        let options = format!("offers = false\nupgrades = '{names}'");
        let ends = play(100, 6, &options);
        let levels = mean(&ends, "level");
        println!(
            "| {name} | {levels:.1} | {:.0} | {:.0} | {} |",
            mean(&ends, "tick") / levels / f64::from(TICK_RATE),
            mean(&ends, "score") / levels,
            wins(&play(30, 10, &options)).len(),
        );
    }
}

fn main() {
    match Vec::from_iter(std::env::args().skip(1)).split_first() {
        Some((first, names)) if first == "upgrades" => print_upgrades(names),
        _ => print_levels(),
    }
}
