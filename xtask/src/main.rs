//! The project's chores: `cargo xtask --help`.

mod bench;
mod commands;
mod dist;
mod layers;
mod new_game;
mod notices;
mod packages;
mod screenshots;
mod tree;
mod web;

use std::process::Command;

use anyhow::Result;
use clap::Parser;

use crate::commands::{build_release, cargo, run, target};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Build the arcade and start it
    #[command(disable_help_flag = true)]
    Play {
        /// Passed on to afterglow
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build the browser client, in target/web
    Web,
    /// Build the browser client and the server, and start that
    #[command(disable_help_flag = true)]
    Serve {
        /// Passed on to afterglow serve
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Run the tests
    Test {
        /// Run the long ones instead, and show their figures
        #[arg(long)]
        long: bool,
        /// Run only those that need a browser
        #[arg(long, conflicts_with_all = ["long", "filter"])]
        web: bool,
        /// Only tests whose names contain this
        filter: Option<String>,
    },
    /// Check the rules of docs/architecture.md, and lint the browser client
    Layers,
    /// Measure against release 1, macroquad and LÖVE, and print each target
    Bench {
        /// Times to go through all the workloads
        #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
        rounds: u32,
        /// Measure against an earlier commit instead
        #[arg(long, value_name = "COMMIT")]
        against: Option<String>,
        /// Measure the browser client instead
        #[arg(long, conflicts_with = "against")]
        web: bool,
    },
    /// Measure the server under load, against a bare relay. It needs Linux
    #[command(disable_help_flag = true)]
    Load {
        /// See `cargo xtask load --help`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Teach the best CPU's network by self-play
    #[command(disable_help_flag = true)]
    Tune {
        /// See `cargo xtask tune --help`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Make this system's downloads in target/dist
    Dist,
    /// Add a game to the arcade, starting from a small one that works
    NewGame {
        /// Lower-case letters and digits, such as `rally`
        name: String,
    },
    /// Take the README's pictures again
    Screenshots,
    /// Time a program's start, and weigh its memory and processor use
    #[command(hide = true)]
    Probe {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true, required = true)]
        command: Vec<String>,
    },
    /// Time a program from a key event to changed pixels
    #[command(hide = true)]
    Latency {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true, required = true)]
        command: Vec<String>,
    },
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Play { arguments } => {
            packages::require(&packages::to_play())?;
            run(Command::new(build_release()?).args(arguments))
        }
        Chore::Web => web::client::build(None).map(drop),
        Chore::Serve { arguments } => serve(&arguments),
        Chore::Test { web: true, .. } => web::in_browser::test(),
        Chore::Test { long, filter, .. } => test(long, filter),
        Chore::Layers => layers::check(),
        Chore::Bench { web: true, .. } => web::in_browser::bench(),
        Chore::Bench {
            rounds,
            against: None,
            ..
        } => bench::against_peers(rounds),
        Chore::Bench {
            rounds,
            against: Some(commit),
            ..
        } => bench::against_commit(rounds, &commit),
        Chore::Probe { command } => bench::probe::footprint(&command),
        Chore::Latency { command } => bench::latency::measure(&command),
        Chore::Load { arguments } => load(&arguments),
        Chore::Tune { arguments } => run(cargo()
            .args([
                "run",
                "--release",
                "--locked",
                "--package",
                "afterglow-tune",
                "--",
            ])
            .args(arguments)),
        Chore::Dist => dist::make(),
        Chore::NewGame { name } => new_game::add(&name),
        Chore::Screenshots => screenshots::take(),
    }
}

fn test(long: bool, filter: Option<String>) -> Result<()> {
    packages::require(&packages::to_test())?;
    let mut command = cargo();
    command
        .args(["test", "--workspace", "--locked", "--no-fail-fast"])
        .args(&filter);
    if long {
        web::in_browser::install_node()?;
        command.args(["--", "--ignored", "--nocapture"]);
    }
    run(&mut command)?;
    if cfg!(target_os = "linux") && !long && filter.is_none() {
        web::in_browser::test()?;
    }
    Ok(())
}

fn serve(arguments: &[String]) -> Result<()> {
    packages::require(&packages::to_play())?;
    web::client::build(None)?;
    run(Command::new(build_release()?)
        .arg("serve")
        .args(arguments)
        .env("CELLBLOCK_WEB_DIR", web::client::folder()))
}

fn load(arguments: &[String]) -> Result<()> {
    run(cargo().args([
        "build",
        "--release",
        "--locked",
        "--package",
        "afterglow-load",
    ]))?;
    // Each player is a socket, and many systems allow a process only 1,024 files until it asks.
    let script = r#"ulimit -n "$(ulimit -Hn)"; exec taskset --cpu-list 0 "$0" "$@""#;
    run(Command::new("sh")
        .args(["-c", script])
        .arg(target().join("release/afterglow-load"))
        .args(arguments))
}
