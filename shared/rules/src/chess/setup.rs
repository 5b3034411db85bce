//! The starting position.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, EnPassantMode, PositionErrorKinds as Kind};

use crate::InvalidRules;

const STANDARD_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// The longest possible FEN has about 90 characters.
const MAX_FEN_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub fen: CompactString,
}

impl Default for Rules {
    fn default() -> Self {
        Self { fen: CompactString::const_new(STANDARD_START) }
    }
}

impl Rules {
    /// The position, and the rules with a FEN of six fields, which any other program can read.
    pub(super) fn set_up(self) -> Result<(Self, shakmaty::Chess), InvalidRules> {
        let refuse = |reason: &str| InvalidRules::new(format!("fen: {reason}"));
        if self.fen == STANDARD_START {
            return Ok((Self::default(), shakmaty::Chess::new()));
        }
        if self.fen.len() > MAX_FEN_BYTES {
            return Err(refuse(&format!("longer than {MAX_FEN_BYTES} bytes")));
        }
        let fields: Vec<_> = self.fen.split_whitespace().collect();
        let text = fields.join(" ");
        let fen = Fen::from_ascii(text.as_bytes()).map_err(|error| refuse(&error.to_string()))?;
        let board = fen
            .into_position::<shakmaty::Chess>(CastlingMode::Standard)
            .map_err(|error| refuse(&impossibilities(error.kinds())))?;
        let complete = match fields.len() {
            6 => text,
            _ => Fen::from_position(&board, EnPassantMode::Legal).to_string(),
        };
        Ok((Self { fen: complete.into() }, board))
    }
}

fn impossibilities(kinds: Kind) -> String {
    let reasons = [
        (Kind::EMPTY_BOARD, "the board is empty"),
        (Kind::MISSING_KING, "a king is missing"),
        (Kind::TOO_MANY_KINGS, "a side has too many kings"),
        (Kind::PAWNS_ON_BACKRANK, "a pawn stands on the first or last rank"),
        (Kind::INVALID_CASTLING_RIGHTS, "a castling right has no king or rook on its home square"),
        (Kind::INVALID_EP_SQUARE, "no pawn has just passed the en passant square"),
        (Kind::OPPOSITE_CHECK, "the side that is not to move is in check"),
        (Kind::IMPOSSIBLE_CHECK, "no move could have given this check"),
        (Kind::TOO_MUCH_MATERIAL, "a side has more material than promotions could give it"),
        (Kind::VARIANT, "it belongs to a chess variant"),
    ];
    let found = reasons.iter().filter(|(kind, _)| kinds.contains(*kind));
    let found: Vec<_> = found.map(|(_, reason)| *reason).collect();
    format!("impossible position: {}", found.join("; "))
}
