//! The pictures in `docs/pictures`, taken of the real program.

use std::process::{Command, Stdio};

use anyhow::Result;

use crate::commands::{build_release, on_desk, root, run, target};
use crate::packages;

/// A scenario in the folder, and what to make of its replay.
const PICTURES: [(&str, &str); 5] = [
    ("blocks", "--screenshot blocks.png"),
    ("cellblock", "--screenshot cellblock.png"),
    ("breakout", "--screenshot breakout.png --at 330"),
    ("breakout", "--gif breakout.gif --from 240 --size 480x270"),
    ("gauntlet", "--screenshot gauntlet.png"),
];

/// A picture of the menus, and the keys that lead to it from the front screen.
const PAGES: [(&str, &str); 3] = [
    (
        "editor",
        "Return Down Down Down Down Return \
         space Right space Right Right space Right space Right space Right space Right space Right space Right space \
         Up space Left space Left space Left space Left space Left Left Left Left space Up space Right space",
    ),
    ("drill", "Return e e e e e Return Down Return"),
    (
        "level-editor",
        "Right Right Return q Return p Down Down Down Return",
    ),
];

/// From the viewer to the third mark of its review.
const REVIEW: &str = "wait-window\nsleep 2\nkey Down\nkey Right\nkey Right\nkey Return\nsleep 4\nkey Return\nsleep 1\nkey Return\nsleep 1\nkey Return\n\
    sleep 2\nscreenshot docs/pictures/review.png";

pub fn take() -> Result<()> {
    packages::require(&packages::to_test())?;
    let program = build_release()?;
    let folder = root().join("docs/pictures");
    let afterglow = || {
        let mut command = Command::new(&program);
        command.current_dir(&folder).stdout(Stdio::null());
        command
    };
    for (game, output) in PICTURES {
        let replay = target().join(format!("{game}.replay"));
        run(afterglow()
            .args(["run", &format!("{game}.toml"), "--record"])
            .arg(&replay))?;
        run(afterglow()
            .arg("replay")
            .arg(&replay)
            .args(output.split(' ')))?;
    }
    on_desk(
        "wait-window\nsleep 14\nscreenshot docs/pictures/front.png",
        &program,
        &["--quality", "high"],
        &[],
    )?;
    for (name, keys) in PAGES {
        let presses = String::from_iter(
            keys.split_whitespace()
                .map(|key| format!("key {key}\nsleep 0.4\n")),
        );
        let script =
            format!("wait-window\nsleep 2\n{presses}sleep 3\nscreenshot docs/pictures/{name}.png");
        on_desk(&script, &program, &["--quality", "high"], &[])?;
    }
    let replay = target().join("review.replay");
    run(afterglow()
        .args(["run", "review.toml", "--record"])
        .arg(&replay))?;
    on_desk(
        REVIEW,
        &program,
        &["replay", &replay.to_string_lossy(), "--quality", "high"],
        &[],
    )?;
    on_desk(
        &evening(),
        &program,
        &["play", "cellblock", "--quality", "high", "--seed", "5"],
        &[("RUST_LOG", "afterglow=info")],
    )?;
    Ok(())
}

/// A person checks in against three CPUs, and is the first out.
fn evening() -> String {
    let seat_cpu = |level: usize| {
        format!(
            "key Down\nkey space\n{}key Down\n",
            "key Right\n".repeat(level - 3)
        )
    };
    let cpus = [4, 8, 6].map(seat_cpu).concat();
    let drops = "key Left\nkey space\nsleep 0.5\nkey Right\nkey space\nsleep 0.5\n".repeat(10);
    format!(
        "wait-window\nsleep 2\nkey space\n{cpus}key Escape\nkey space\nsleep 6\n{drops}\
         wait-stderr 'results are shown' 200\nsleep 4\nscreenshot docs/pictures/results.png"
    )
}
