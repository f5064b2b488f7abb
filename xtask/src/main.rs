//! The project's chores: `cargo xtask --help`.

mod bench;
mod dist;
mod new_game;
mod packages;
mod probe;
mod screenshots;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Parser;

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
    /// Run the tests
    Test {
        /// Run the long ones instead, and show their figures
        #[arg(long)]
        long: bool,
        /// Only tests whose names contain this
        filter: Option<String>,
    },
    /// Measure against macroquad and LÖVE, and print each target
    Bench {
        /// Times to go through all the workloads
        #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
        rounds: u32,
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
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Play { arguments } => {
            packages::require(&packages::to_play())?;
            run(Command::new(build_release()?).args(arguments))
        }
        Chore::Test { long, filter } => {
            packages::require(&packages::to_test())?;
            let rest: &[_] = if long {
                &["--", "--ignored", "--nocapture"]
            } else {
                &[]
            };
            run(cargo()
                .args(["test", "--workspace", "--locked", "--no-fail-fast"])
                .args(filter)
                .args(rest))
        }
        Chore::Bench { rounds } => bench::compare(rounds),
        Chore::Probe { command } => probe::watch(&command),
        Chore::Dist => dist::make(),
        Chore::NewGame { name } => new_game::add(&name),
        Chore::Screenshots => screenshots::take(),
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .unwrap_or(Path::new("."))
}

fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

fn build_release() -> Result<PathBuf> {
    run(cargo().args(["build", "--release", "--locked"]))?;
    Ok(target().join(format!("release/afterglow{}", std::env::consts::EXE_SUFFIX)))
}

fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command
        .status()
        .with_context(|| format!("cannot start {name}"))?;
    ensure!(status.success(), "{name} failed ({status})");
    Ok(())
}

/// Runs a command, and returns what it printed.
fn printed_by(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot start {name}"))?;
    ensure!(
        output.status.success(),
        "{name} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a program through a script on a private desktop, and returns what it printed.
fn on_desk(
    script: &str,
    program: &Path,
    arguments: &[&str],
    variables: &[(&str, &str)],
) -> Result<String> {
    let file = target().join("desk-script.txt");
    std::fs::write(&file, script)?;
    let mut desk = Command::new(root().join("xtask/desk/desk.py"));
    desk.current_dir(root())
        .arg(file)
        .arg("--")
        .arg(program)
        .args(arguments)
        .envs(variables.iter().copied());
    printed_by(&mut desk)
}
