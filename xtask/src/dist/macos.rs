//! What makes a bundle open on any Mac: a program for both processors, and a signature.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::commands::run;
use crate::tree::{Tree, scratch};

const SEAL: &str = "Afterglow.app/Contents/_CodeSignature/CodeResources";

/// What a download made on this host is called, and the targets that go into it.
pub fn with_both_processors(host: &str) -> (&str, Vec<&str>) {
    if host.ends_with("apple-darwin") {
        (
            "universal-apple-darwin",
            vec!["aarch64-apple-darwin", "x86_64-apple-darwin"],
        )
    } else {
        (host, vec![host])
    }
}

pub fn join(programs: &[PathBuf]) -> Result<PathBuf> {
    let universal = scratch("universal")?.join("afterglow");
    run(Command::new("lipo")
        .arg("-create")
        .args(programs)
        .arg("-output")
        .arg(&universal))?;
    Ok(universal)
}

/// Signs the bundle with no certificate. With no signature at all, macOS calls it damaged and
/// offers no way to open it.
pub fn sign(bundle: &Tree) -> Result<Tree> {
    sign_with(
        bundle,
        Command::new("codesign").args(["--force", "--sign", "-"]),
    )
}

fn sign_with(bundle: &Tree, signer: &mut Command) -> Result<Tree> {
    let work = scratch("signing")?;
    for (path, bytes) in bundle {
        let path = work.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&work))?;
        fs::write(path, bytes)?;
    }
    run(signer.arg("Afterglow.app").current_dir(&work))?;
    let mut signed = Tree::new();
    for path in bundle.keys().map(String::as_str).chain([SEAL]) {
        signed.insert(path.into(), fs::read(work.join(path))?);
    }
    Ok(signed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_mac_builds_for_two_processors() {
        for host in ["aarch64-apple-darwin", "x86_64-apple-darwin"] {
            let both = vec!["aarch64-apple-darwin", "x86_64-apple-darwin"];
            assert_eq!(with_both_processors(host), ("universal-apple-darwin", both));
        }
        let linux = "x86_64-unknown-linux-gnu";
        assert_eq!(with_both_processors(linux), (linux, vec![linux]));
    }

    #[test]
    #[cfg(unix)]
    fn all_that_the_signer_writes_goes_into_the_download() {
        let program = "Afterglow.app/Contents/MacOS/afterglow";
        let script = "cd $0/Contents; mkdir _CodeSignature; printf seal > _CodeSignature/CodeResources; \
                      printf signed >> MacOS/afterglow";
        let bundle = Tree::from([(program.into(), "code ".into())]);
        let signed = sign_with(&bundle, Command::new("sh").args(["-c", script])).unwrap();
        assert_eq!(
            signed,
            Tree::from([
                (program.into(), "code signed".into()),
                (SEAL.into(), "seal".into())
            ])
        );
    }
}
