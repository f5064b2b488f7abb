//! The routes of the browser client: from a folder, from inside the program, or a note that it has none.

use std::path::PathBuf;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use crate::web_dir;

/// Each file's path and bytes.
type Files = &'static [(&'static str, &'static [u8])];

/// It is empty unless the program was built with a client: see `build.rs`.
pub(crate) const BUILT_IN: Files = include!(concat!(env!("OUT_DIR"), "/client.rs"));

const NO_CLIENT: &str = "This is an Afterglow server, built without its browser client.\n\n\
    To play here, start Afterglow, choose ONLINE and enter this address, or run:\n\n    \
    afterglow join THIS-ADDRESS\n\n\
    For the host: the downloads of a release have the client inside. In a checkout,\n\
    `cargo xtask serve` builds and serves it, and `cargo xtask web` writes a folder\n\
    for `afterglow serve --web-dir`.\n";

/// `folder` has had its links followed already.
pub(crate) fn router(folder: Option<PathBuf>) -> Router {
    let files = match folder {
        Some(folder) => web_dir::router(folder),
        None if BUILT_IN.is_empty() => return Router::new().route("/", get(NO_CLIENT)),
        None => Router::new()
            .route("/", get(built_in_file))
            .route("/{*path}", get(built_in_file))
            .with_state(BUILT_IN),
    };
    // This tells a page that it need not ask for a server.
    let headers = [
        (CONTENT_TYPE, "application/json"),
        (CACHE_CONTROL, "no-cache"),
    ];
    files.route("/server.json", get((headers, r#"{"is_server":true}"#)))
}

async fn built_in_file(
    State(files): State<Files>,
    path: Option<Path<String>>,
) -> Result<Response, StatusCode> {
    let wanted = path.as_deref().map_or("index.html", String::as_str);
    let (_, bytes) = files
        .iter()
        .find(|(path, _)| *path == wanted)
        .ok_or(StatusCode::NOT_FOUND)?;
    // Each version's code has a folder of its own name.
    let caching = if wanted.starts_with("app-") {
        "max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    let kind = mime_guess::from_path(wanted).first_or_octet_stream();
    let headers = [
        (CONTENT_TYPE, kind.as_ref()),
        (CACHE_CONTROL, caching),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((headers, *bytes).into_response())
}
