//! A bus that calls its receivers directly.

use std::sync::Arc;

use async_trait::async_trait;
use boardroom_protocol::TableCode;

use crate::receivers::Receivers;
use crate::{Bus, Envelope, Follower, Inbox, NodeId, Notice, Subscription, Unavailable};

#[derive(Clone, Default)]
pub struct MemoryBus {
    followers: Arc<Receivers<TableCode, dyn Follower>>,
    inboxes: Arc<Receivers<NodeId, dyn Inbox>>,
}

impl MemoryBus {
    pub fn tell_followers(&self, code: TableCode, notice: Notice) {
        self.followers.tell(code, notice, |follower, notice| follower.notice(notice));
    }

    pub fn tell_node(&self, node: NodeId, envelope: Envelope) {
        self.inboxes.tell(node, envelope, |inbox, envelope| inbox.deliver(envelope));
    }

    /// Lets a table's followers know that notices may have been lost.
    pub fn resume(&self, code: TableCode) {
        self.followers.tell(code, (), |follower, ()| follower.resumed());
    }
}

#[async_trait]
impl Bus for MemoryBus {
    async fn follow(
        &self,
        code: TableCode,
        follower: Arc<dyn Follower>,
    ) -> Result<Subscription, Unavailable> {
        let followers = self.followers.clone();
        followers.add(code, follower.clone());
        Ok(Subscription::new(move || followers.remove(code, &follower)))
    }

    async fn announce(&self, code: TableCode, notice: Notice) -> Result<(), Unavailable> {
        self.tell_followers(code, notice);
        Ok(())
    }

    async fn listen(
        &self,
        node: NodeId,
        inbox: Arc<dyn Inbox>,
    ) -> Result<Subscription, Unavailable> {
        let inboxes = self.inboxes.clone();
        inboxes.add(node, inbox.clone());
        Ok(Subscription::new(move || inboxes.remove(node, &inbox)))
    }

    async fn send(&self, node: NodeId, envelope: Envelope) -> Result<(), Unavailable> {
        self.tell_node(node, envelope);
        Ok(())
    }
}
