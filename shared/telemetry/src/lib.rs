//! Logs, traces and metrics.

mod metrics;
mod trace;

pub use metrics::{Metrics, label, metrics};
pub use trace::{continue_trace, current_trace};
