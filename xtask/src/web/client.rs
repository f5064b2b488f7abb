//! Builds the browser client, and lays it out in `target/web`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use lzma_rust2::{LzipOptions, LzipWriter};
use sha2::{Digest, Sha256};

use super::toolchain::{self, TARGET};
use crate::commands::{asset, cargo, run, target};
use crate::notices;
use crate::tree::{Tree, hex, under};

/// These name the folder that has the code, or tell its size.
const TEMPLATES: [&str; 2] = ["index.html", "service-worker.js"];

/// The best CPU's network adds eight weights at a time. Every browser that can run the loader has this.
const SIMD: &str = "-Ctarget-feature=+simd128";

fn source(name: &str) -> Result<Vec<u8>> {
    asset(&format!("games/arcade/web/{name}"))
}

pub fn folder() -> PathBuf {
    target().join("web")
}

/// `rust_flags` are encoded as Cargo encodes them. It returns what it has written.
pub fn build(rust_flags: Option<&str>) -> Result<Tree> {
    let tree = lay_out(compile(rust_flags)?)?;
    fs::remove_dir_all(folder()).ok();
    for (path, bytes) in &tree {
        let path = folder().join(path);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        fs::write(path, bytes)?;
    }
    println!("the browser client is in {}", folder().display());
    Ok(tree)
}

/// Returns the files of the code.
fn compile(rust_flags: Option<&str>) -> Result<Tree> {
    let client = toolchain::cargo_on_client("build")?;
    let [glue, program] = build_module(client, "afterglow-web", "afterglow", rust_flags)?;
    let unpacker = toolchain::cargo_for_web("build", "afterglow-unpacker")?;
    let [unpacker_glue, unpacker] =
        build_module(unpacker, "afterglow_unpacker", "unpacker", rust_flags)?;
    Ok(Tree::from([
        ("loader.js".into(), source("loader.js")?),
        ("unpacker.js".into(), unpacker_glue),
        ("unpacker.wasm".into(), unpacker),
        ("afterglow.js.lz".into(), lzip(&glue)?),
        ("afterglow.wasm.lz".into(), lzip(&program)?),
    ]))
}

/// Returns its glue in JavaScript, and its WebAssembly.
fn build_module(
    mut build: Command,
    module: &str,
    name: &str,
    rust_flags: Option<&str>,
) -> Result<[Vec<u8>; 2]> {
    let flags: Vec<_> = rust_flags.into_iter().chain([SIMD]).collect();
    build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    run(build.args(["--profile", "web"]))?;
    let built = toolchain::build_folder().join(TARGET).join("web");
    let bound = built.join("bound");
    let mut bindgen = cargo();
    bindgen.args([
        "run",
        "--quiet",
        "--locked",
        "--package",
        "afterglow-bindgen",
    ]);
    run(bindgen
        .arg(built.join(format!("{module}.wasm")))
        .arg(&bound)
        .arg(name))?;
    Ok([
        fs::read(bound.join(format!("{name}.js")))?,
        fs::read(bound.join(format!("{name}_bg.wasm")))?,
    ])
}

fn lzip(bytes: &[u8]) -> Result<Vec<u8>> {
    // A higher preset would only have the page set more memory aside.
    let mut writer = LzipWriter::new(Vec::new(), LzipOptions::with_preset(6));
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

fn lay_out(code: Tree) -> Result<Tree> {
    let mut tree = Tree::from([
        ("icon.svg".into(), asset("assets/icon.svg")?),
        ("icon-512.png".into(), asset("assets/icon-512.png")?),
        (
            "THIRD-PARTY-NOTICES.txt".into(),
            notices::write(&notices::libraries(TARGET)?)?.into(),
        ),
    ]);
    for name in ["manifest.webmanifest", "server.json"]
        .into_iter()
        .chain(TEMPLATES)
    {
        tree.insert(name.into(), source(name)?);
    }

    // Any change gives the folder another name, and so makes the service worker a new one.
    let mut hasher = Sha256::new();
    for bytes in tree.values().chain(code.values()) {
        hasher.update(bytes);
    }
    let app = format!("app-{}", hex(&hasher.finalize()[..6]));
    let size = (code["afterglow.js.lz"].len() + code["afterglow.wasm.lz"].len()).to_string();
    for name in TEMPLATES {
        let text = String::from_utf8(source(name)?)?;
        tree.insert(
            name.into(),
            text.replace("{{app}}", &app)
                .replace("{{bytes}}", &size)
                .into(),
        );
    }
    tree.extend(under(&app, code));
    Ok(tree)
}
