//! The rules of each game: positions, legal moves, notation and records.
//!
//! A game implements [`Game`]. Search is generic over that trait, while tables hold the erased
//! [`AnyGame`] and find it by id in [`GAMES`]. Nothing here does I/O or reads a clock.

mod any_game;
pub mod chess;
mod game;
pub mod impartial;
mod line;
pub mod morris;
pub mod record;
mod registry;
pub mod reversi;

pub use any_game::{AnyGame, MoveText, RuleSet, typed_rules};
pub use game::{Game, IllegalMove, InvalidRules, Outcome, Side, Status, perft};
pub use line::{Line, LineError, RuleChange};
pub use registry::{GameEntry, find};

/// Every game, in the order in which they are offered.
pub const GAMES: &[GameEntry] = &[
    GameEntry::of::<morris::Morris>(),
    GameEntry::of::<reversi::Reversi>(),
    GameEntry::of::<chess::Chess>(),
    GameEntry::of::<impartial::Impartial>(),
];
