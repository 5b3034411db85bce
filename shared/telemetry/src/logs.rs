//! Log lines, on standard error.

use std::io::{self, IsTerminal};

use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// `filter` is a level, or a list such as `info,boardroom_room=debug`.
pub fn start_logging(filter: &str) -> Result<(), String> {
    let filter: Targets = filter.parse().map_err(|why| format!("{filter:?}: {why}"))?;
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr);
    let lines = lines.with_ansi(io::stderr().is_terminal());
    tracing_subscriber::registry().with(lines.with_filter(filter)).init();
    Ok(())
}
