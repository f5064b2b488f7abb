//! Accepts connections and speaks HTTP on them. It is `axum::serve` with limits.

use std::net::IpAddr;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

use crate::limits::{SocketLimit, household};

/// These count connections that have not become WebSockets, which most do at once.
const MAX_CONNECTIONS: usize = 512;
const MAX_CONNECTIONS_PER_ADDRESS: usize = 128;
const REQUEST_WITHIN: Duration = Duration::from_secs(5);
/// This is time for the browser client to load over a poor link.
const LONGEST_CONNECTION: Duration = Duration::from_secs(300);
const MAX_HEADER_BYTES: usize = 32 << 10;
/// The wait after a failure to accept, which most often means that no file is left to open.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

/// The address at the other end of a request's connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub IpAddr);

pub(crate) async fn serve(listener: TcpListener, router: Router, trusted_proxies: Vec<IpAddr>) {
    let limit = SocketLimit::new(MAX_CONNECTIONS, MAX_CONNECTIONS_PER_ADDRESS);
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(cause) => {
                log::warn!("cannot accept a connection: {cause}");
                sleep(ACCEPT_BACKOFF).await;
                continue;
            }
        };
        let peer = peer.ip().to_canonical();
        let counted_as = if trusted_proxies.contains(&peer) {
            None
        } else {
            Some(household(peer))
        };
        let Some(permit) = limit.admit(counted_as) else {
            continue;
        };
        // Nagle's algorithm would hold each small message back until the last is acknowledged.
        stream.set_nodelay(true).ok();
        let service = TowerToHyperService::new(router.clone().layer(Extension(Peer(peer))));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(REQUEST_WITHIN)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(async move {
            timeout(LONGEST_CONNECTION, connection).await.ok();
            drop(permit);
        });
    }
}
