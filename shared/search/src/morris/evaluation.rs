//! How a position stands, apart from the number of pieces.

use boardroom_rules::morris::{Points, board};

use super::position::{Army, Position};
use crate::Score;

pub(super) const PIECE: Score = 100;

/// For the side to move, and always less than half a piece.
#[inline]
pub(super) fn standing(position: &Position) -> Score {
    let lead = merit(position, position.own) - merit(position, position.theirs);
    lead * (PIECE / 2) / (lead.abs() + 60)
}

#[inline]
fn merit(position: &Position, army: Army) -> Score {
    let count = |points: Points| points.count_ones() as Score;
    let (free, lines) = (position.free(), board::completing(army.pieces));
    8 * count(board::neighbours(army.pieces) & free)
        + 6 * count(lines & free)
        + count(lines & army.pieces)
}
