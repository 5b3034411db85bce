//! Matching replies to those who wait for them.

use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::sync::mpsc;

pub(super) struct Waiting<T> {
    state: Mutex<(u64, HashMap<u64, mpsc::Sender<T>>)>,
}

/// One place in [`Waiting`], given up when dropped.
pub(super) struct Ticket<'a, T> {
    waiting: &'a Waiting<T>,
    pub number: u64,
    replies: mpsc::Receiver<T>,
}

impl<T> Default for Waiting<T> {
    fn default() -> Self {
        Self { state: Mutex::default() }
    }
}

impl<T> Waiting<T> {
    pub fn ticket(&self) -> Ticket<'_, T> {
        // A request that was sent twice may be answered twice.
        let (sender, replies) = mpsc::channel(2);
        let (last, senders) = &mut *self.state.lock();
        *last += 1;
        senders.insert(*last, sender);
        Ticket { waiting: self, number: *last, replies }
    }

    /// A reply that nobody waits for any more is dropped.
    pub fn deliver(&self, number: u64, reply: T) {
        if let Some(sender) = self.state.lock().1.get(&number) {
            let _ = sender.try_send(reply);
        }
    }
}

impl<T> Ticket<'_, T> {
    pub async fn reply(&mut self) -> T {
        self.replies.recv().await.expect("the sender lives as long as the ticket")
    }
}

impl<T> Drop for Ticket<'_, T> {
    fn drop(&mut self) {
        self.waiting.state.lock().1.remove(&self.number);
    }
}
