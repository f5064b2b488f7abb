//! The downloads for this system. Two runs on one commit give the same bytes.

mod archive;
mod deb;
mod macos;
mod served;

use std::env::consts::{EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};

use crate::commands::{asset, cargo, printed_by, root, run, target};
use crate::tree::{Tree, VERSION, gzip, hex, under};
use crate::web::{client, toolchain};
use crate::{notices, packages};

/// The most that the archive of one processor's program may weigh.
const LARGEST_ARCHIVE: u64 = 12 << 20;

pub fn make() -> Result<()> {
    packages::require(&[packages::to_play(), vec!["dpkg-dev"]].concat())?;
    let triple = printed_by(Command::new("rustc").args(["--print", "host-tuple"]))?
        .trim()
        .to_owned();
    let (platform, triples) = macos::with_both_processors(&triple);
    let name = format!("afterglow-{VERSION}-{platform}");
    let folder = target().join("dist");
    let web_libraries = notices::libraries(toolchain::TARGET)?;
    let web_client = client::build(Some(&rust_flags(toolchain::TARGET, &web_libraries)))?;
    let mut libraries = Vec::new();
    let mut programs = Vec::new();
    for triple in &triples {
        let mut needed = notices::libraries(triple)?;
        build(triple, &needed)?;
        programs.push(target().join(format!("{triple}/dist/afterglow{EXE_SUFFIX}")));
        needed.retain(|library| {
            libraries
                .iter()
                .all(|known: &notices::Library| known.folder != library.folder)
        });
        libraries.extend(needed);
    }
    let program = match &programs[..] {
        [only] => only.clone(),
        several => macos::join(several)?,
    };
    let documents = Tree::from([
        ("LICENSE-MIT".into(), asset("LICENSE-MIT")?),
        ("LICENSE-APACHE".into(), asset("LICENSE-APACHE")?),
        (
            "THIRD-PARTY-NOTICES.txt".into(),
            notices::write(&libraries)?.into(),
        ),
    ]);
    let manual = manual()?;

    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder)?;
    let (mut tree, inside) = match OS {
        "windows" => (Tree::new(), "afterglow.exe"),
        "macos" => (app_bundle()?, "Afterglow.app/Contents/MacOS/afterglow"),
        _ => (desktop_files(&program)?, "bin/afterglow"),
    };
    tree.insert(inside.into(), fs::read(&program)?);
    if OS == "linux" {
        let all = documents
            .clone()
            .into_iter()
            .chain(manual.clone())
            .collect();
        let installed = tree
            .clone()
            .into_iter()
            .chain(under("share/doc/afterglow", all))
            .collect();
        let package = deb::pack(&under("usr", installed), &folder)?;
        try_out(&deb::unpack(&package)?.join("usr").join(inside))?;
    } else if OS == "macos" {
        tree.extend(under("Afterglow.app/Contents/Resources", documents.clone()));
        tree = macos::sign(&tree)?;
    }
    tree.extend(documents.clone().into_iter().chain(manual));
    let packed = archive::pack(&under(&name, tree), &folder, &name)?;
    let size = packed.metadata()?.len();
    ensure!(
        size <= LARGEST_ARCHIVE * triples.len() as u64,
        "the archive has grown to {size} bytes"
    );
    // The client is the same for every system, so one of them makes its zip.
    if OS == "linux" {
        let files = documents.into_iter().chain(web_client.clone()).collect();
        let name = format!("afterglow-{VERSION}-web");
        fs::write(
            folder.join(format!("{name}.zip")),
            archive::zip(&under(&name, files))?,
        )?;
    }
    write_sums(&folder)?;
    let unpacked = archive::unpack(&packed)?.join(&name).join(inside);
    try_out(&unpacked)?;
    served::check(&unpacked, &web_client)
}

