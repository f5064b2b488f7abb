//! The page that Prometheus reads.

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;
use tokio::sync::watch;

use crate::routes::Status;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(crate) fn router(status: watch::Receiver<Status>) -> Router {
    Router::new()
        .route("/metrics", get(page))
        .with_state(status)
}

async fn page(State(status): State<watch::Receiver<Status>>) -> impl IntoResponse {
    let Status {
        counters,
        is_draining,
        nodes,
    } = status.borrow().clone();
    let mut registry = Registry::with_prefix("afterglow");
    for (name, help, value) in [
        ("connections", "Open game sockets", counters.connections),
        (
            "queued",
            "Players who wait for a quick match",
            counters.queued,
        ),
        (
            "rooms",
            "Rooms, counting those of quick matches",
            counters.rooms,
        ),
        (
            "matches_in_play",
            "Matches being played",
            counters.matches_in_play,
        ),
        (
            "nodes",
            "Nodes that Redis lists, or 0 without it",
            nodes.len(),
        ),
        (
            "draining",
            "1 once it starts no more matches",
            usize::from(is_draining),
        ),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    for (name, help, value) in [
        (
            "matches_ended",
            "Matches that reached a verdict",
            counters.matches_ended,
        ),
        (
            "matches_void",
            "Matches that did not",
            counters.matches_void,
        ),
        (
            "corrections",
            "Times that the server played a seat, in matches that are over",
            counters.corrections,
        ),
        (
            "reconnects",
            "Clients that came back after losing a socket",
            counters.reconnects,
        ),
        (
            "refusals",
            "Connections that were sent away",
            counters.refusals,
        ),
    ] {
        registry.register(name, help, ConstCounter::new(value));
    }
    let mut text = String::new();
    encode(&mut text, &registry).ok();
    ([(CONTENT_TYPE, OPEN_METRICS)], text)
}
