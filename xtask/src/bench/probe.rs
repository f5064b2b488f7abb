//! What a program costs, as Linux tells it. The benchmark runs this on the desk.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;

/// Prints the milliseconds to the first frame, and then the peak memory and the use of the processor
/// in the fourth and fifth seconds after it.
pub fn watch(command: &[String]) -> Result<()> {
    let start = Instant::now();
    let mut child = Command::new(&command[0])
        .args(&command[1..])
        .env("RUST_LOG", "afterglow=info")
        .stderr(Stdio::piped())
        .spawn()?;
    let mut log = BufReader::new(child.stderr.take().context("no pipe")?).lines();
    log.find(|line| {
        line.as_ref()
            .is_ok_and(|line| line.replace('-', " ").contains("first frame"))
    })
    .context("it drew no frame")??;
    let startup = start.elapsed().as_secs_f64() * 1000.0;

    let read = |file: &str| std::fs::read_to_string(format!("/proc/{}/{file}", child.id()));
    // User and system time, in hundredths of a second.
    let used = || {
        read("stat").map(|stat| {
            stat.split(' ')
                .skip(13)
                .take(2)
                .flat_map(str::parse::<f64>)
                .sum::<f64>()
        })
    };
    sleep(Duration::from_secs(3));
    let before = used()?;
    sleep(Duration::from_secs(2));
    let processor = (used()? - before) / 2.0;
    let status = read("status")?;
    let peak: f64 = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next())
        .context("no VmHWM")?
        .parse()?;
    println!(
        "{}",
        json!({ "start": startup, "memory": peak / 1024.0, "processor": processor })
    );
    child.kill()?;
    child.wait()?;
    Ok(())
}
