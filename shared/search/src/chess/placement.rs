//! What a piece is worth on each square, in the middlegame and in the ending.

use std::ops::{Add, AddAssign, Mul, Sub};

use shakmaty::{Piece, Role, Square};

use crate::Score;

/// A middlegame score and an endgame score in one word, so that one addition serves both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Phased(i32);

pub(super) const fn phased(middle: Score, end: Score) -> Phased {
    Phased(middle + (end << 16))
}

impl Phased {
    pub const fn middle(self) -> Score {
        self.0 as i16 as Score
    }

    pub const fn end(self) -> Score {
        (self.0 - self.middle()) >> 16
    }
}

/// For the piece's own side.
#[inline]
pub(super) fn value(piece: Piece, square: Square) -> Phased {
    let square = piece.color.fold_wb(square, square.flip_vertical());
    TABLE[piece.role as usize - 1][square as usize]
}

/// From 0 in a corner to 6 in the middle.
pub(super) const fn centrality(square: usize) -> Score {
    const FROM_EDGE: [Score; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
    FROM_EDGE[square % 8] + FROM_EDGE[square / 8]
}

static TABLE: [[Phased; 64]; 6] = {
    let mut table = [[Phased(0); 64]; 6];
    let mut index = 0;
    while index < 6 * 64 {
        table[index / 64][index % 64] = white_value(Role::ALL[index / 64], index % 64);
        index += 1;
    }
    table
};

const fn white_value(role: Role, square: usize) -> Phased {
    let (file, rank, central) = (square % 8, square / 8, centrality(square) - 3);
    match role {
        Role::Pawn => {
            let centre = [-3, 0, 2, 6, 6, 2, 0, -3][file] * [0, -1, 1, 3, 4, 4, 4, 0][rank];
            let advance = [0, 0, 0, 2, 8, 20, 40, 0][rank];
            phased(85 + centre + advance, 105 + advance)
        }
        Role::Knight => {
            phased(335 + 8 * central + [-8, -4, 0, 4, 12, 16, 4, -20][rank], 320 + 8 * central)
        }
        Role::Bishop => {
            phased(345 + 2 * central + [-12, 4, 4, 4, 4, 4, 0, -8][rank], 335 + 3 * central)
        }
        Role::Rook => {
            let seventh = if rank == 6 { 18 } else { 0 };
            phased(465 + [-4, -4, 2, 8, 8, 4, -4, -4][file] + seventh, 560 + seventh)
        }
        Role::Queen => phased(990 + central, 1020 + 6 * central),
        Role::King => {
            let corner = [15, 35, 10, -20, -5, -10, 35, 20][file];
            phased(corner - [0, 12, 40, 65, 80, 90, 90, 90][rank], 12 * central)
        }
    }
}

impl Add for Phased {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Phased {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Phased {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<Score> for Phased {
    type Output = Self;

    fn mul(self, times: Score) -> Self {
        Self(self.0 * times)
    }
}
