//! Checks the rules of `docs/architecture.md` that no compiler or lint does.

mod imports;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::commands::{cargo, printed_by, root, run};
use crate::web::toolchain;

const PLATFORM_CRATES: [&str; 4] = ["wgpu", "winit", "rodio", "gilrs"];
const SYSTEM_CONDITIONS: [&str; 5] = [
    "cfg(unix",
    "cfg(windows",
    "cfg(target_",
    "cfg(not(target_",
    "cfg!(target_",
];

pub fn check() -> Result<()> {
    let mut faults = Vec::new();
    let games = game_crates()?;
    let portable = [
        vec![
            root().join("engine/core"),
            root().join("engine/net"),
            root().join("engine/shell"),
        ],
        games.clone(),
    ]
    .concat();
    let native =
        ["engine", "engine/server", "games/arcade", "xtask"].map(|folder| root().join(folder));
    for folder in portable.iter().chain(&native) {
        for cycle in imports::cycles(&read_sources(folder)?)? {
            faults.push(format!(
                "in {}, these import each other: {}",
                folder.display(),
                cycle.join(", ")
            ));
        }
    }
    for folder in &portable {
        faults.extend(portability_faults(folder)?);
    }
    faults.extend(engine_faults(&games)?);
    ensure!(faults.is_empty(), "{}", faults.join("\n"));

    // No build for a desktop sees the code for the web.
    run(toolchain::cargo_on_client("clippy")?.args(["--", "-D", "warnings"]))
}

/// Every crate under `games` but the program that gathers them.
fn game_crates() -> Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(root().join("games"))? {
        folders.push(entry?.path());
    }
    folders.retain(|folder| !folder.ends_with("arcade") && folder.join("Cargo.toml").exists());
    Ok(folders)
}

fn package_name(folder: &Path) -> Result<String> {
    let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
    Ok(manifest
        .split('"')
        .nth(1)
        .context("a manifest has no name")?
        .into())
}

/// The text of each Rust file of a crate, by its path from `src`.
fn read_sources(crate_folder: &Path) -> Result<Vec<(String, String)>> {
    let top = crate_folder.join("src");
    let mut sources = Vec::new();
    let mut folders = vec![top.clone()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let name = path
                    .strip_prefix(&top)?
                    .to_string_lossy()
                    .replace('\\', "/");
                sources.push((name, fs::read_to_string(&path)?));
            }
        }
    }
    Ok(sources)
}

fn portability_faults(folder: &Path) -> Result<Vec<String>> {
    let name = package_name(folder)?;
    let tree = printed_by(cargo().args([
        "tree",
        "--locked",
        "--edges",
        "normal",
        "--prefix",
        "none",
        "--package",
        &name,
    ]))?;
    let mut faults = Vec::new();
    for banned in PLATFORM_CRATES {
        if tree
            .lines()
            .any(|line| line.split(' ').next() == Some(banned))
        {
            faults.push(format!("{name} depends on {banned}"));
        }
    }
    if !fs::read_to_string(folder.join("src/lib.rs"))?.contains("clippy::disallowed_methods") {
        faults.push(format!(
            "{name} does not switch on the lints against threads, clocks and files"
        ));
    }
    Ok(faults)
}

/// The engine names no game, and asks which system it is on only in `platform`.
fn engine_faults(games: &[PathBuf]) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for folder in ["engine", "engine/net", "engine/server", "engine/shell"] {
        for (file, text) in read_sources(&root().join(folder))? {
            let code = text
                .split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap_or_default();
            if file.ends_with("tests.rs") {
                continue;
            }
            if !file.starts_with("platform/")
                && SYSTEM_CONDITIONS
                    .iter()
                    .any(|condition| code.contains(condition))
            {
                faults.push(format!("{folder}/src/{file} asks which system it is on"));
            }
            for game in games {
                let package = package_name(game)?;
                let id = package.trim_start_matches("afterglow-");
                let title = format!("{}{}", id[..1].to_uppercase(), &id[1..]);
                // The plain word may be English, as "blocks" and "well" are.
                if [format!("\"{id}\""), format!(" {title}"), id.to_uppercase()]
                    .iter()
                    .any(|name| code.contains(name))
                {
                    faults.push(format!("{folder}/src/{file} names the game {id}"));
                }
            }
        }
    }
    Ok(faults)
}
