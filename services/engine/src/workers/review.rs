//! Reviews, whose progress and result go to their table's attachment.

use std::ops::ControlFlow;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use boardroom_backplane::{Claim, Lane, Node, Unavailable, Write};
use boardroom_protocol::Refusal;
use boardroom_protocol::jobs::{ReviewState, ReviewTask, review_attachment};
use boardroom_search::review::Review;
use bytes::Bytes;
use tokio::sync::watch;
use tokio::time::sleep;

use super::{Pool, task};
use crate::answers;

/// Each report is a durable write, and most reviews are done before the first.
const REPORT_EVERY: Duration = Duration::from_millis(500);

/// After an error the job must stay in the queue.
pub(super) async fn work(
    pool: &Arc<Pool>,
    claim: &Claim,
    task: &ReviewTask,
) -> Result<(), Unavailable> {
    let stored = Stored { node: &pool.node, task, name: review_attachment(task.round) };
    if stored.read_if_ours().await?.is_none() {
        return Ok(());
    }
    // The search stops once nobody holds the receiver, however this function ends.
    let (reporter, progress) = watch::channel(0.0);
    let (shared, job) = (pool.clone(), claim.clone());
    let mut search = pin!(pool.review_threads.run(move || search(&shared, &job, &reporter)));
    let found = loop {
        tokio::select! {
            biased;
            found = &mut search => break found,
            () = pool.draining.cancelled() => {
                // A fresh job, so that restarts do not count as failed attempts.
                let given_back = pool.jobs().submit(Lane::Reviews, claim.order.clone()).await;
                return given_back.map_err(|error| Unavailable(error.to_string()));
            }
            () = sleep(REPORT_EVERY) => {
                let (progress, at_ms) = (*progress.borrow(), pool.node.now());
                let running = ReviewState::Running { ticket: task.ticket, progress, at_ms };
                // The work goes on through an outage of the store.
                if stored.replace(&running).await == Ok(Write::Conflict) {
                    return Ok(());
                }
            }
        }
    };
    let state = match found {
        Ok(found) => {
            let review = answers::review(found, task.first, &task.help);
            ReviewState::Done { json: serde_json::to_string(&review).expect("a review is JSON") }
        }
        Err(refusal) => ReviewState::Failed { reason: refusal.message },
    };
    stored.replace(&state).await.map(drop)
}

fn search(pool: &Pool, claim: &Claim, reporter: &watch::Sender<f64>) -> Result<Review, Refusal> {
    let mut hold = None;
    let mut between_plies = |progress| {
        hold.take();
        hold = Some(pool.cores.hold_for_one_ply());
        reporter.send(progress).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    };
    task::attempt(&pool.engines, claim, |engine, line| engine.review(line, &mut between_plies))
}

struct Stored<'a> {
    node: &'a Node,
    task: &'a ReviewTask,
    name: String,
}

impl Stored<'_> {
    /// The attachment, if it says that this job's review is running.
    async fn read_if_ours(&self) -> Result<Option<Bytes>, Unavailable> {
        let ours = |bytes: &Bytes| match rmp_serde::from_slice(bytes) {
            Ok(ReviewState::Running { ticket, .. }) => ticket == self.task.ticket,
            _ => false,
        };
        Ok(self.node.backplane().logs.attachment(self.task.code, &self.name).await?.filter(ours))
    }

    /// A conflict means that the review was deleted, finished or asked for anew.
    async fn replace(&self, state: &ReviewState) -> Result<Write, Unavailable> {
        let value = Bytes::from(rmp_serde::to_vec_named(state).expect("a state is MessagePack"));
        let logs = &self.node.backplane().logs;
        let mut refused = None;
        loop {
            // A swap that is refused though nothing changed has found the table gone.
            let current = self.read_if_ours().await?;
            if current.is_none() || current == refused {
                return Ok(Write::Conflict);
            }
            let swap =
                logs.swap_attachment(self.task.code, &self.name, current.clone(), value.clone());
            if swap.await? == Write::Done {
                return Ok(Write::Done);
            }
            refused = current;
        }
    }
}
