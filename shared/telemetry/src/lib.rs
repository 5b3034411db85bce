//! Logs, traces and metrics.

mod logs;
mod metrics;
mod trace;

pub use logs::start_logging;
pub use metrics::{Metrics, label, metrics};
pub use trace::{continue_trace, current_trace};
