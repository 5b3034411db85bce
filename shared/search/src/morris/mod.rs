//! The morris engine. A piece is worth 100.

mod analysis;
mod bots;
mod endgames;
mod evaluation;
mod motifs;
mod position;

use boardroom_rules::morris::{Morris, Move};

use crate::alphabeta::{self, Options};
use crate::{Analysis, BotMove, Engine, Guarded, Level, Query, Random, Tuning};
use evaluation::PIECE;
use position::Position;

/// Three turns each. A loss further off than that is nothing a warned player could find.
const GUARD_DEPTH: u32 = 6;

impl Engine for Morris {
    const LEVELS: &'static [Level] = &bots::LEVELS;
    const TUNING: Tuning = Tuning {
        guard_nodes: 200_000,
        hint_nodes: 400_000,
        shallow_nodes: 8_000,
        deep_nodes: 80_000,
        near: 6,
        steepness: 0.01,
        opening_plies: 2,
        help_check: None,
    };

    fn analyze(&self, query: &Query<Move>) -> Analysis<Move> {
        analysis::analyze(self, query, None)
    }

    fn bot_move(&self, level: usize, random: &mut Random, _threads: usize) -> BotMove<Move> {
        BotMove { mv: bots::choose(self, level, random), win_rate: None }
    }

    /// Without the endgame tables, so that a move never waits for them to be computed.
    fn guard(&self, mv: Move) -> Guarded {
        let options = Options { max_depth: GUARD_DEPTH, ..Options::default() };
        alphabeta::guard(&Position::of(self), mv, PIECE, Self::TUNING.guard_nodes, options)
    }

    fn motifs(&self, line: &[Move]) -> Vec<&'static str> {
        motifs::along(self, line)
    }
}
