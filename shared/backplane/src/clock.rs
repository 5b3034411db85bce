//! A clock that is set from outside and runs on by itself.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64};

use boardroom_protocol::Millis;
use tokio::time::Instant;

use crate::Clock;

pub(crate) struct SteadyClock {
    started: Instant,
    /// What the clock would have shown at `started`.
    offset: AtomicI64,
    latest_shown: AtomicU64,
}

impl SteadyClock {
    pub fn starting_at(now: Millis) -> Self {
        Self { started: Instant::now(), offset: (now as i64).into(), latest_shown: now.into() }
    }

    /// A clock that is set back stands still until it is right.
    pub fn set(&self, now: Millis) {
        self.offset.store(now as i64 - self.elapsed(), Relaxed);
    }

    fn elapsed(&self) -> i64 {
        self.started.elapsed().as_millis() as i64
    }
}

impl Clock for SteadyClock {
    fn now(&self) -> Millis {
        let now = (self.offset.load(Relaxed) + self.elapsed()) as Millis;
        self.latest_shown.fetch_max(now, Relaxed).max(now)
    }
}
