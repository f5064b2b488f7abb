//! The pictures in `docs/pictures`, taken of the real program.

use std::process::{Command, Stdio};

use anyhow::Result;

use crate::{build_release, on_desk, packages, root, run};

/// Each scenario in the folder becomes a picture of the same name.
pub fn take() -> Result<()> {
    packages::require(&packages::to_test())?;
    let program = build_release()?;
    for entry in std::fs::read_dir(root().join("docs/pictures"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            run(Command::new(&program)
                .arg("run")
                .arg(&path)
                .arg("--screenshot")
                .arg(path.with_extension("png"))
                .stdout(Stdio::null()))?;
        }
    }
    on_desk(
        "wait-window\nsleep 14\nscreenshot docs/pictures/front.png",
        &program,
        &["--quality", "high"],
        &[],
    )
    .map(drop)
}
