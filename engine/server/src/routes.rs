//! The routes that players use. Handlers must be `Send`, so they reach the hub through channels.

use std::net::IpAddr;
use std::sync::Arc;

use afterglow_net::protocol::MAX_MESSAGE_BYTES;
use afterglow_net::{Counters, ServerAddress};
use axum::extract::State;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use tokio::sync::{mpsc, watch};

use crate::config::Config;
use crate::http::Peer;
use crate::limits::household;
use crate::origins;

/// The size of a socket's buffers, until a longer message comes. Most have under 30 bytes.
pub const BUFFER_BYTES: usize = 256;

/// What the hub's thread publishes about itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Status {
    pub counters: Counters,
    pub is_draining: bool,
    /// The nodes that Redis last listed. There are none while it does not answer.
    pub nodes: Vec<ServerAddress>,
}

/// A WebSocket that has just opened.
pub(crate) struct Arrival {
    pub socket: WebSocket,
    pub address: IpAddr,
}

pub(crate) struct Routes {
    pub config: Config,
    pub status: watch::Receiver<Status>,
    pub arrivals: mpsc::Sender<Arrival>,
}

impl Routes {
    pub fn into_router(self) -> Router {
        Router::new()
            .route("/ws", get(upgrade))
            .route("/healthz", get(health))
            .with_state(Arc::new(self))
    }
}

async fn health(State(routes): State<Arc<Routes>>) -> (StatusCode, &'static str) {
    // This has a proxy send new players to the other nodes.
    if routes.status.borrow().is_draining {
        return (StatusCode::SERVICE_UNAVAILABLE, "draining\n");
    }
    (StatusCode::OK, "ok\n")
}

async fn upgrade(
    State(routes): State<Arc<Routes>>,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let config = &routes.config;
    let own_sites = config.allowed_origins.iter().chain(&config.public_url);
    if !origins::is_allowed(&headers, own_sites.chain(&routes.status.borrow().nodes)) {
        return (
            StatusCode::FORBIDDEN,
            "pages of that site may not play here\n",
        )
            .into_response();
    }
    let address = household(origins::client_address(
        peer,
        &headers,
        &config.trusted_proxies,
    ));
    // The library's own buffers would cost 128 KiB a socket.
    upgrade
        .read_buffer_size(BUFFER_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        .max_write_buffer_size(4 * MAX_MESSAGE_BYTES)
        .on_upgrade(async move |socket| {
            routes.arrivals.send(Arrival { socket, address }).await.ok();
        })
}
