//! A guess at a position's worth: a weighted sum of terms, blended from middlegame to ending.

use shakmaty::{Board, Color, Role};

use super::exchange::{PAWN, worth};
use super::terms::{self, king};
use super::weights::{self, Phased, WEIGHTS};
use crate::Score;

/// What having the move is worth.
const TEMPO: Score = 15;
/// [`phase`] at the start.
const OPENING: Score = 24;

/// What the pieces themselves add up to, kept up to date move by move. Indexed by colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Totals {
    pub placement: [Phased; 2],
    pub material: [Score; 2],
    pub phase: Score,
}

/// How much a piece makes the position a middlegame.
pub(super) const fn phase(role: Role) -> Score {
    match role {
        Role::Pawn | Role::King => 0,
        Role::Knight | Role::Bishop => 1,
        Role::Rook => 2,
        Role::Queen => 4,
    }
}

pub(super) fn evaluate(board: &Board, mover: Color, totals: &Totals) -> Score {
    let mut sums = totals.placement;
    terms::find(board, &mut |colour, term, count| sums[colour as usize] += WEIGHTS[term] * count);
    let lead = sums[mover as usize] - sums[!mover as usize];
    let phase = totals.phase.min(OPENING);
    let score = (lead.middle() * phase + lead.end() * (OPENING - phase)) / OPENING;
    let leader = if score > 0 { mover } else { !mover };
    score.signum() * convertible(board, leader, totals, score.abs()) + TEMPO
}

/// For fitting: how far the position is still a middlegame, from 0 to 1, and each term that holds,
/// with how often it does for the mover, or against.
pub fn terms_of(board: &Board, mover: Color) -> (f32, Vec<(usize, Score)>) {
    let mut found = vec![(weights::BIAS, 1)];
    let mut note = |colour, term, count: Score| {
        found.extend((count != 0).then_some((term, if colour == mover { count } else { -count })));
    };
    terms::find(board, &mut note);
    for (square, piece) in board.iter() {
        weights::placement_terms(piece, square)
            .into_iter()
            .for_each(|term| note(piece.color, term, 1));
    }
    let phase: Score = board.iter().map(|(_, piece)| phase(piece.role)).sum();
    (phase.min(OPENING) as f32 / OPENING as f32, found)
}

/// How much of its lead a side can turn into a win.
#[inline]
fn convertible(board: &Board, leader: Color, totals: &Totals, lead: Score) -> Score {
    let [own, other] = [leader, !leader].map(|colour| totals.material[colour as usize]);
    let ours = board.by_color(leader);
    let has_pawns = (board.pawns() & ours).any();
    let knights_only = (ours & !board.knights() & !board.kings()).is_empty();
    if !has_pawns && (own - other <= worth(Role::Bishop) || knights_only && own <= 6 * PAWN) {
        lead / if own - other <= worth(Role::Bishop) && own > 9 * PAWN { 2 } else { 8 }
    } else if other <= worth(Role::Bishop) && own - other >= 4 * PAWN {
        // Mate is beyond the horizon, and lies where the king is cornered and closely followed.
        let (hunter, prey) = (king(board, leader), king(board, !leader));
        let from_middle = |line: usize| line.abs_diff(7 - line) as Score / 2;
        let cornered = from_middle(prey.file() as usize) + from_middle(prey.rank() as usize);
        lead + 20 * cornered + 20 * (7 - hunter.distance(prey) as Score)
    } else {
        lead
    }
}