/// Flags that keep every path of this machine out of what is built.
fn rust_flags(triple: &str, libraries: &[notices::Library]) -> String {
    let mut sources: Vec<_> = libraries
        .iter()
        .filter_map(|library| library.folder.parent())
        .collect();
    sources.sort();
    sources.dedup();
    let remaps = sources
        .into_iter()
        .map(|source| format!("--remap-path-prefix={}=crates", source.display()));
    let mut flags: Vec<_> = remaps
        .chain([format!("--remap-path-prefix={}=target", target().display())])
        .collect();
    if triple.ends_with("msvc") {
        // No runtime to install, and no time stamp.
        flags.extend(["-Ctarget-feature=+crt-static", "-Clink-arg=/Brepro"].map(String::from));
    }
    flags.join("\x1f")
}

/// Builds the program, with the browser client inside.
fn build(triple: &str, libraries: &[notices::Library]) -> Result<()> {
    run(cargo()
        .args(["build", "--locked", "--profile", "dist", "--target", triple])
        .env("AFTERGLOW_WEB_CLIENT", client::folder())
        .env("CARGO_ENCODED_RUSTFLAGS", rust_flags(triple, libraries)))
}

/// The README and its pages, without their pictures.
fn manual() -> Result<Tree> {
    let names = fs::read_dir(root().join("docs"))?
        .flatten()
        .map(|entry| format!("docs/{}", entry.file_name().display()));
    let pages = names
        .filter(|name| name.ends_with(".md"))
        .chain(["README.md".into()]);
    pages
        .map(|page| Ok((page.clone(), asset(&page)?)))
        .collect()
}

fn desktop_files(program: &Path) -> Result<Tree> {
    let generate = |arguments: &[&str]| {
        printed_by(Command::new(program).args(arguments)).map(String::into_bytes)
    };
    let files = [
        (
            "applications/afterglow.desktop",
            asset("assets/afterglow.desktop")?,
        ),
        (
            "icons/hicolor/scalable/apps/afterglow.svg",
            asset("assets/icon.svg")?,
        ),
        (
            "icons/hicolor/512x512/apps/afterglow.png",
            asset("assets/icon-512.png")?,
        ),
        ("man/man1/afterglow.1.gz", gzip(&generate(&["man"])?)?),
        (
            "bash-completion/completions/afterglow",
            generate(&["completions", "bash"])?,
        ),
        (
            "zsh/vendor-completions/_afterglow",
            generate(&["completions", "zsh"])?,
        ),
        (
            "fish/vendor_completions.d/afterglow.fish",
            generate(&["completions", "fish"])?,
        ),
    ];
    Ok(files
        .into_iter()
        .map(|(path, bytes)| (format!("share/{path}"), bytes))
        .collect())
}

fn app_bundle() -> Result<Tree> {
    // An icon file is a list of pictures, each with a tag and a length. `ic09` is a PNG of 512 pixels.
    let tagged =
        |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
    let files = Tree::from([
        (
            "Info.plist".into(),
            String::from_utf8(asset("assets/Info.plist")?)?
                .replace("VERSION", VERSION)
                .into(),
        ),
        (
            "Resources/afterglow.icns".into(),
            tagged(b"icns", &tagged(b"ic09", &asset("assets/icon-512.png")?)),
        ),
    ]);
    Ok(under("Afterglow.app/Contents", files))
}

fn write_sums(folder: &Path) -> Result<()> {
    let mut files: Vec<_> = fs::read_dir(folder)?
        .flatten()
        .map(|entry| entry.file_name())
        .collect();
    files.sort();
    let mut sums = String::new();
    for name in files {
        let digest = Sha256::digest(fs::read(folder.join(&name))?);
        sums += &format!("{}  {}\n", hex(&digest), name.display());
    }
    print!("{sums}");
    Ok(fs::write(folder.join("SHA256SUMS"), sums)?)
}

/// An unpacked program must verify every committed replay.
fn try_out(program: &Path) -> Result<()> {
    for replay in fs::read_dir(root().join("samples/replays"))? {
        let end = printed_by(
            Command::new(program)
                .arg("replay")
                .arg(replay?.path())
                .arg("--json")
                .current_dir(target()),
        )?;
        ensure!(
            end.contains("checksum"),
            "{} printed no end state",
            program.display()
        );
    }
    println!("{} plays the sample replays", program.display());
    Ok(())
}
