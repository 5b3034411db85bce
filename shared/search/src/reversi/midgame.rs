//! Alpha-beta to a fixed depth, on the pattern evaluation.

use boardroom_rules::reversi::{Board, Kernel, squares};

use super::evaluation::DISC;
use super::searcher::{MoveQueue, Searched, Searcher};
use super::table::SOLVED;

/// Added to a finished game's margin, so that a score past it can only come from a forced win.
pub const WON: i32 = 1000;

/// Beyond any score.
pub const UNBOUNDED: i32 = 2 * WON;

impl<K: Kernel> Searcher<'_, K> {
    /// The mover's score in [`DISC`]s after `depth` placements; a pass costs no depth. A result
    /// outside `(alpha, beta)` is only a bound.
    pub fn estimate(&mut self, board: Board, depth: u8, alpha: i32, beta: i32) -> Searched {
        self.kernel.compiled(
            #[inline(always)]
            || {
                if depth == 0 {
                    return Ok(self.evaluate(board));
                }
                self.visit()?;
                match self.kernel.placements(board) {
                    0 if self.kernel.placements(board.passed()) == 0 => Ok(ending(board)),
                    0 => Ok(-self.estimate(board.passed(), depth, -beta, -alpha)?),
                    placements if depth == 1 => Ok(self.best_leaf(board, placements, beta)),
                    placements => self.best_branch(board, placements, depth, (alpha, beta)),
                }
            },
        )
    }

    #[inline(always)]
    fn best_leaf(&mut self, board: Board, placements: u64, beta: i32) -> i32 {
        let mut best = -UNBOUNDED;
        for square in squares(placements) {
            best = best.max(-self.evaluate(self.kernel.place(board, square)));
            if best >= beta {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn best_branch(
        &mut self,
        board: Board,
        placements: u64,
        depth: u8,
        (alpha, beta): (i32, i32),
    ) -> Searched {
        let known = self.table.get(board);
        if let Some(entry) = known.filter(|entry| (depth..SOLVED).contains(&entry.depth)) {
            let (lower, upper) = (i32::from(entry.lower), i32::from(entry.upper));
            if lower >= beta || lower == upper {
                return Ok(lower);
            } else if upper <= alpha {
                return Ok(upper);
            }
        }
        let mut queue = MoveQueue::new();
        for square in squares(placements) {
            let next = self.kernel.place(board, square);
            let cost = match known {
                Some(entry) if entry.best == square => MoveQueue::FIRST,
                _ => self.evaluate(next),
            };
            queue.push(square, cost);
        }
        let mut best = (-UNBOUNDED, 0);
        while let Some(square) = queue.pop() {
            let (next, floor) = (self.kernel.place(board, square), alpha.max(best.0));
            // After the first move, a null window is enough to show that most others are worse.
            let ceiling = if best.0 == -UNBOUNDED || depth == 2 { beta } else { floor + 1 };
            let mut score = -self.estimate(next, depth - 1, -ceiling, -floor)?;
            if (ceiling..beta).contains(&score) {
                score = -self.estimate(next, depth - 1, -beta, -floor)?;
            }
            if score > best.0 {
                best = (score, square);
            }
            if score >= beta {
                break;
            }
        }
        self.show_progress();
        self.table.put(board, depth, (alpha, beta), best);
        Ok(best.0)
    }
}

fn ending(board: Board) -> i32 {
    let margin = board.final_margin();
    margin * DISC + margin.signum() * WON
}

/// A midgame score as the disc difference that it expects or guarantees, in [`DISC`]s.
pub fn without_win_bonus(score: i32) -> i32 {
    if score.abs() > WON { score - score.signum() * WON } else { score }
}
