//! The expected final disc difference, as a sum of fitted weights.

use std::sync::LazyLock;

use boardroom_rules::reversi::{Board, Kernel};

use super::patterns::Patterns;

/// Weights and evaluations are in quarters of a disc.
pub const DISC: i32 = 4;

/// The game is cut into stages by the number of empty squares, each with its own weights.
pub const STAGES: usize = 5;
pub const STAGE_LENGTH: u32 = 11;

pub struct Evaluation {
    patterns: Patterns,
    /// By stage, then by feature.
    weights: [Vec<i8>; STAGES],
}

impl Evaluation {
    /// The weights that ship with the program, as [`super::fit_weights`] made them.
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<Evaluation> =
            LazyLock::new(|| Evaluation::from_file(include_bytes!("weights.bin")));
        &FITTED
    }

    /// A file has a signed byte for each weight of each stage. Those that it lacks are zero.
    pub fn from_file(file: &[u8]) -> Self {
        let patterns = Patterns::new();
        let weights = std::array::from_fn(|stage| {
            let byte = |&weight| file.get(stage * patterns.weight_count + weight as usize);
            patterns.weight_of.iter().map(|weight| byte(weight).map_or(0, |&b| b as i8)).collect()
        });
        Self { patterns, weights }
    }

    /// For the mover, in [`DISC`]s.
    #[inline(always)]
    pub fn of(&self, kernel: impl Kernel, board: Board) -> i32 {
        let weights = &self.weights[stage(board.empties())];
        let mut sum = 0;
        self.patterns.for_each(kernel, board, |feature| sum += i32::from(weights[feature]));
        sum.clamp(-63 * DISC, 63 * DISC)
    }
}

/// The last few moves are solved, not evaluated, so the first stage reaches further.
#[inline(always)]
pub fn stage(empties: u32) -> usize {
    ((empties.saturating_sub(6) / STAGE_LENGTH) as usize).min(STAGES - 1)
}
