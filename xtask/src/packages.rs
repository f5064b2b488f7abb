//! The system packages that Linux needs, by their names in Debian and Ubuntu.

use std::io::{IsTerminal, stdin};
use std::process::Command;

use anyhow::{Result, bail};

use crate::commands::{printed_by, run};

/// Debian starts these when they are installed. The tests start their own, on the loopback address.
const SERVICES: [&str; 2] = ["caddy", "redis-server"];

pub fn to_play() -> Vec<&'static str> {
    let to_build = ["pkg-config", "libasound2-dev", "libudev-dev"];
    let for_windows = [
        "libxkbcommon0",
        "libxkbcommon-x11-0",
        "libxcursor1",
        "libxi6",
        "libx11-xcb1",
    ];
    let to_draw = [
        "libvulkan1",
        "mesa-vulkan-drivers",
        "libegl1",
        "libegl-mesa0",
        "libgl1-mesa-dri",
    ];
    [&to_build[..], &for_windows, &to_draw].concat()
}

pub fn to_test() -> Vec<&'static str> {
    to_play()
        .into_iter()
        .chain(include_str!("../desk/packages.txt").split_whitespace())
        .chain(["lbreakouthd-data"])
        .chain(SERVICES)
        .collect()
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    printed_by(Command::new(program).args(arguments)).ok()
}

/// Installs what is missing: at once as root or in CI, and otherwise after asking.
pub fn require(packages: &[&str]) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let Some(known) = output_of(
        "dpkg-query",
        &["--show", "--showformat=${Package} ${db:Status-Status}\n"],
    ) else {
        eprintln!(
            "This system has no apt. If the build fails, install what is called, in Debian:\n  {}",
            packages.join(" ")
        );
        return Ok(());
    };
    let is_installed = |package: &&str| {
        known
            .lines()
            .any(|line| line.strip_suffix(" installed") == Some(package))
    };
    let mut missing: Vec<_> = packages
        .iter()
        .copied()
        .filter(|package| !is_installed(package))
        .collect();
    missing.sort_unstable();
    missing.dedup();
    if missing.is_empty() {
        return Ok(());
    }

    let is_root = output_of("id", &["-u"]).is_some_and(|id| id.trim() == "0");
    let sudo = if is_root { "" } else { "sudo " };
    let mut command = format!(
        "{sudo}apt-get update && {sudo}apt-get install --yes --no-install-recommends {}",
        missing.join(" ")
    );
    for service in SERVICES.iter().filter(|service| missing.contains(service)) {
        command += &format!(" && ({sudo}systemctl disable --now {service} || true)");
    }
    let allowed = is_root || std::env::var_os("CI").is_some() || agrees(&command);
    let mut install = Command::new("sh");
    install.args(["-c", &command]);
    install.env("DEBIAN_FRONTEND", "noninteractive");
    if !allowed || run(&mut install).is_err() {
        bail!("some system packages are missing. Install them with:\n  {command}");
    }
    Ok(())
}

fn agrees(command: &str) -> bool {
    if !stdin().is_terminal() {
        return false;
    }
    eprint!("Some system packages are missing. Run this now?\n  {command}\n[Y/n] ");
    let mut answer = String::new();
    let has_answered = stdin()
        .read_line(&mut answer)
        .is_ok_and(|length| length > 0);
    has_answered && !answer.trim().to_lowercase().starts_with('n')
}
