//! A guess at a position's worth: material and placement, pawns, activity and king safety.

use shakmaty::{Bitboard, Board, Color, Role, Square, attacks};

use super::exchange::{PAWN, worth};
use super::placement::{Phased, centrality, phased};
use crate::Score;

const TEMPO: Score = 12;
const BISHOP_PAIR: Phased = phased(28, 50);
const ROOK_ON_HALF_OPEN_FILE: Phased = phased(14, 8);
const ROOK_ON_OPEN_FILE: Phased = phased(32, 8);
const ATTACKED_BY_PAWN: Phased = phased(-42, -30);
const ISOLATED_PAWN: Phased = phased(-10, -12);
const DOUBLED_PAWN: Phased = phased(-8, -18);
const DEFENDED_PAWN: Phased = phased(8, 7);
const SHELTERING_PAWN: Phased = phased(13, 0);
const KING_ON_OPEN_FILE: Phased = phased(-28, 0);
/// By the number of ranks that it has come.
const PASSED_PAWN: [Score; 8] = [0, 6, 10, 22, 44, 80, 130, 0];
/// Beyond this, more attackers on the king add nothing.
const MAX_KING_DANGER: Score = 450;
/// [`phase`] at the start.
const OPENING: Score = 24;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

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
    let side = |colour: Color| {
        totals.placement[colour as usize] + pawns(board, colour) + pieces(board, colour)
    };
    let lead = side(mover) - side(!mover);
    let phase = totals.phase.min(OPENING);
    let score = (lead.middle() * phase + lead.end() * (OPENING - phase)) / OPENING;
    let leader = if score > 0 { mover } else { !mover };
    score.signum() * convertible(board, leader, totals, score.abs()) + TEMPO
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
        lead + 12 * (6 - centrality(prey as usize)) + 14 * (7 - hunter.distance(prey) as Score)
    } else {
        lead
    }
}

#[inline(always)]
fn pawns(board: &Board, colour: Color) -> Phased {
    // Seen from the side's own end of the board, so that its pawns always go up.
    let upright = |squares: Bitboard| colour.fold_wb(squares, squares.flip_vertical()).0;
    let own = upright(board.pawns() & board.by_color(colour));
    let other = upright(board.pawns() & board.by_color(!colour));
    let [own_king, other_king] = [colour, !colour]
        .map(|of| king(board, of))
        .map(|at| colour.fold_wb(at, at.flip_vertical()));
    let files = below(own) | own | above(own);
    let king_front = widened(1 << own_king as u32) << 8;
    let mut score = ISOLATED_PAWN * count(own & !beside(files))
        + DOUBLED_PAWN * count(own & below(own))
        + DEFENDED_PAWN * count(own & beside(own) << 8)
        + SHELTERING_PAWN * count(own & (king_front | king_front << 8))
        + KING_ON_OPEN_FILE * Score::from(files >> own_king as u32 & 1 == 0);
    for pawn in Bitboard(own & !widened(below(other)) & !below(own)) {
        let bonus = PASSED_PAWN[pawn.rank() as usize];
        let ahead = pawn.offset(8).unwrap_or(pawn);
        let escort =
            2 * other_king.distance(ahead) as Score - own_king.distance(ahead) as Score - 3;
        let blocked = Bitboard(upright(board.occupied())).contains(ahead);
        let bonus = if blocked { bonus * 2 / 3 } else { bonus };
        score += phased(bonus / 2, bonus + bonus * escort / 8);
    }
    score
}

#[inline(always)]
fn pieces(board: &Board, colour: Color) -> Phased {
    let (own, occupied) = (board.by_color(colour), board.occupied());
    let other_pawns = beside((board.pawns() & !own).0);
    let guarded = Bitboard(colour.fold_wb(other_pawns >> 8, other_pawns << 8));
    let open = !(guarded | own & (board.pawns() | board.kings()));
    let king_zone = attacks::king_attacks(king(board, !colour));
    let mut score = ATTACKED_BY_PAWN * count((own & !board.pawns() & guarded).0);
    let (mut attackers, mut pressure) = (0, 0);
    // `usual` is how many squares such a piece reaches on average, and `force` its weight in an attack.
    let mut reaches = |squares: Bitboard, usual: Score, per_square: Phased, force: Score| {
        if squares.intersects(king_zone) {
            attackers += 1;
            pressure += force + count((squares & king_zone).0);
        }
        per_square * (count((squares & open).0) - usual)
    };
    for at in own & board.knights() {
        score += reaches(attacks::knight_attacks(at), 4, phased(5, 5), 2);
    }
    for at in own & board.bishops() {
        score += reaches(attacks::bishop_attacks(at, occupied), 6, phased(5, 5), 1);
    }
    for at in own & board.rooks() {
        score += reaches(attacks::rook_attacks(at, occupied), 6, phased(2, 4), 2);
        let pawns_on_file = board.pawns() & Bitboard::from_file(at.file());
        if pawns_on_file.is_disjoint(own) {
            score += if pawns_on_file.any() { ROOK_ON_HALF_OPEN_FILE } else { ROOK_ON_OPEN_FILE };
        }
    }
    for at in own & board.queens() {
        score += reaches(attacks::queen_attacks(at, occupied), 12, phased(1, 3), 3);
    }
    if attackers > 1 && own.intersects(board.queens()) {
        score += phased((pressure * pressure * 3 / 4).min(MAX_KING_DANGER), 0);
    }
    score + BISHOP_PAIR * Score::from((own & board.bishops()).more_than_one())
}

#[inline]
pub(super) fn king(board: &Board, colour: Color) -> Square {
    board.king_of(colour).expect("a legal position has both kings")
}

const fn count(squares: u64) -> Score {
    squares.count_ones() as Score
}

const fn beside(squares: u64) -> u64 {
    (squares & !FILE_A) >> 1 | (squares & !FILE_H) << 1
}

const fn widened(squares: u64) -> u64 {
    squares | beside(squares)
}

/// The squares under any of `squares` on its file.
const fn below(squares: u64) -> u64 {
    let mut filled = squares >> 8;
    filled |= filled >> 8;
    filled |= filled >> 16;
    filled | filled >> 32
}

const fn above(squares: u64) -> u64 {
    below(squares.swap_bytes()).swap_bytes()
}
