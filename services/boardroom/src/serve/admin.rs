//! The admin listener, for probes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use boardroom_backplane::Node;
use tokio::net::TcpListener;

/// How far the process has come.
#[derive(Default)]
pub struct Health {
    node: OnceLock<Arc<Node>>,
    draining: AtomicBool,
}

impl Health {
    pub fn serving(&self, node: Arc<Node>) {
        self.node.get_or_init(|| node);
    }

    pub fn draining(&self) {
        self.draining.store(true, Ordering::Relaxed);
    }
}

pub async fn serve(listener: TcpListener, health: Arc<Health>) {
    // Liveness asks nothing of the store, or an outage there would restart every node.
    let routes = Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics));
    if let Err(error) = axum::serve(listener, routes.with_state(health)).await {
        tracing::error!(%error, "the admin listener stopped");
    }
}

async fn ready(State(health): State<Arc<Health>>) -> (StatusCode, String) {
    let fault = match health.node.get() {
        _ if health.draining.load(Ordering::Relaxed) => "draining".to_owned(),
        None => "waiting for the store".to_owned(),
        Some(node) => match node.echo().await {
            Ok(()) => return (StatusCode::OK, "ok\n".into()),
            Err(cause) => cause.to_string(),
        },
    };
    (StatusCode::SERVICE_UNAVAILABLE, fault + "\n")
}

async fn metrics() -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], boardroom_telemetry::scrape())
}
