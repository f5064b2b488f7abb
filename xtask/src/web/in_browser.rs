//! Runs the scripts of `games/arcade/tests/browser`, which drive the client in Chromium.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::client;
use crate::commands::{build_for_tests, printed_by, root, run};
use crate::packages;

fn scripts() -> PathBuf {
    root().join("games/arcade/tests/browser")
}

/// Installs Node, and the packages that tests use.
pub fn install_node() -> Result<()> {
    if printed_by(Command::new("npm").arg("--version")).is_err() {
        packages::require(&["nodejs", "npm"])?;
    }
    run(Command::new("npm")
        .args(["ci", "--no-audit", "--no-fund"])
        .current_dir(root()))
}

/// Node, with all that the scripts need built and installed.
fn node() -> Result<Command> {
    let mut needed = packages::to_test();
    needed.push("chromium");
    packages::require(&needed)?;
    install_node()?;
    client::build(None)?;
    let mut node = Command::new("node");
    node.current_dir(root())
        .env("AFTERGLOW_PROGRAM", build_for_tests()?)
        .env("AFTERGLOW_CLIENT", client::folder());
    Ok(node)
}

/// The files run one after another, since each browser takes all the processors that there are.
pub fn test() -> Result<()> {
    let mut files = Vec::new();
    for entry in fs::read_dir(scripts())? {
        files.push(entry?.path());
    }
    files.retain(|file| file.to_string_lossy().ends_with(".test.js"));
    files.sort();
    run(node()?
        .args(["--test", "--test-concurrency=1", "--test-reporter=spec"])
        .args(files))
}

pub fn bench() -> Result<()> {
    run(node()?.arg(scripts().join("bench.js")))
}
