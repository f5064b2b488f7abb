//! The server's benchmark. Players send recorded journals at their real pace, to our server and
//! then to a bare relay. `docs/performance.md` has the method.

mod players;
mod recording;
mod relay;
mod server_process;

use std::rc::Rc;
use std::time::Duration;

use afterglow_core::Cabinet;
use anyhow::{Result, ensure};
use clap::Parser;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::sleep;

use crate::players::Traffic;
use crate::recording::Recording;
use crate::server_process::{Kind, ServerProcess};

/// The same as in `afterglow`. The relay has it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const GAMES: &[Cabinet] = &[Cabinet::online::<afterglow_cellblock::Cellblock>()];

/// Matches start one after another over this time. The last has passed its count after the next.
const RAMP: Duration = Duration::from_secs(6);
const SETTLE: Duration = Duration::from_secs(5);
const MEASURE: Duration = Duration::from_secs(20);
/// How many of the short matches are played at once.
const CHURN_AT_ONCE: usize = 500;

#[derive(Parser)]
#[command(bin_name = "cargo xtask load")]
struct Arguments {
    /// Matches at once. A tenth as many are measured too
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u16).range(10..=5000))]
    matches: u16,
    /// Times to measure each. 0 leaves that out
    #[arg(long, default_value_t = 3)]
    rounds: u8,
    /// Short matches that come and go, to show whether memory is given back. 0 leaves that out
    #[arg(long, default_value_t = 10_000)]
    churn: usize,
    /// Be the server under load, until standard input closes
    #[arg(long, hide = true)]
    be: Option<Kind>,
    #[arg(long, hide = true, value_delimiter = ',')]
    seeds: Vec<u64>,
}

/// What one server did under one load.
struct Figures {
    /// The share of one core.
    processor: f64,
    median_ms: f64,
    p99_ms: f64,
    kib_a_player: f64,
    bytes_a_second: f64,
    messages_a_second: f64,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if let Some(kind) = arguments.be {
        return server_process::be(kind, GAMES, arguments.seeds);
    }
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    LocalSet::new().block_on(&runtime, run(&arguments))
}

async fn run(arguments: &Arguments) -> Result<()> {
    if arguments.rounds > 0 {
        compare(arguments.matches.into(), arguments.rounds).await?;
    }
    if arguments.churn > 0 {
        churn(arguments.churn).await?;
    }
    Ok(())
}

async fn compare(many: usize, round_count: u8) -> Result<()> {
    let recordings = recording::long_matches(GAMES, RAMP + SETTLE + MEASURE);
    let mut rounds = Vec::new();
    println!("server   matches  processor  median    p99   memory  traffic  messages");
    for _ in 0..round_count {
        let ours = measure(Kind::Afterglow, many, &recordings).await?;
        let relay = measure(Kind::Relay, many, &recordings).await?;
        let few = measure(Kind::Afterglow, many / 10, &recordings).await?;
        rounds.push([
            ours.p99_ms,
            ours.processor / relay.processor,
            ours.kib_a_player,
            ours.bytes_a_second,
            ours.processor / few.processor,
        ]);
    }
    let targets = [
        ("relay time at the 99th percentile, ms", 20.0),
        ("processor time, over the bare relay's", 1.5),
        ("memory for a player, KiB", 40.0),
        ("traffic for a player, bytes a second", 2000.0),
        ("processor time, over that of a tenth as many", 10.0),
    ];
    for (index, (name, limit)) in targets.into_iter().enumerate() {
        let mut values = Vec::from_iter(rounds.iter().map(|round| round[index]));
        values.sort_by(f64::total_cmp);
        let median = values[values.len() / 2];
        let verdict = if median <= limit { "holds" } else { "MISSED" };
        println!(
            "{name}: {median:.2} ({:.2} to {:.2}), at most {limit}: {verdict}",
            values[0],
            values[values.len() - 1]
        );
    }
    Ok(())
}

async fn measure(kind: Kind, matches: usize, recordings: &Rc<[Recording]>) -> Result<Figures> {
    let server = ServerProcess::start(kind, recordings)?;
    let idle_memory = server.memory_in_kib()?;
    let traffic = Rc::new(Traffic::default());
    let mut tasks = JoinSet::new();
    for number in 0..matches {
        let playing = players::play(
            kind,
            server.address,
            number,
            recordings.clone(),
            traffic.clone(),
        );
        tasks.spawn_local(async move {
            sleep(RAMP.mul_f64(number as f64 / matches as f64)).await;
            playing.await
        });
    }
    sleep(RAMP + SETTLE).await;
    traffic.reset();
    let processor_before = server.processor_time()?;
    sleep(MEASURE).await;
    let processor = server.processor_time()? - processor_before;
    if let Some(ended) = tasks.try_join_next() {
        ended??;
        anyhow::bail!("a match ended while it was being measured");
    }

    let players = 2.0 * matches as f64;
    ensure!(traffic.messages() > 0, "nothing was relayed");
    let figures = Figures {
        processor: processor.as_secs_f64() / MEASURE.as_secs_f64(),
        median_ms: traffic.percentile(0.5),
        p99_ms: traffic.percentile(0.99),
        kib_a_player: (server.memory_in_kib()? - idle_memory) / players,
        bytes_a_second: traffic.bytes.get() as f64 / MEASURE.as_secs_f64() / players,
        messages_a_second: f64::from(traffic.messages()) / MEASURE.as_secs_f64(),
    };
    println!(
        "{:<10} {matches:5} {:9.1}% {:5.1} ms {:4.1} ms {:4.1} KiB {:4.0} B/s {:7.0}/s",
        format!("{kind:?}"),
        100.0 * figures.processor,
        figures.median_ms,
        figures.p99_ms,
        figures.kib_a_player,
        figures.bytes_a_second,
        figures.messages_a_second
    );
    tasks.shutdown().await;
    Ok(figures)
}

async fn churn(matches: usize) -> Result<()> {
    let recordings = recording::short_matches(GAMES);
    let server = ServerProcess::start(Kind::Afterglow, &recordings)?;
    let traffic = Rc::new(Traffic::default());
    let mut tasks = JoinSet::new();
    for number in 0..matches + CHURN_AT_ONCE - 1 {
        if number < matches {
            tasks.spawn_local(players::play(
                Kind::Afterglow,
                server.address,
                number,
                recordings.clone(),
                traffic.clone(),
            ));
        }
        // A crowd from one address at one instant would be turned away.
        sleep(RAMP / CHURN_AT_ONCE as u32).await;
        let Some(ended) = (number + 1).checked_sub(CHURN_AT_ONCE) else {
            continue;
        };
        if let Some(result) = tasks.join_next().await {
            result??;
        }
        if (ended + 1).is_multiple_of(matches.div_ceil(10)) {
            println!(
                "after {:6} matches: {:.1} MiB",
                ended + 1,
                server.memory_in_kib()? / 1024.0
            );
        }
    }
    Ok(())
}
