//! What costs time beside drawing: CPUs, replays, seeking, reviews and the synthesiser. `cargo xtask bench` runs it.

use std::time::Instant;

use afterglow::GAMES;
use afterglow_core::host::{Inputs, Replay, ReviewJob, Scenario};
use afterglow_core::{Random, TICK_RATE};
use afterglow_engine::OfflineMixer;

const TEN_MINUTES: u32 = 600 * TICK_RATE;
/// Runs that last, with the CPU level of each seat.
const RUNS: [(&str, &str, &[u8]); 3] = [
    (
        "blocks",
        "mode = 'marathon'\noptions.lines = 'endless'",
        &[8],
    ),
    (
        "cellblock",
        "mode = 'tournament'\noptions.rounds = 5",
        &[6; 4],
    ),
    ("breakout", "", &[10]),
];

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

/// Reviews two minutes of some CPUs at three pieces a second.
fn time_reviews() {
    println!("| Seats | Two minutes reviewed, ms |\n|---|---|");
    for seats in [1, 2, 4] {
        let seats_text = "[[players]]\ncpu = 10\npace = 180\nhandicap = 50\n".repeat(seats);
        let ticks = 120 * TICK_RATE;
        let text =
            format!("game = 'cellblock'\nmode = 'tournament'\nticks = {ticks}\n{seats_text}");
        let scenario = Scenario::parse(&text, GAMES).unwrap();
        let mut run = scenario.start().recorded();
        scenario.finish(&mut run);
        assert_eq!(run.tick(), ticks);
        let job = ReviewJob::new(Replay::of(&mut run), GAMES).unwrap();
        let time = milliseconds(|| drop(job.complete(|_| {}).unwrap()));
        println!("| {seats} | {time:.0} |");
    }
    println!();
}

/// What a CPU takes of each frame, which is two ticks, in a minute against level 9.
fn time_cpus() {
    println!("| Level | Median frame, ms | 99th percentile | Longest |\n|---|---|---|---|");
    for level in [10, 11] {
        let seat = |level| format!("[[players]]\ncpu = {level}\nhandicap = 25\n");
        let text = format!(
            "game = 'cellblock'\nmode = 'tournament'\n{}{}",
            seat(level),
            seat(9)
        );
        let mut run = Scenario::parse(&text, GAMES).unwrap().start();
        let mut frames = vec![0.0; 3600];
        for tick in 0..2 * frames.len() {
            let mut inputs = Inputs::default();
            frames[tick / 2] += milliseconds(|| inputs[0] = run.bot_input(0).unwrap());
            inputs[1] = run.bot_input(1).unwrap();
            run.step_exactly(inputs);
        }
        assert!(run.outcome().is_none());
        frames.sort_by(f64::total_cmp);
        let [median, high, longest] = [1800, 3564, 3599].map(|rank| frames[rank]);
        println!("| {level} | {median:.2} | {high:.2} | {longest:.2} |");
    }
    println!();
}

fn main() {
    time_cpus();
    time_reviews();
    println!(
        "| Game | An hour replayed, ms | Opening ten minutes, ms | Slowest seek, ms | Synthesiser, % of a core |\n|---|---|---|---|---|"
    );
    for (game, rest, levels) in RUNS {
        let seats: String = levels
            .iter()
            .map(|level| format!("[[players]]\ncpu = {level}\n"))
            .collect();
        let scenario = Scenario::parse(
            &format!("game = '{game}'\nticks = {TEN_MINUTES}\n{rest}\n{seats}"),
            GAMES,
        )
        .unwrap();
        let mut run = scenario.start().recorded();
        scenario.finish(&mut run);
        assert_eq!(run.tick(), TEN_MINUTES);
        let replay = Replay::of(&mut run);
        let start = || replay.clone().play(GAMES).unwrap();

        let hour = milliseconds(|| {
            for mut playback in (0..6).map(|_| start()) {
                playback.run.set_watched(false);
                playback.play_to(u32::MAX).unwrap();
            }
        });

        let mut seeker = start();
        let mut straight = start();
        let mut random = Random::new(0, 0);
        let opening = milliseconds(|| seeker.seek(TEN_MINUTES).unwrap());
        let mut ticks: Vec<_> = (0..200).map(|_| random.below(TEN_MINUTES)).collect();
        ticks.sort_unstable();
        let mut checked: Vec<_> = ticks
            .into_iter()
            .map(|tick| {
                (
                    tick,
                    straight
                        .play_to(tick)
                        .map(|()| straight.run.checksum())
                        .unwrap(),
                )
            })
            .collect();
        random.shuffle(&mut checked);
        let seek = |(tick, checksum)| {
            let time = milliseconds(|| seeker.seek(tick).unwrap());
            assert_eq!(seeker.run.checksum(), checksum);
            time
        };
        let slowest = checked.into_iter().map(seek).fold(0.0, f64::max);

        let mut studio = OfflineMixer::new(60);
        seeker.seek(TEN_MINUTES - 60 * TICK_RATE).unwrap();
        let listen = |_| {
            seeker
                .step()
                .map(|_| milliseconds(|| studio.listen(&mut seeker.run, true)))
                .unwrap()
        };
        let sound = (0..60 * TICK_RATE).map(listen).sum::<f64>() / 600.0;
        println!("| {game} | {hour:.0} | {opening:.0} | {slowest:.1} | {sound:.2} |");
    }
}
