//! What a host can choose, and what can keep a server from starting.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use afterglow_net::{DEFAULT_PORT, ServerAddress};

use crate::web_client;

/// How a server is set up.
#[derive(Clone, Debug)]
pub struct Config {
    /// Where it listens. Port 0 takes a free one.
    pub address: SocketAddr,
    /// The folder of a browser client, to serve in place of any that is built in.
    pub web_dir: Option<PathBuf>,
    /// Where it serves its metrics, if anywhere.
    pub metrics_address: Option<SocketAddr>,
    /// Where players reach it, if that is not where it listens.
    pub public_url: Option<ServerAddress>,
    /// Sites beside its own whose pages may open a socket to it.
    pub allowed_origins: Vec<ServerAddress>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// The most players and watchers at once.
    pub max_sockets: usize,
    /// The most from one address.
    pub max_sockets_per_address: usize,
    /// It is there if the server is one node of several.
    pub cluster: Option<ClusterConfig>,
    /// Whether SIGTERM and Ctrl+C drain it.
    pub obeys_signals: bool,
}

/// How a node finds the others.
#[derive(Clone, Debug)]
pub struct ClusterConfig {
    /// The URL of Redis or Valkey.
    pub redis_url: String,
    /// This node's name, which no other may have. Without one, its public address is its name.
    pub node: Option<String>,
}

impl Config {
    /// This leaves room under the 1,024 open files that many systems allow a process.
    pub const DEFAULT_MAX_SOCKETS: usize = 800;
    /// A whole LAN party may come from one address.
    pub const DEFAULT_MAX_SOCKETS_PER_ADDRESS: usize = 64;
    /// Every IPv4 address of this machine.
    pub const DEFAULT_ADDRESS: SocketAddr =
        SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), DEFAULT_PORT);

    /// One node at this address, with the default limits.
    pub fn new(address: SocketAddr) -> Self {
        Self {
            address,
            web_dir: None,
            metrics_address: None,
            public_url: None,
            allowed_origins: Vec::new(),
            trusted_proxies: Vec::new(),
            max_sockets: Self::DEFAULT_MAX_SOCKETS,
            max_sockets_per_address: Self::DEFAULT_MAX_SOCKETS_PER_ADDRESS,
            cluster: None,
            obeys_signals: false,
        }
    }

    /// Whether a browser that comes to it gets a game to play.
    pub fn has_browser_client(&self) -> bool {
        match &self.web_dir {
            Some(folder) => folder.join("index.html").is_file(),
            None => !web_client::BUILT_IN.is_empty(),
        }
    }
}

/// Reads `HOST:PORT`, or `:PORT` for every address of this machine.
pub fn listen_address(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim();
    let found = match text.strip_prefix(':') {
        Some(port) => format!("0.0.0.0:{port}").to_socket_addrs(),
        None => text.to_socket_addrs(),
    };
    let first = found.ok().and_then(|mut addresses| addresses.next());
    first.ok_or_else(|| "expected HOST:PORT or :PORT, such as 127.0.0.1:8080".into())
}

/// Why a server cannot run.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot serve the folder {}: {}", .0.display(), .1)]
    WebDir(PathBuf, io::Error),
    #[error("cannot use Redis: {0}")]
    Redis(#[from] redis::RedisError),
    #[error("other nodes cannot send players to {0}: give this one a --public-url")]
    NoPublicUrl(SocketAddr),
    #[error("the server cannot start: {0}")]
    System(#[from] io::Error),
    #[error("the server has failed")]
    Failed,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_port_means_every_address() {
        assert_eq!(listen_address(":8080"), Ok(Config::DEFAULT_ADDRESS));
        assert_eq!(listen_address(" [::1]:0 ").unwrap().to_string(), "[::1]:0");
        for wrong in ["", "8080", ":", "127.0.0.1", "127.0.0.1:80808"] {
            assert!(listen_address(wrong).is_err(), "{wrong}");
        }
    }
}
