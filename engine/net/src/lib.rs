//! Network play with no socket, thread or clock in it: messages and the time go in, and messages
//! come out. So a whole network fits in a test, and a browser runs the same code.
//!
//! A [`Hub`] is a server's lobby and referees, and a [`Client`] is one window's side of it.
//! `docs/architecture.md` explains the timelines. This crate may change in any release.
#![forbid(clippy::disallowed_methods, clippy::disallowed_types)]

mod address;
mod client;
mod connection;
mod hub;
mod journal;
mod lockstep;
pub mod protocol;
mod referee;
pub mod testing;
mod time;

pub use address::{AddressError, DEFAULT_PORT, ServerAddress};
pub use client::{Client, Ending, Link, Match, Pass, Wish};
pub use connection::{Connection, Dialer, Socket, SocketEvent};
pub use hub::{ConnectionId, Counters, Entropy, Hub};
pub use referee::Ledger;
pub use time::Millis;
