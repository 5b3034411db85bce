//! What the evaluation looks for beside placement: pawns, activity, threats and king safety.

use shakmaty::{Bitboard, Board, Color, Square, attacks};

use super::weights::*;
use crate::Score;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
/// The fourth to the sixth rank.
const OUTPOST_RANKS: u64 = 0x0000_FFFF_FF00_0000;

/// Tells `note` of each term: for which side it holds, its number, and how often.
#[inline(always)]
pub(super) fn find(board: &Board, note: &mut impl FnMut(Color, usize, Score)) {
    let white = side(board, Color::White, &mut |term, count| note(Color::White, term, count));
    let black = side(board, Color::Black, &mut |term, count| note(Color::Black, term, count));
    threats(board, Color::White, [&white, &black], &mut |term, count| {
        note(Color::White, term, count)
    });
    threats(board, Color::Black, [&black, &white], &mut |term, count| {
        note(Color::Black, term, count)
    });
}

/// The squares that one side attacks.
struct Reach {
    /// From pawn to queen.
    by_role: [Bitboard; 5],
    all: Bitboard,
}

#[inline(always)]
fn side(board: &Board, colour: Color, note: &mut impl FnMut(usize, Score)) -> Reach {
    pawns(board, colour, note);
    let (own, occupied) = (board.by_color(colour), board.occupied());
    let own_pawns = own & board.pawns();
    let open = !(pawn_attacks(board, !colour) | own_pawns | own & board.kings());
    let king_zone = attacks::king_attacks(king(board, !colour));
    let mut by_role =
        [pawn_attacks(board, colour), Bitboard(0), Bitboard(0), Bitboard(0), Bitboard(0)];
    let mut on_king = 0;
    let mut reaches = |index: usize, squares: Bitboard| {
        by_role[index + 1] |= squares;
        if squares.intersects(king_zone) {
            on_king += (squares & king_zone).count();
        }
        MOBILITY + 28 * index + (squares & open).count()
    };
    for at in own & board.knights() {
        note(reaches(0, attacks::knight_attacks(at)), 1);
    }
    for at in own & board.bishops() {
        note(reaches(1, attacks::bishop_attacks(at, occupied)), 1);
        let shade = if at.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
        note(PAWN_ON_BISHOPS_COLOUR, count((own_pawns & shade).0));
    }
    for at in own & board.rooks() {
        note(reaches(2, attacks::rook_attacks(at, occupied)), 1);
        let pawns_on_file = board.pawns() & Bitboard::from_file(at.file());
        if pawns_on_file.is_disjoint(own) {
            note(ROOK_ON_OPEN_FILE + usize::from(pawns_on_file.is_empty()), 1);
        }
    }
    for at in own & board.queens() {
        note(reaches(3, attacks::queen_attacks(at, occupied)), 1);
    }
    let with_queen = usize::from(own.intersects(board.queens()));
    note(KING_ATTACK + KING_ATTACKS * with_queen + on_king.min(KING_ATTACKS - 1), 1);
    note(BISHOP_PAIR, Score::from((own & board.bishops()).more_than_one()));
    let all =
        by_role.iter().fold(attacks::king_attacks(king(board, colour)), |all, &one| all | one);
    Reach { by_role, all }
}

#[inline(always)]
fn threats(
    board: &Board,
    colour: Color,
    [own, other]: [&Reach; 2],
    note: &mut impl FnMut(usize, Score),
) {
    let targets = board.by_color(!colour) & !board.kings();
    for attacker in 0..4 {
        for victim in (own.by_role[attacker] & targets & !board.pawns())
            .into_iter()
            .filter_map(|at| board.role_at(at))
        {
            note(THREAT + 6 * attacker + victim as usize - 1, 1);
        }
    }
    note(HANGING_PIECE, count((targets & own.all & !other.all).0));
    let (king, safe) = (king(board, !colour), !(other.all | board.by_color(colour)));
    let diagonals = attacks::bishop_attacks(king, board.occupied());
    let lines = attacks::rook_attacks(king, board.occupied());
    let checks = [attacks::knight_attacks(king), diagonals, lines, diagonals | lines];
    for (index, from) in checks.into_iter().enumerate() {
        note(SAFE_CHECK + index, Score::from((from & own.by_role[index + 1] & safe).any()));
    }
}

#[inline(always)]
fn pawns(board: &Board, colour: Color, note: &mut impl FnMut(usize, Score)) {
    // Seen from the side's own end of the board, so that its pawns always go up.
    let upright = |squares: Bitboard| colour.fold_wb(squares, squares.flip_vertical()).0;
    let upright_king = |of| colour.fold_wb(king(board, of), king(board, of).flip_vertical());
    let own = upright(board.pawns() & board.by_color(colour));
    let other = upright(board.pawns() & board.by_color(!colour));
    let (own_king, other_king) = (upright_king(colour), upright_king(!colour));
    let (files, defended) = (below(own) | own | above(own), beside(own) << 8);
    let king_front = widened(1 << own_king as u32) << 8;
    let knights = upright(board.knights() & board.by_color(colour));
    note(ISOLATED_PAWN, count(own & !beside(files)));
    note(DOUBLED_PAWN, count(own & below(own)));
    note(SHELTERING_PAWN, count(own & king_front));
    note(SHELTERING_PAWN + 1, count(own & king_front << 8));
    note(KING_ON_OPEN_FILE, Score::from(files >> own_king as u32 & 1 == 0));
    note(
        KNIGHT_OUTPOST,
        Score::from(knights & OUTPOST_RANKS & defended & !beside(below(other)) != 0),
    );
    for pawn in Bitboard(own & defended) {
        note(DEFENDED_PAWN + pawn.rank() as usize, 1);
    }
    for pawn in Bitboard(own & (own & !FILE_A) >> 1) {
        note(PAWNS_ABREAST + pawn.rank() as usize, 1);
    }
    for pawn in Bitboard(own & !widened(below(other)) & !below(own)) {
        let (rank, ahead) = (pawn.rank() as usize, pawn.offset(8).unwrap_or(pawn));
        let blocked = Bitboard(upright(board.occupied())).contains(ahead);
        note(PASSED_PAWN + rank, 1);
        note(BLOCKED_PASSED_PAWN + rank, Score::from(blocked));
        note(OWN_KING_DISTANCE + rank, own_king.distance(ahead) as Score - 3);
        note(OTHER_KING_DISTANCE + rank, other_king.distance(ahead) as Score - 3);
    }
}

#[inline]
fn pawn_attacks(board: &Board, colour: Color) -> Bitboard {
    let sides = beside((board.pawns() & board.by_color(colour)).0);
    Bitboard(colour.fold_wb(sides << 8, sides >> 8))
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
