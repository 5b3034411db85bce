//! The engine role: workers that take jobs from the backplane's queue and search on threads of
//! their own.
//!
//! The offline commands share [`answers`], so they print what a server would send.

pub mod answers;
mod table_folder;
mod uci;
mod workers;

pub use answers::catalog;
pub use boardroom_search::Engines;
pub use table_folder::keep_tables_in;
pub use uci::{Failure, NotAnEngine, UciEngine, engines};
pub use workers::{Config, Workers};
