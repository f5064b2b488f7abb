//! The package for Debian and Ubuntu, made with their own tools.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::archive::EPOCH;
use crate::commands::{printed_by, run};
use crate::tree::{Tree, VERSION, scratch};

/// Libraries that are loaded as the program runs, and so cannot be found by looking at it.
const LOADED: &str = "libxkbcommon0, libxkbcommon-x11-0, libx11-6, libx11-xcb1, libxcursor1, libxi6, libvulkan1, libegl1";

pub fn pack(tree: &Tree, folder: &Path) -> Result<PathBuf> {
    let work = scratch("deb")?;
    let package = "debian/afterglow";
    let write = |path: &str, bytes: &[u8]| {
        let path = work.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&work)).and_then(|()| fs::write(path, bytes))
    };
    for (path, bytes) in tree {
        write(&format!("{package}/{path}"), bytes)?;
    }
    write(
        &format!("{package}/usr/share/doc/afterglow/copyright"),
        &tree["usr/share/doc/afterglow/LICENSE-MIT"],
    )?;
    write(
        "debian/control",
        b"Source: afterglow\n\nPackage: afterglow\nArchitecture: any\n",
    )?;

    let program = format!("{package}/usr/bin/afterglow");
    let linked = printed_by(
        Command::new("dpkg-shlibdeps")
            .args(["-O", &program])
            .current_dir(&work),
    )?;
    let linked = linked
        .trim()
        .strip_prefix("shlibs:Depends=")
        .context("dpkg-shlibdeps found no libraries")?;
    let architecture = printed_by(Command::new("dpkg").arg("--print-architecture"))?
        .trim()
        .to_owned();
    let kibibytes = tree.values().map(Vec::len).sum::<usize>() / 1024;
    let control = format!(
        "Package: afterglow
Version: {VERSION}
Architecture: {architecture}
Maintainer: The Afterglow developers
Installed-Size: {kibibytes}
Depends: {linked}, {LOADED}
Recommends: mesa-vulkan-drivers | vulkan-icd, libgl1-mesa-dri, libwayland-client0, libwayland-egl1
Suggests: lbreakouthd-data, zenity
Section: games
Priority: optional
Description: neon desktop arcade
 Falling blocks, split-screen versus for up to four, and Breakout.
"
    );
    write(&format!("{package}/DEBIAN/control"), control.as_bytes())?;
    run(Command::new("chmod")
        .args(["-R", "u=rwX,go=rX", package])
        .current_dir(&work))?;
    run(Command::new("chmod")
        .args(["755", &program])
        .current_dir(&work))?;

    let path = folder.join(format!("afterglow_{VERSION}_{architecture}.deb"));
    let mut build = Command::new("dpkg-deb");
    build
        .args(["--root-owner-group", "-Zxz", "--build", package])
        .arg(&path);
    printed_by(
        build
            .current_dir(&work)
            .env("SOURCE_DATE_EPOCH", EPOCH.to_string()),
    )?;
    Ok(path)
}

pub fn unpack(package: &Path) -> Result<PathBuf> {
    let folder = scratch("unpacked deb")?;
    run(Command::new("dpkg-deb")
        .arg("--extract")
        .arg(package)
        .arg(&folder))?;
    Ok(folder)
}
