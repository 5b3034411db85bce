//! Discs that can never be flipped.

use boardroom_rules::reversi::Board;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
const SIDES: u64 = FILE_A | FILE_H;
const ENDS: u64 = 0xff00_0000_0000_00ff;

/// Most of the mover's discs that can never be flipped, and no others. A disc is safe along a
/// line if the line is full, or if it has the board's edge or a stable friend beside it.
#[inline(always)]
pub fn stable_discs(board: Board) -> u64 {
    let empty = board.empty();
    let lines = [
        (1, SIDES | full_lines(empty, 1, FILE_A, FILE_H)),
        (8, ENDS | full_lines(empty, 8, 0, 0)),
        (9, SIDES | ENDS | full_lines(empty, 9, FILE_A, FILE_H)),
        (7, SIDES | ENDS | full_lines(empty, 7, FILE_H, FILE_A)),
    ];
    let mut stable = 0;
    loop {
        let mut grown = board.mover;
        for (step, safe) in lines {
            // A shift that wraps round lands on a side, which is safe along that line anyway.
            grown &= safe | stable << step | stable >> step;
        }
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// The squares whose line, in steps of `step`, has no empty square. A step up that wraps round
/// the board lands on `wrapped_up`, and a step down on `wrapped_down`.
#[inline(always)]
fn full_lines(empty: u64, step: u32, wrapped_up: u64, wrapped_down: u64) -> u64 {
    let (mut open, mut up, mut down) = (empty, !wrapped_up, !wrapped_down);
    for distance in [step, 2 * step, 4 * step] {
        open |= up & open << distance | down & open >> distance;
        up &= up << distance;
        down &= down >> distance;
    }
    !open
}
