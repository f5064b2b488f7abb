//! The yardstick: axum passing each message to the other socket of a pair, with our buffer sizes.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use afterglow_server::BUFFER_BYTES;
use axum::Router;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;

/// The sockets whose partner has not come yet.
type Waiting = Arc<Mutex<HashMap<usize, WebSocket>>>;

pub async fn serve(listener: TcpListener) -> std::io::Result<()> {
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(
        listener,
        Router::new()
            .route("/{pair}", get(upgrade))
            .with_state(Waiting::default()),
    )
    .await
}

async fn upgrade(
    State(waiting): State<Waiting>,
    Path(pair): Path<usize>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        .on_upgrade(async move |socket| {
            let partner = {
                let mut waiting = waiting.lock().unwrap_or_else(PoisonError::into_inner);
                let Some(partner) = waiting.remove(&pair) else {
                    waiting.insert(pair, socket);
                    return;
                };
                partner
            };
            relay(socket, partner).await;
        })
}

async fn relay(mut first: WebSocket, mut second: WebSocket) -> Option<()> {
    loop {
        tokio::select! {
            message = first.recv() => second.send(message?.ok()?).await.ok()?,
            message = second.recv() => first.send(message?.ok()?).await.ok()?,
        }
    }
}
