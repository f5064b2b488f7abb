//! A Rust that can build for the web. Only the chores that need one set it up.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

use crate::commands::{cargo, printed_by, root, run, target};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// The oldest pair on conda-forge that can build this workspace.
const CONDA_PACKAGES: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

fn has_target() -> bool {
    let folder =
        printed_by(Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]));
    folder.is_ok_and(|folder| Path::new(folder.trim()).is_dir())
}

/// Where rustup has no target to give, a second toolchain comes from conda-forge. It returns the
/// folder of that one's programs.
fn set_up() -> Result<Option<PathBuf>> {
    let prefix = target().join("web-toolchain");
    let programs = Some(prefix.join("bin"));
    if has_target() {
        return Ok(None);
    }
    if prefix.join("lib/rustlib").join(TARGET).is_dir() {
        return Ok(programs);
    }
    if run(Command::new("rustup").args(["target", "add", TARGET])).is_ok() && has_target() {
        return Ok(None);
    }
    for installer in ["micromamba", "mamba", "conda"] {
        let mut create = Command::new(installer);
        create.args([
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel",
            "conda-forge",
            "--prefix",
        ]);
        if run(create.arg(&prefix).args(CONDA_PACKAGES)).is_ok() {
            return Ok(programs);
        }
    }
    bail!(
        "the browser client needs Rust's {TARGET} target, and rustup cannot add it. Install that target from your system's packages, or put micromamba or conda on the path"
    )
}

/// A cargo command on the client's program.
pub fn cargo_on_client(subcommand: &str) -> Result<Command> {
    let mut command = cargo_for_web(subcommand, "afterglow")?;
    command.args(["--features", "web", "--bin", "afterglow-web"]);
    Ok(command)
}

/// A cargo command on a package that runs in a page, with a build folder of its own.
pub fn cargo_for_web(subcommand: &str, package: &str) -> Result<Command> {
    let mut command = cargo();
    if let Some(programs) = set_up()? {
        let usual_path = env::var_os("PATH").unwrap_or_default();
        command = Command::new(programs.join("cargo"));
        command.env(
            "PATH",
            env::join_paths([programs].into_iter().chain(env::split_paths(&usual_path)))?,
        );
    }
    command
        .current_dir(root())
        .env("CARGO_TARGET_DIR", build_folder())
        .args([
            subcommand,
            "--locked",
            "--target",
            TARGET,
            "--package",
            package,
        ]);
    Ok(command)
}

pub fn build_folder() -> PathBuf {
    target().join("wasm")
}
