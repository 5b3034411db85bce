//! Games played out quickly by chance, and the square weights that can guide them.

use boardroom_rules::reversi::{Board, Kernel};

use super::searcher::CORNERS;
use crate::Random;

/// What a disc on each square is worth: corners most, and the squares that give them away least.
#[rustfmt::skip]
pub const SQUARE_WEIGHTS: [i8; 64] = [
     50, -10,  8,  5,  5,  8, -10,  50,
    -10, -25, -3, -2, -2, -3, -25, -10,
      8,  -3,  2,  1,  1,  2,  -3,   8,
      5,  -2,  1,  0,  0,  1,  -2,   5,
      5,  -2,  1,  0,  0,  1,  -2,   5,
      8,  -3,  2,  1,  1,  2,  -3,   8,
    -10, -25, -3, -2, -2, -3, -25, -10,
     50, -10,  8,  5,  5,  8, -10,  50,
];

/// Each step of a playout waits for the one before. Several at once keep the processor busy.
pub const BATCH: usize = 4;

/// How a playout picks its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playouts {
    Random,
    /// A corner if there is one, or else the heavier of two random moves.
    Guided,
}

impl Playouts {
    /// Plays each game to its end, and returns its mover's half points: 2 for a win, 1 for a draw.
    #[inline(always)]
    pub fn run(
        self,
        kernel: impl Kernel,
        mut boards: [Board; BATCH],
        random: &mut Random,
    ) -> [u32; BATCH] {
        // A finished game goes on passing, and all end after an even number of plies, so each
        // board comes back to the side that it started with.
        let mut idle_plies = 0;
        for ply in 0.. {
            let (mut placements, mut squares) = ([0; BATCH], [0; BATCH]);
            for game in 0..BATCH {
                placements[game] = kernel.placements(boards[game]);
            }
            idle_plies = if placements.iter().fold(0, |all, one| all | one) == 0 {
                idle_plies + 1
            } else {
                0
            };
            if idle_plies >= 2 && ply % 2 == 0 {
                break;
            }
            for game in 0..BATCH {
                squares[game] = self.pick(kernel, placements[game], random.next_u64());
            }
            for (board, square) in boards.iter_mut().zip(squares) {
                *board = if square < 64 { kernel.place(*board, square) } else { board.passed() };
            }
        }
        boards.map(|board| (1 + board.final_margin().signum()) as u32)
    }

    /// One of `placements`, or 64 if there is none.
    #[inline(always)]
    fn pick(self, kernel: impl Kernel, placements: u64, chance: u64) -> u8 {
        if self == Self::Random {
            return draw(kernel, placements, chance as u32);
        }
        // A mispredicted branch would cost as much as half a move.
        let corners = placements & CORNERS;
        let choices = std::hint::select_unpredictable(corners == 0, placements, corners);
        let first = draw(kernel, choices, chance as u32);
        let second = draw(kernel, choices, (chance >> 32) as u32);
        let heavier =
            SQUARE_WEIGHTS[usize::from(first % 64)] >= SQUARE_WEIGHTS[usize::from(second % 64)];
        std::hint::select_unpredictable(heavier, first, second)
    }
}

#[inline(always)]
pub fn draw(kernel: impl Kernel, set: u64, chance: u32) -> u8 {
    kernel.nth_square(set, ((u64::from(chance) * u64::from(set.count_ones())) >> 32) as u32)
}
