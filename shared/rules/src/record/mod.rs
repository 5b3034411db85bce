//! Games as text: what is exported, and what people bring from elsewhere.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Game, Line, Side};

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

/// How a game's records are written.
pub trait Notation: Game {
    /// The usual file name ending, without the dot.
    const EXTENSION: &'static str = "txt";

    fn read_records(text: &str) -> Result<Vec<Record>, RecordError>;

    fn write_record(record: &Record) -> String;
}

/// Why a file cannot be read. Games and plies count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("{0}")]
    File(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("game {game}, ply {ply}: {reason}")]
    Game { game: usize, ply: usize, reason: String },
}
