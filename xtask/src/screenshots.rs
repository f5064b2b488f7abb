//! The pictures in `docs/pictures`, taken of the real program.

use std::process::{Command, Stdio};

use anyhow::Result;

use crate::{build_release, on_desk, packages, root, run, target};

/// Each scenario in the folder is recorded, and the end of its replay becomes a picture of the same name.
pub fn take() -> Result<()> {
    packages::require(&packages::to_test())?;
    let (program, folder) = (build_release()?, root().join("docs/pictures"));
    let afterglow = || {
        let mut command = Command::new(&program);
        command.current_dir(&folder).stdout(Stdio::null());
        command
    };
    for game in ["blocks", "cellblock", "breakout"] {
        let replay = target().join(format!("{game}.replay"));
        run(afterglow().args(["run", &format!("{game}.toml"), "--record"]).arg(&replay))?;
        run(afterglow().arg("replay").arg(&replay).args(["--screenshot", &format!("{game}.png")]))?;
        if game == "breakout" {
            run(afterglow().arg("replay").arg(&replay).args([
                "--gif",
                "breakout.gif",
                "--size",
                "560x315",
                "--from",
                "20",
            ]))?;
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
