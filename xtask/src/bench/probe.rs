//! Watches one program from beside it on the desk, and prints what it saw as JSON. It needs Linux.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;

/// By then a run has passed its countdown.
pub const SETTLING: Duration = Duration::from_secs(3);
const WATCHED: Duration = Duration::from_secs(4);

/// A program that has shown its first frame. It is ended when this is dropped.
pub struct Started(Child);

impl Started {
    pub fn new(command: &[String]) -> Result<Self> {
        let child = Command::new(&command[0])
            .args(&command[1..])
            .env("RUST_LOG", "afterglow=info")
            .stderr(Stdio::piped())
            .spawn()?;
        let mut started = Self(child);
        let log = started.0.stderr.as_mut().context("no pipe")?;
        for line in BufReader::new(log).lines() {
            if line?.replace('-', " ").contains("first frame") {
                return Ok(started);
            }
        }
        anyhow::bail!("it drew no frame")
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// The milliseconds to the first frame, the peak memory in MiB, and the percentage of a core that
/// the program uses: `processor` alone, and `total` with the X server.
pub fn footprint(command: &[String]) -> Result<()> {
    let start = Instant::now();
    let program = Started::new(command)?;
    let startup = start.elapsed().as_secs_f64() * 1000.0;

    let [own, server] = [program.0.id(), x_server()?];
    sleep(SETTLING);
    let own_before = processor_seconds(own)?;
    let server_before = processor_seconds(server)?;
    sleep(WATCHED);
    let own_use = processor_seconds(own)? - own_before;
    let server_use = processor_seconds(server)? - server_before;

    let to_percent = 100.0 / WATCHED.as_secs_f64();
    let figures = json!({
        "start": startup,
        "memory": peak_kibibytes(own)? / 1024.0,
        "processor": own_use * to_percent,
        "total": (own_use + server_use) * to_percent,
    });
    println!("{figures}");
    Ok(())
}

fn read(process: u32, file: &str) -> Result<String> {
    Ok(std::fs::read_to_string(format!("/proc/{process}/{file}"))?)
}

fn first_number(text: &str) -> Result<f64> {
    let word = text.split_whitespace().next().context("no number")?;
    Ok(word.parse()?)
}

/// The desk started both it and us.
fn x_server() -> Result<u32> {
    #[cfg(unix)]
    {
        let desk = std::os::unix::process::parent_id();
        for child in read(desk, &format!("task/{desk}/children"))?.split_whitespace() {
            let child = child.parse()?;
            if read(child, "comm")?.trim() == "Xvfb" {
                return Ok(child);
            }
        }
    }
    anyhow::bail!("this is not running on the desk")
}

/// The time of all its threads. The scheduler counts in nanoseconds, where `stat` has hundredths.
fn processor_seconds(process: u32) -> Result<f64> {
    let mut nanoseconds = 0.0;
    for thread in std::fs::read_dir(format!("/proc/{process}/task"))? {
        nanoseconds += first_number(&std::fs::read_to_string(thread?.path().join("schedstat"))?)?;
    }
    Ok(nanoseconds / 1e9)
}

fn peak_kibibytes(process: u32) -> Result<f64> {
    let status = read(process, "status")?;
    let (_, rest) = status.split_once("VmHWM:").context("no VmHWM")?;
    first_number(rest)
}
