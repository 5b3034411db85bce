//! Records as text.

use super::Reversi;
use crate::record::{Notation, Record, RecordError};

impl Notation for Reversi {
    fn read_records(_text: &str) -> Result<Vec<Record>, RecordError> {
        Err(RecordError::File("reversi records cannot be read".to_owned()))
    }

    fn write_record(record: &Record) -> String {
        record.line.moves.join(" ")
    }
}
