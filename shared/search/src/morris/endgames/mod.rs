//! Exact results for endings of three or four pieces a side.
//!
//! A table is computed, or loaded from the cache, when a search first needs it. The search waits
//! for that, so its answer never depends on what the process did before.

mod index;
mod solve;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use boardroom_rules::morris::Points;

use super::position::Position;
use crate::{Score, WIN, cache};
use index::Ending;

/// Added to the turns until the next mill, so that a win whose end is in sight scores higher.
const BEYOND_THE_NEXT_MILL: Score = 100;

#[inline]
pub(super) fn covers(position: &Position) -> bool {
    let Position { own, theirs, .. } = position;
    own.count <= 4 && theirs.count <= 4 && own.in_hand + theirs.in_hand == 0
}

/// The score of a position that the tables cover, with the no-mill limit taken into account.
pub(super) fn score(position: &Position) -> Score {
    let pieces = Pieces { own: position.own.pieces, theirs: position.theirs.pieces };
    let in_time = |measure| {
        let result = look_up(pieces, position.flying, measure)?;
        Some((result.turns <= position.turns_left).then_some(result))
    };
    // No ending that a mill leads to takes longer than the shorter limit. So a win that is too
    // slow as a whole still holds if its next mill comes in time.
    match in_time(Measure::ToTheEnd) {
        None => 0,
        Some(Some(result)) => result.score(0),
        Some(None) => {
            in_time(Measure::ToNextMill).flatten().map_or(0, |it| it.score(BEYOND_THE_NEXT_MILL))
        }
    }
}

/// The mover's pieces and the opponent's.
#[derive(Clone, Copy)]
struct Pieces {
    own: Points,
    theirs: Points,
}

/// What a table's distances lead up to. The winner hurries and the loser delays.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    ToTheEnd,
    /// Or to the end, if that comes first.
    ToNextMill,
}

/// A win or a loss for the mover. A draw is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Decided {
    wins: bool,
    turns: u8,
}

impl Decided {
    fn score(self, extra_turns: Score) -> Score {
        let magnitude = WIN - Score::from(self.turns) - extra_turns;
        if self.wins { magnitude } else { -magnitude }
    }

    /// The result for the side whose move led here.
    fn one_turn_earlier(self) -> Self {
        Self { wins: !self.wins, turns: self.turns + 1 }
    }

    fn from_byte(byte: u8) -> Option<Self> {
        byte.checked_sub(1).map(|bits| Self { wins: bits & 1 == 1, turns: bits >> 1 })
    }

    fn to_byte(self) -> u8 {
        1 + (self.turns << 1 | u8::from(self.wins))
    }
}

/// The result without a no-mill limit.
fn look_up(pieces: Pieces, flying: bool, measure: Measure) -> Option<Decided> {
    let (ending, index) = index::locate(pieces);
    Decided::from_byte(table(ending, flying, measure)[index])
}

fn table(ending: Ending, flying: bool, measure: Measure) -> &'static [u8] {
    static TABLES: [[[OnceLock<Vec<u8>>; 2]; 2]; 3] =
        [const { [const { [const { OnceLock::new() }; 2] }; 2] }; 3];
    // With three a side, the next mill is the end.
    let measure = if ending == Ending::ThreeThree { Measure::ToTheEnd } else { measure };
    TABLES[ending as usize][usize::from(flying)][measure as usize].get_or_init(|| {
        let name = [
            "morris",
            ["3v3", "4v3", "4v4"][ending as usize],
            if flying { "flying" } else { "sliding" },
            ["end", "mill"][measure as usize],
            "v1",
        ];
        cache::load_or_compute(&name.join("-"), || solve::solve(ending, flying, measure))
    })
}
