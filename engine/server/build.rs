//! Builds the browser client into the server, if `AFTERGLOW_WEB_CLIENT` names its folder.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const VARIABLE: &str = "AFTERGLOW_WEB_CLIENT";

/// Adds an entry of Rust for each file under a folder.
fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{name}/"), entries)?;
        } else {
            entries.push(format!("({name:?}, include_bytes!({:?}))", entry.path()));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed={VARIABLE}");
    let mut entries = Vec::new();
    if let Some(folder) = env::var_os(VARIABLE) {
        println!("cargo::rerun-if-changed={}", folder.display());
        list(Path::new(&folder), "", &mut entries)?;
    }
    entries.sort();
    let output = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(
        output.join("client.rs"),
        format!("&[{}]", entries.join(",")),
    )
}
