//! Where things are, and running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .unwrap_or(Path::new("."))
}

pub fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// Returns the program's path.
pub fn build_release() -> Result<PathBuf> {
    run(cargo().args(["build", "--release", "--locked"]))?;
    Ok(target().join(format!("release/afterglow{}", std::env::consts::EXE_SUFFIX)))
}

/// Builds the program as the tests do, so that no crate is built twice, and returns its path.
pub fn build_for_tests() -> Result<PathBuf> {
    run(cargo().args(["test", "--workspace", "--locked", "--no-run", "--quiet"]))?;
    Ok(target().join(format!("debug/afterglow{}", std::env::consts::EXE_SUFFIX)))
}

/// A file of the checkout.
pub fn asset(path: &str) -> Result<Vec<u8>> {
    std::fs::read(root().join(path)).with_context(|| format!("cannot read {path}"))
}

pub fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command
        .status()
        .with_context(|| format!("cannot start {name}"))?;
    ensure!(status.success(), "{name} failed ({status})");
    Ok(())
}

/// Runs a command, and returns what it printed.
pub fn printed_by(command: &mut Command) -> Result<String> {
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
pub fn on_desk(
    script: &str,
    program: &Path,
    arguments: &[&str],
    variables: &[(&str, &str)],
) -> Result<String> {
    let file = target().join("desk-script.txt");
    std::fs::write(&file, script)?;
    let mut desk = Command::new(root().join("xtask/desk/desk.py"));
    desk.current_dir(root()).envs(variables.iter().copied());
    // A window of 1920 by 1080 needs room for its title bar.
    desk.args(["--screen", "2048x1200"]);
    desk.arg(file).arg("--").arg(program).args(arguments);
    printed_by(&mut desk)
}
