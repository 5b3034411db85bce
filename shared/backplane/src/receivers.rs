//! Who in this process listens to what.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;

/// Each list is replaced whole, so that its receivers can be called with no lock held.
pub(crate) struct Receivers<K, R: ?Sized>(Mutex<HashMap<K, Arc<[Arc<R>]>>>);

impl<K, R: ?Sized> Default for Receivers<K, R> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Copy + Eq + Hash, R: ?Sized> Receivers<K, R> {
    pub fn add(&self, key: K, receiver: Arc<R>) {
        let mut lists = self.0.lock();
        let list = lists.entry(key).or_default();
        *list = list.iter().cloned().chain([receiver]).collect();
    }

    pub fn remove(&self, key: K, receiver: &Arc<R>) {
        let mut lists = self.0.lock();
        let Some(mut list) = lists.remove(&key).map(|list| list.to_vec()) else { return };
        if let Some(place) = list.iter().position(|other| Arc::ptr_eq(other, receiver)) {
            list.remove(place);
        }
        if !list.is_empty() {
            lists.insert(key, list.into());
        }
    }

    pub fn of(&self, key: K) -> Option<Arc<[Arc<R>]>> {
        self.0.lock().get(&key).cloned()
    }

    /// The last receiver, which is usually the only one, gets the message itself and not a copy.
    pub fn tell<M: Clone>(&self, key: K, message: M, hand: impl Fn(&R, M)) {
        let Some(list) = self.of(key) else { return };
        for (receiver, message) in list.iter().zip(std::iter::repeat_n(message, list.len())) {
            hand(receiver, message);
        }
    }
}
