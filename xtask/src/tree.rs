//! The files of a download, before they are packed.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};

use crate::commands::target;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Files by their paths. The one named `afterglow` in `bin` or `MacOS` is executable.
pub type Tree = BTreeMap<String, Vec<u8>>;

pub fn mode_of(path: &str) -> u32 {
    if path.ends_with("bin/afterglow") || path.ends_with("MacOS/afterglow") {
        0o755
    } else {
        0o644
    }
}

pub fn under(folder: &str, tree: Tree) -> Tree {
    tree.into_iter()
        .map(|(path, bytes)| (format!("{folder}/{path}"), bytes))
        .collect()
}

pub fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// An empty folder to work in.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let folder = target().join("dist-scratch").join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
