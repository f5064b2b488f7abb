//! The ratios that the engine is held to, and whether they hold.

use super::measure::{GAMES, Round, Spread};

struct Target {
    figure: String,
    /// It is measured against the least of these.
    against: Vec<String>,
    max_ratio: f64,
}

impl Target {
    fn new(figure: &str, against: &[&str], max_ratio: f64) -> Self {
        Self {
            figure: figure.into(),
            against: against.iter().map(ToString::to_string).collect(),
            max_ratio,
        }
    }

    fn print_row(&self, rounds: &[Round]) {
        let Self {
            figure,
            against,
            max_ratio,
        } = self;
        let yardstick = |round: &Round| {
            against
                .iter()
                .map(|name| round[name])
                .fold(f64::INFINITY, f64::min)
        };
        let ours = Spread::of(rounds.iter().map(|round| round[figure])).median;
        let theirs = Spread::of(rounds.iter().map(yardstick)).median;
        let Spread {
            least,
            median,
            greatest,
        } = Spread::of(rounds.iter().map(|round| round[figure] / yardstick(round)));
        let against = against.join(" or ");
        let holds = if median <= *max_ratio { "yes" } else { "NO" };
        println!(
            "| {figure} | {ours:.2} | {against} | {theirs:.2} | {median:.2} | {least:.2} to {greatest:.2} | {max_ratio} | {holds} |"
        );
    }
}

fn against_peers() -> Vec<Target> {
    let faster_peer = |figure: &str, workload: &str, max_ratio| {
        let peers = ["macroquad", "love"].map(|peer| format!("{peer} {workload}"));
        Target::new(figure, &[&peers[0], &peers[1]], max_ratio)
    };
    vec![
        faster_peer("ours latency median", "latency median", 1.0),
        faster_peer("ours latency p95", "latency p95", 1.0),
        Target::new("low empty frame", &["macroquad 0 frame"], 1.5),
        faster_peer("ours sprites:10000 frame", "10000 frame", 0.7),
        faster_peer("ours sprites:100000 frame", "100000 frame", 0.6),
        Target::new(
            "ours sprites:100000 record",
            &["macroquad 100000 record"],
            0.12,
        ),
        Target::new("playing blocks start", &["macroquad start"], 1.0),
        Target::new("playing blocks memory", &["macroquad memory"], 1.2),
        faster_peer("brightness difference", "brightness", 0.02),
    ]
}

fn against_release_1() -> Vec<Target> {
    let mut targets = Vec::new();
    let mut add = |figure: String, max_ratio| {
        let yardstick = format!("release-1 {figure}");
        targets.push(Target::new(&figure, &[&yardstick], max_ratio));
    };
    for (run, max_ratio) in [
        ("low-1080", 0.6),
        ("high", 0.6),
        ("low", 1.0),
        ("low-gl", 1.0),
    ] {
        for game in GAMES {
            add(format!("{run} {game} frame"), max_ratio);
        }
    }
    for game in GAMES {
        add(format!("playing {game} total"), 0.4);
    }
    targets
}

fn against_ourselves() -> Vec<Target> {
    let mut targets = Vec::new();
    for game in GAMES {
        let high = format!("high {game} frame");
        targets.push(Target::new(&format!("medium {game} frame"), &[&high], 0.6));
    }
    targets.extend([
        Target::new(
            "ours sprites:1000000 record",
            &["ours sprites:100000 record"],
            12.0,
        ),
        Target::new("paused processor", &["playing blocks processor"], 0.1),
        Target::new("minimised processor", &["playing blocks processor"], 0.02),
        Target::new("low cellblock p99", &["low cellblock:replayed p99"], 1.3),
    ]);
    targets
}

pub fn print_table(rounds: &[Round]) {
    println!("| Figure | Ours | Against | Theirs | Ratio | Spread | Target | Holds |");
    println!("|---|---|---|---|---|---|---|---|");
    for targets in [against_release_1(), against_peers(), against_ourselves()] {
        for target in targets {
            target.print_row(rounds);
        }
    }
}
