//! The `afterglow` program.

// Without this, Explorer would open a console window with it.
#![windows_subsystem = "windows"]

mod cli;
mod duel;
mod headless;
mod levels;
mod online;
mod outputs;
mod terminal;
mod waiting_link;

use std::process::ExitCode;

use afterglow::GAMES;
use afterglow_core::host::find_game;
use afterglow_engine::{self as engine, Error, Options, RunRequest, Start};
use clap::{CommandFactory, Parser};
use serde_json::Value as Json;

use crate::cli::{Cli, Command};
use crate::terminal::{Status, say};

/// It keeps things of one size together, so a full server touches far fewer pages of memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    terminal::attach();
    let Cli { command, anywhere } = Cli::parse();
    let options = &anywhere.options();
    let result = match command {
        // This is how a desktop starts it. A script names a command, and must never wait on a box.
        None => open(options, Start::Front).inspect_err(engine::alert),
        Some(Command::Play(args)) => play(options, args),
        Some(Command::Serve(args)) => online::serve(args),
        Some(Command::Join(args)) => online::join(options, args),
        Some(Command::Run(args)) => Ok(headless::run(options, &args)),
        Some(Command::Duel(args)) => duel::play(&args),
        Some(Command::Replay(args)) => headless::replay(options, &args),
        Some(Command::Levels(args)) => levels::check(&args),
        Some(Command::Doctor) => doctor(options),
        Some(Command::Bench(args)) => bench(options, args),
        Some(Command::Completions { shell }) => completions(shell),
        Some(Command::Man) => man_page(),
    };
    ExitCode::from(Status::of(result) as u8)
}

fn open(options: &Options, start: Start) -> Result<Status, Error> {
    engine::launch(GAMES, options, start)?;
    Ok(Status::Done)
}

fn play(options: &Options, args: cli::Play) -> Result<Status, Error> {
    if let Some(path) = &args.scenario {
        return open(
            options,
            Start::Scenario(engine::read_scenario(path, GAMES)?),
        );
    }
    let request = RunRequest {
        cabinet: find_game(GAMES, &args.game.unwrap_or_default())?,
        mode: args.mode.unwrap_or_default(),
        seed: args.seed,
        options: args.options,
        players: args.players,
    };
    open(options, Start::Game(request))
}

fn doctor(options: &Options) -> Result<Status, Error> {
    let (lines, can_run) = engine::doctor(GAMES, options);
    for (what, found) in lines {
        say(format_args!("{what:<12} {found}"))?;
    }
    Ok(if can_run {
        Status::Done
    } else {
        Status::CheckFailed
    })
}

fn bench(options: &Options, args: cli::Bench) -> Result<Status, Error> {
    let mut bench = engine::Bench::default();
    bench.workloads = args.workloads;
    bench.frames = args.frames as usize;
    bench.offscreen = args.offscreen;
    let mut printed = Ok(());
    engine::bench(GAMES, options, &bench, &mut |result| {
        if printed.is_ok() {
            printed = say(if args.json {
                result.to_string()
            } else {
                bench_line(&result)
            });
        }
    })?;
    printed?;
    Ok(Status::Done)
}

fn bench_line(result: &Json) -> String {
    let [name, quality] =
        ["workload", "quality"].map(|key| result[key].as_str().unwrap_or_default());
    let [frame, worst, record] = ["frame_ms_median", "frame_ms_p99", "record_ms_median"]
        .map(|key| result[key].as_f64().unwrap_or_default());
    let draws = &result["draws"];
    let gpu = result["gpu_ms_median"]
        .as_f64()
        .map(|time| format!("   GPU {time:.2} ms"))
        .unwrap_or_default();
    format!(
        "{name:<16} {quality:<6} frame {frame:7.2} ms   p99 {worst:7.2} ms   record {record:6.2} ms   {draws} draws{gpu}"
    )
}

fn completions(shell: clap_complete::Shell) -> Result<Status, Error> {
    let mut text = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "afterglow", &mut text);
    say(String::from_utf8_lossy(&text).trim_end())?;
    Ok(Status::Done)
}

fn man_page() -> Result<Status, Error> {
    let mut text = Vec::new();
    clap_mangen::Man::new(Cli::command()).render(&mut text).ok();
    say(String::from_utf8_lossy(&text).trim_end())?;
    Ok(Status::Done)
}
