//! The server under load, in a process of its own so that Linux counts its time and memory apart.

use std::io::{BufRead, BufReader, Read};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use afterglow_core::Cabinet;
use afterglow_net::Entropy;
use afterglow_net::protocol::Token;
use afterglow_server::{Config, Server, SystemEntropy};
use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::recording::Recording;
use crate::relay;

/// The players have the other.
const SERVERS_CORE: &str = "1";
const FREE_LOOPBACK_PORT: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 0);

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Kind {
    Afterglow,
    Relay,
}

/// Deals the recordings' seeds in turn.
struct RecordedSeeds(Vec<u64>);

impl Entropy for RecordedSeeds {
    fn token(&mut self) -> Token {
        SystemEntropy.token()
    }

    fn seed(&mut self) -> u64 {
        self.0.rotate_left(1);
        self.0[0]
    }
}

/// Prints its address, and serves until standard input closes.
pub fn be(kind: Kind, games: &'static [Cabinet], seeds: Vec<u64>) -> Result<()> {
    let mut server = None;
    if kind == Kind::Afterglow {
        let mut config = Config::new(FREE_LOOPBACK_PORT.into());
        config.max_sockets = usize::MAX;
        config.max_sockets_per_address = usize::MAX;
        println!(
            "{}",
            server
                .insert(Server::start(games, config, RecordedSeeds(seeds))?)
                .address
        );
    } else {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let listener = runtime.block_on(tokio::net::TcpListener::bind(FREE_LOOPBACK_PORT))?;
        println!("{}", listener.local_addr()?);
        std::thread::spawn(move || runtime.block_on(relay::serve(listener)));
    }
    std::io::stdin().read_to_end(&mut Vec::new())?;
    Ok(())
}

pub struct ServerProcess {
    pub address: SocketAddr,
    child: Child,
}

impl ServerProcess {
    pub fn start(kind: Kind, recordings: &[Recording]) -> Result<Self> {
        let seeds = Vec::from_iter(
            recordings
                .iter()
                .map(|recording| recording.seed.to_string()),
        );
        let mut command = Command::new("taskset");
        command
            .args(["--cpu-list", SERVERS_CORE])
            .arg(std::env::current_exe()?);
        command.args([
            "--be",
            &format!("{kind:?}").to_lowercase(),
            "--seeds",
            &seeds.join(","),
        ]);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut line = String::new();
        BufReader::new(child.stdout.take().context("it has no output")?).read_line(&mut line)?;
        Ok(Self {
            address: line.trim().parse().context("the server did not start")?,
            child,
        })
    }

    /// In the kernel and out of it, over all its threads.
    pub fn processor_time(&self) -> Result<Duration> {
        let mut total = Duration::ZERO;
        for thread in std::fs::read_dir(format!("/proc/{}/task", self.child.id()))? {
            let figures = std::fs::read_to_string(thread?.path().join("schedstat"))?;
            total += Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?);
        }
        Ok(total)
    }

    pub fn memory_in_kib(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        Ok(resident
            .context("Linux reports no VmRSS")?
            .trim_end_matches("kB")
            .trim()
            .parse()?)
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        // Waiting closes its standard input first.
        self.child.wait().ok();
    }
}
