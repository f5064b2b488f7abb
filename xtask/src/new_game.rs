//! A new game's crate, made from the example, and its lines in the arcade.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::commands::{cargo, root, run};

const EXAMPLE: &str = include_str!("../../games/arcade/examples/rally/game.rs");

/// Keeps a game away from threads, clocks and files, which a browser does not have.
const PORTABILITY_LINTS: &str = "#![forbid(clippy::disallowed_methods, clippy::disallowed_types)]";

pub fn add(name: &str) -> Result<()> {
    let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    let is_valid = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(is_plain)
        && name.len() <= 16;
    ensure!(
        is_valid,
        "a game's name is up to 16 lower-case letters and digits, and starts with a letter"
    );
    let folder = root().join("games").join(name);
    let package = format!("afterglow-{name}");
    let read = |path| fs::read_to_string(root().join(path));
    ensure!(
        !folder.exists() && !read("Cargo.toml")?.contains(&format!("\n{package} ")),
        "`{name}` is taken"
    );

    let library = package.replace('-', "_");
    let kind = format!("{}{}Game", name[..1].to_uppercase(), &name[1..]);
    let additions = [
        (
            "Cargo.toml",
            "afterglow-well =",
            format!("{package} = {{ path = \"games/{name}\" }}\n"),
        ),
        (
            "games/arcade/Cargo.toml",
            "clap.workspace",
            format!("{package}.workspace = true\n"),
        ),
        (
            "games/arcade/src/lib.rs",
            "];",
            format!("    Cabinet::of::<{library}::{kind}>(),\n"),
        ),
    ];
    let mut files = Vec::new();
    for (path, before, line) in additions {
        let mut text = read(path)?;
        text.insert_str(
            text.find(before)
                .with_context(|| format!("{path} has no `{before}` to add the game before"))?,
            &line,
        );
        files.push((root().join(path), text));
    }
    let inherited = "version.workspace = true\nedition.workspace = true\nrust-version.workspace = true\nlicense.workspace = true";
    let dependencies = "[dependencies]\nafterglow-core.workspace = true\nserde.workspace = true\n\n[lints]\nworkspace = true";
    let test = format!(
        "//! The checks that every game must pass.\n\n#[test]\nfn it_conforms() {{\n    afterglow_core::conformance::check::<{library}::{kind}>();\n}}\n"
    );
    let source = EXAMPLE
        .replace("RallyGame", &kind)
        .replace("\"rally\"", &format!("{name:?}"))
        .replace("RALLY", &name.to_uppercase());
    // The lints go after the crate's description, which is its first paragraph.
    let source = source.replacen("\n\n", &format!("\n\n{PORTABILITY_LINTS}\n\n"), 1);
    files.extend([
        (
            folder.join("Cargo.toml"),
            format!("[package]\nname = \"{package}\"\n{inherited}\n\n{dependencies}\n"),
        ),
        (folder.join("src/lib.rs"), source),
        (folder.join("tests/conformance.rs"), test),
    ]);
    for (path, text) in files {
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(path, text)?;
    }
    // The other chores insist on a lock file that is up to date.
    run(cargo().args(["update", "--workspace", "--quiet"]))?;
    println!(
        "Edit games/{name}/src/lib.rs, and try it with: cargo xtask play play {name}\ndocs/writing-a-game.md has the rest."
    );
    Ok(())
}
