//! How both forms gather operations into groups that share one write to the disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// Past this many waiting operations, more are refused at once.
pub(crate) const QUEUE: usize = 32_768;
/// How long an operation may take, its time in the queue included.
pub(crate) const PATIENCE: Duration = Duration::from_secs(4);
const PAUSE_PER_WRITE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);

/// The time from the start of one group to the start of the next. A group costs as much as dozens
/// of writes in it, so under load the next one waits to fill. A lone writer never waits.
pub(crate) fn pause_after(writes: usize) -> Duration {
    LONGEST_PAUSE.min(PAUSE_PER_WRITE * writes.saturating_sub(1) as u32)
}

/// A follower that panics must not take every later answer with it.
pub(crate) fn run_alone(finish: impl FnOnce()) {
    let _ = catch_unwind(AssertUnwindSafe(finish));
}
