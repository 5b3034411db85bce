//! Morris games as text.

use super::Morris;
use crate::record::{Notation, Record, RecordError};

impl Notation for Morris {
    fn read_records(_text: &str) -> Result<Vec<Record>, RecordError> {
        Err(RecordError::File("morris records cannot be read".into()))
    }

    fn write_record(record: &Record) -> String {
        record.line.moves.join(" ")
    }
}
