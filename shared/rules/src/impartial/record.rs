//! Records as text.

use super::Impartial;
use crate::record::{Notation, Record, RecordError};

impl Notation for Impartial {
    fn read_records(_text: &str) -> Result<Vec<Record>, RecordError> {
        Err(RecordError::File("impartial records cannot be read".to_owned()))
    }

    fn write_record(record: &Record) -> String {
        record.line.moves.join(" ")
    }
}
