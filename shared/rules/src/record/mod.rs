//! Games as text: what is exported, and what people bring from elsewhere.
//!
//! A file is decoded, scanned into tokens, gathered into a `Sheet` for each game, and replayed.
//! Every step refuses what it cannot account for, so that no game comes out shortened. That is why
//! PGN takes this way too: pgn-reader passes over unknown words and ends a game at an empty line.

mod decode;
mod games;
mod header;
mod notation;
mod replay;
mod scan;
mod sheet;
mod tags;
mod words;
mod write;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Line, Side};
pub(crate) use decode::decode;
pub(crate) use games::read_games;
pub use notation::Notation;
pub use sheet::Word;
pub(crate) use sheet::{Sheet, read_sheets};
pub use tags::Tags;
pub(crate) use words::quoted;
pub(crate) use write::write_tagged;

pub const MAX_FILE_BYTES: usize = 4 << 20;
pub const MAX_GAMES: usize = 1_000;
pub const MAX_GAME_PLIES: usize = 20_000;
/// Bounds the work that one file can ask for.
pub const MAX_FILE_PLIES: usize = 250_000;
/// For one game. Each entry of the rule log is a tag.
pub const MAX_TAGS: usize = 10_000;
pub const MAX_VARIATION_DEPTH: usize = 100;
/// For a title or a remark. A longer line is read as moves.
pub const MAX_PROSE_BYTES: usize = 8 << 10;
// JSON can take a hundred times its length in memory, so what holds it has limits of its own.
pub const MAX_RULES_BYTES: usize = 64 << 10;
pub const MAX_RULE_CHANGE_BYTES: usize = 256;
pub const MAX_GAME_RULE_CHANGES: usize = 1_000;
pub const MAX_FILE_RULE_CHANGES: usize = 10_000;

/// One game, with what is known about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// The moves as the game writes them, with every automatic move present.
    pub line: Line,
    /// Names by side.
    pub players: [Option<String>; 2],
    /// Help levels by side at the start.
    pub help: [u8; 2],
    /// The changes of rules and help levels during the game. `line.changes` follows from it.
    pub rule_log: Vec<LoggedChange>,
    /// `None` when the game is unfinished or the record does not say.
    pub result: Option<RecordedResult>,
    /// The day of play, as `2026.01.31`.
    pub date: Option<String>,
}

/// A change that the host made once `ply` plies had been played.
#[derive(Clone, Debug, PartialEq)]
pub struct LoggedChange {
    pub ply: usize,
    /// `None` for a host who did not play.
    pub by: Option<Side>,
    /// From and to, by rule name. `help.0` and `help.1` are the first and second side's level.
    pub changes: BTreeMap<String, (Value, Value)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedResult {
    /// `None` is a draw.
    pub winner: Option<Side>,
    /// An outcome's reason, when the final position or the record gives one.
    pub reason: Option<String>,
}

/// Why a file cannot be read. Games and plies count from 1; ply 0 is a game's tags.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("{0}")]
    File(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("game {game}, ply {ply}: {reason}")]
    Game { game: usize, ply: usize, reason: String },
}

/// What is wrong, before it is known in which game and at which ply.
#[derive(Debug)]
pub(crate) enum Fault {
    Unreadable(String),
    TooLarge(String),
}

impl Fault {
    fn at(self, game: usize, ply: usize) -> RecordError {
        match self {
            Self::Unreadable(reason) => RecordError::Game { game, ply, reason },
            Self::TooLarge(reason) => RecordError::TooLarge(format!("game {game}: {reason}")),
        }
    }
}

impl From<String> for Fault {
    fn from(reason: String) -> Self {
        Self::Unreadable(reason)
    }
}
