//! Token buckets.
//!
//! Guesses are checked before a request and charged after it, and legal moves are refunded. The
//! usual crates can do neither.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use boardroom_protocol::{Millis, Refusal};
use parking_lot::Mutex;
use tokio::time::Instant;

/// When this many keys are in debt, the debts are forgiven rather than memory given up.
const KEYS: usize = 500_000;

/// `burst` at once, and one more `every` so often.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub what: &'static str,
    pub burst: u32,
    pub every: Duration,
}

/// The time at which the bucket is full again.
#[derive(Clone, Copy)]
pub(crate) struct Bucket(Instant);

impl Default for Bucket {
    fn default() -> Self {
        Self(Instant::now())
    }
}

impl Bucket {
    pub fn take(&mut self, rate: &Rate, cost: u32) -> Result<(), Refusal> {
        let now = Instant::now();
        let full_at = self.0.max(now) + rate.every * cost;
        let wait = full_at.saturating_duration_since(now + rate.every * rate.burst);
        if wait.is_zero() {
            self.0 = full_at;
            return Ok(());
        }
        Err(Refusal::rate_limited(
            format!("too many {}", rate.what),
            wait.as_millis() as Millis + 1,
        ))
    }

    pub fn is_full(self) -> bool {
        self.0 <= Instant::now()
    }
}

/// Whom a bucket belongs to. `None` is exempt.
pub(crate) trait Keyed: Copy {
    type Key: Hash + Eq;

    fn key(self) -> Option<Self::Key>;
}

pub(crate) struct Buckets<K: Keyed> {
    rate: Rate,
    buckets: Mutex<HashMap<K::Key, Bucket>>,
}

impl<K: Keyed> Buckets<K> {
    pub fn new(rate: Rate) -> Self {
        Self { rate, buckets: Mutex::default() }
    }

    pub fn take(&self, whose: K, cost: u32) -> Result<(), Refusal> {
        let Some(key) = whose.key() else { return Ok(()) };
        let mut buckets = self.buckets.lock();
        if buckets.len() >= KEYS {
            buckets.clear();
        }
        buckets.entry(key).or_default().take(&self.rate, cost)
    }

    /// Whether [`Buckets::take`] would succeed.
    pub fn check(&self, whose: K, cost: u32) -> Result<(), Refusal> {
        let bucket = whose.key().and_then(|key| self.buckets.lock().get(&key).copied());
        bucket.map_or(Ok(()), |mut copy| copy.take(&self.rate, cost))
    }

    pub fn refund(&self, whose: K) {
        let Some(key) = whose.key() else { return };
        if let Some(Bucket(full_at)) = self.buckets.lock().get_mut(&key) {
            *full_at = full_at.checked_sub(self.rate.every).unwrap_or(*full_at);
        }
    }

    pub fn forget_full(&self) {
        let mut buckets = self.buckets.lock();
        buckets.retain(|_, bucket| !bucket.is_full());
        buckets.shrink_to_fit();
    }
}
