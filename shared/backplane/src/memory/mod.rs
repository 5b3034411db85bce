//! The parts of a backplane that one process keeps in memory. They run on tokio's time, so they
//! also work when it is virtual.

mod bus;
mod jobs;
mod scratch;

pub use bus::MemoryBus;
pub use jobs::MemoryJobs;
pub use scratch::MemoryScratch;
