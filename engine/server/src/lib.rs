//! Afterglow's server: sockets, HTTP and Redis round the hub of `afterglow-net`.
//!
//! All of it runs on one thread, so the hub needs no lock and a game need not be `Send`. To use
//! more cores, run more nodes. This crate may change in any release.

mod cluster;
mod config;
mod connection;
mod http;
mod limits;
mod metrics;
mod origins;
mod platform;
mod routes;
mod server;
mod switchboard;
mod web_client;
mod web_dir;

pub use config::{ClusterConfig, Config, Error, listen_address};
pub use routes::BUFFER_BYTES;
pub use server::{Server, SystemEntropy};
