//! The `afterglow` program.

// So that Explorer opens no console window with it.
#![windows_subsystem = "windows"]

mod cli;
mod headless;
mod levels;

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use afterglow::GAMES;
use afterglow_core::Json;
use afterglow_core::host::find_game;
use afterglow_engine::{self as engine, Error, Options, Request, Start};
use clap::{CommandFactory, Parser};
use cli::{Cli, Command};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How a command went. Each is the exit status that it stands for, and the worst of several counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    CheckFailed = 1,
    Refused = 2,
}

impl Status {
    /// Says why on standard error.
    fn because(self, cause: impl Display) -> Self {
        writeln!(std::io::stderr(), "afterglow: {cause}").ok();
        self
    }

    fn of(result: Result<Self, Error>) -> Self {
        result.unwrap_or_else(|error| Self::Refused.because(error))
    }
}

/// Prints a line. A reader that has stopped listening is no reason to panic.
fn say(line: impl Display) {
    writeln!(std::io::stdout(), "{line}").ok();
}

/// A bar on standard error, if that is a terminal.
fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left {msg:24!}");
    ProgressBar::new(length as u64)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// Prints to the terminal that started the program, if one did.
#[cfg(windows)]
#[expect(
    unsafe_code,
    reason = "the standard library has no way to attach a console"
)]
fn attach_console() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes no pointer, and with no console to attach to it only returns an error.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Prints what a generator writes.
fn generated(write: impl FnOnce(&mut Vec<u8>)) -> Status {
    let mut text = Vec::new();
    write(&mut text);
    say(String::from_utf8_lossy(&text).trim_end());
    Status::Done
}

fn main() -> ExitCode {
    #[cfg(windows)]
    attach_console();
    let Cli { command, anywhere } = Cli::parse();
    let options = &anywhere.options();
    let status = Status::of(match command {
        None => open(options, Start::Front),
        Some(Command::Play(args)) => play(options, args),
        Some(Command::Run(args)) => Ok(headless::run(options, &args)),
        Some(Command::Replay(args)) => headless::replay(options, &args),
        Some(Command::Levels(args)) => Ok(levels::check(&args)),
        Some(Command::Doctor) => Ok(doctor(options)),
        Some(Command::Bench(args)) => bench(options, args),
        Some(Command::Completions { shell }) => Ok(generated(|text| {
            clap_complete::generate(shell, &mut Cli::command(), "afterglow", text)
        })),
        Some(Command::Man) => Ok(generated(|text| {
            _ = clap_mangen::Man::new(Cli::command()).render(text)
        })),
    });
    ExitCode::from(status as u8)
}

fn open(options: &Options, start: Start) -> Result<Status, Error> {
    engine::launch(GAMES, options, start).map(|()| Status::Done)
}

fn play(options: &Options, args: cli::Play) -> Result<Status, Error> {
    if let Some(path) = &args.scenario {
        return open(
            options,
            Start::Scenario(engine::read_scenario(path, GAMES)?),
        );
    }
    let mut request = Request::new(find_game(GAMES, &args.game.unwrap_or_default())?);
    (request.mode, request.seed) = (args.mode.unwrap_or_default(), args.seed);
    (request.options, request.players) = (args.options, args.players);
    open(options, Start::Game(request))
}

fn doctor(options: &Options) -> Status {
    let (lines, can_run) = engine::doctor(GAMES, options);
    lines
        .iter()
        .for_each(|(what, found)| say(format_args!("{what:<12} {found}")));
    if can_run {
        Status::Done
    } else {
        Status::CheckFailed
    }
}

fn bench(options: &Options, args: cli::Bench) -> Result<Status, Error> {
    let mut bench = engine::Bench::default();
    (bench.workloads, bench.frames, bench.offscreen) =
        (args.workloads, args.frames as usize, args.offscreen);
    let mut report = |result: Json| {
        let [name, quality] =
            ["workload", "quality"].map(|key| result[key].as_str().unwrap_or_default());
        let [frame, worst, record] = ["frame_ms_median", "frame_ms_p99", "record_ms_median"]
            .map(|key| result[key].as_f64().unwrap_or_default());
        let gpu = result["gpu_ms_median"]
            .as_f64()
            .map(|time| format!("   GPU {time:.2} ms"))
            .unwrap_or_default();
        match args.json {
            true => say(&result),
            false => say(format_args!(
                "{name:<16} {quality:<6} frame {frame:7.2} ms   p99 {worst:7.2} ms   record {record:6.2} ms   {} draws{gpu}",
                result["draws"]
            )),
        }
    };
    engine::bench(GAMES, options, &bench, &mut report).map(|()| Status::Done)
}
