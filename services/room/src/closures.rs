//! The times in which no gateway let players in, so that no table could be played at.

use std::ops::Range;

use boardroom_backplane::{DEAD_AFTER_MS, Roster};
use boardroom_protocol::Millis;

#[derive(Default)]
pub(crate) struct Closures {
    since: Option<Millis>,
    latest: Option<Range<Millis>>,
}

impl Closures {
    /// Says whether a closure has just ended.
    pub fn observe(&mut self, roster: &Roster, now: Millis) -> bool {
        if roster.has_open_gateway() {
            let ended = self.since.take().map(|since| self.latest = Some(since..now));
            return ended.is_some();
        }
        // Before its first heartbeat a node knows of nobody.
        if !roster.members().is_empty() {
            // A gateway that dies is missed only after a while.
            self.since.get_or_insert(now.saturating_sub(DEAD_AFTER_MS));
        }
        false
    }

    pub fn is_closed(&self) -> bool {
        self.since.is_some()
    }

    pub fn latest(&self) -> Option<Range<Millis>> {
        self.latest.clone()
    }
}
