//! Serves the browser client from a folder.

use std::path::PathBuf;

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tower_http::services::ServeFile;

/// `folder` has had its links followed already.
pub(crate) fn router(folder: PathBuf) -> Router {
    Router::new()
        .route("/", get(file))
        .route("/{*path}", get(file))
        .with_state(folder)
}

async fn file(
    State(folder): State<PathBuf>,
    path: Option<Path<String>>,
    request: Request,
) -> Result<Response, StatusCode> {
    let mut wanted = folder.clone();
    for name in path.iter().flat_map(|Path(path)| path.split('/')) {
        // A dot starts `..` and private files such as `.git`. The others start a drive or a share.
        if name.starts_with('.') || name.contains([':', '\\']) {
            return Err(StatusCode::NOT_FOUND);
        }
        wanted.push(name);
    }
    if tokio::fs::metadata(&wanted)
        .await
        .is_ok_and(|found| found.is_dir())
    {
        wanted.push("index.html");
    }
    // A symbolic link may lead out of the folder.
    let real = tokio::fs::canonicalize(&wanted)
        .await
        .map_err(|_| StatusCode::NOT_FOUND)?;
    if !real.starts_with(&folder) {
        return Err(StatusCode::NOT_FOUND);
    }
    let response = ServeFile::new(wanted)
        .try_call(request)
        .await
        .map_err(|_| StatusCode::NOT_FOUND)?;
    let headers = [
        (CACHE_CONTROL, "no-cache"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((headers, response).into_response())
}
