//! The licences of everything that is built into the program.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::commands::{cargo, printed_by, root};

pub struct Library {
    name: String,
    /// Its version, licence and authors.
    about: String,
    pub folder: PathBuf,
}

/// Other people's crates that the program is made of on one target.
pub fn libraries(triple: &str) -> Result<Vec<Library>> {
    let arguments = [
        "tree",
        "--locked",
        "-p",
        "afterglow",
        "-e",
        "normal",
        "--prefix",
        "none",
        "--target",
        triple,
    ];
    let mut tree = cargo();
    tree.args(arguments);
    if triple.starts_with("wasm") {
        tree.args(["-p", "afterglow-unpacker"]);
    }
    let used = printed_by(&mut tree)?;
    let metadata = printed_by(cargo().args([
        "metadata",
        "--locked",
        "--format-version",
        "1",
        "--filter-platform",
        triple,
    ]))?;
    let metadata: Value = metadata.parse()?;
    let library = |package: &Value| {
        let [name, version, manifest] =
            ["name", "version", "manifest_path"].map(|key| package[key].as_str());
        // Our own crates have no source.
        if !package["source"].is_string() {
            return None;
        }
        let name = name?;
        let version = version?;
        used.lines()
            .find(|line| line.split(' ').take(2).eq([name, &format!("v{version}")]))?;
        let authors = package["authors"]
            .as_array()?
            .iter()
            .filter_map(Value::as_str)
            .map(|author| format!("; {author}"));
        let about = format!(
            "{version} ({}){}",
            package["license"].as_str().unwrap_or("see below"),
            authors.collect::<String>()
        );
        Some(Library {
            name: name.into(),
            about,
            folder: Path::new(manifest?).parent()?.into(),
        })
    };
    Ok(metadata["packages"]
        .as_array()
        .context("cargo listed no packages")?
        .iter()
        .filter_map(library)
        .collect())
}

pub fn write(libraries: &[Library]) -> Result<String> {
    let mut users = BTreeMap::<String, Vec<&str>>::new();
    let mut note = |user, path: PathBuf| -> Result<()> {
        let text = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        users
            .entry(String::from_utf8_lossy(&text).trim().replace("\r\n", "\n"))
            .or_default()
            .push(user);
        Ok(())
    };
    note(
        "the font Press Start 2P",
        root().join("assets/fonts/PressStart2P-OFL.txt"),
    )?;
    note("the font VT323", root().join("assets/fonts/VT323-OFL.txt"))?;
    // A browser knows its pads by itself.
    if let Some(pads) = libraries.iter().find(|library| library.name == "gilrs") {
        note(
            "the pad database SDL_GameControllerDB",
            pads.folder.join("SDL_GameControllerDB/LICENSE"),
        )?;
    }
    for library in libraries {
        for file in fs::read_dir(&library.folder)?
            .flatten()
            .filter(|file| file.path().is_file())
        {
            let name = file.file_name().to_string_lossy().to_uppercase();
            if ["LICEN", "UNLICEN", "COPYING", "COPYRIGHT", "NOTICE"]
                .iter()
                .any(|start| name.starts_with(start))
            {
                note(&library.name, file.path())?;
            }
        }
    }
    let list: String = libraries
        .iter()
        .map(|library| format!("{} {}\n", library.name, library.about))
        .collect();
    let texts: String = users
        .iter()
        .map(|(text, users)| format!("\n\n======== {}\n\n{text}\n", users.join(", ")))
        .collect();
    Ok(format!(
        "Afterglow contains two fonts, on a desktop a database of pads, Rust's standard library (MIT OR Apache-2.0) and these crates.\nTheir licence files follow the list.\n\n{list}{texts}"
    ))
}
