//! PGN.

use compact_str::ToCompactString;
use shakmaty::Position;
use shakmaty::san::SanPlus;

use super::{Chess, Move, Rules, moves};
use crate::record::{Notation, Tags, Word, quoted};
use crate::{MoveText, RuleSet};

impl Notation for Chess {
    const EXTENSION: &'static str = "pgn";

    fn plies_in(word: &str) -> Option<Vec<MoveText>> {
        moves::is_well_formed(word).then(|| vec![word.into()])
    }

    /// Where every piece is written in small letters, "bxc6" may as well be a bishop's move.
    /// Capitals throughout say the same, and make the reader refuse to guess.
    fn respell(words: &mut [Word]) {
        let starts = |letters: &[char]| {
            let mut moves = words.iter().filter(|word| !word.is_prose);
            moves.any(|word| word.text.starts_with(letters))
        };
        if starts(&['k', 'q', 'r', 'n']) && !starts(&['K', 'Q', 'R', 'N', 'B']) {
            words.iter_mut().for_each(|word| word.text.make_ascii_uppercase());
        }
    }

    fn read_rules(tags: &Tags) -> Result<RuleSet, String> {
        let standard = ["standard", "chess", "normal", "classical", "from position"];
        match tags.get("Variant") {
            Some(variant) if !standard.iter().any(|name| variant.eq_ignore_ascii_case(name)) => {
                Err(format!("the variant {} is not played here", quoted(variant)))
            }
            _ => Ok(tags.get("FEN").map(|fen| ("fen".into(), fen.into())).into_iter().collect()),
        }
    }

    fn write_rules(&self, tags: &mut Tags) {
        if self.rules != Rules::default() {
            tags.push("SetUp", "1");
            tags.push("FEN", self.rules.fen.as_str());
        }
    }

    fn first_turn(&self) -> (u32, usize) {
        (self.board.fullmoves().get(), usize::from(self.first.is_black()))
    }

    fn write_move(&self, Move(mv): Move) -> MoveText {
        SanPlus::from_move(self.board.clone(), mv).to_compact_string()
    }
}
