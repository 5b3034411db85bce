//! The exact solver. Its scores are final disc differences, with empty squares for the winner.

use boardroom_rules::reversi::{Board, Kernel, squares};

use super::evaluation::DISC;
use super::midgame::{UNBOUNDED, without_win_bonus};
use super::searcher::{CORNERS, MoveQueue, Searched, Searcher};
use super::stability::stable_discs;
use super::table::SOLVED;

// The fewest empty squares at which each way of saving nodes repays its cost.
const ORDER_FROM: u32 = 6;
const TABLE_FROM: u32 = 8;
const EVALUATE_FROM: u32 = 11;
const LOOK_AHEAD_FROM: u32 = 15;

const BELOW_ANY: i32 = -65;

impl<K: Kernel> Searcher<'_, K> {
    /// The mover's exact result, if it lies between `lower` and `upper`; otherwise the nearer of
    /// the two. Null-window searches close in on it from `guess`.
    pub fn solve(&mut self, board: Board, guess: i32, mut lower: i32, mut upper: i32) -> Searched {
        let mut score = guess;
        while lower < upper {
            // Final differences are even, so an odd target would only be a slower even one.
            let target = (score.clamp(lower + 1, upper) + 1) & !1;
            score = self.bound(board, target)?;
            if score >= target {
                lower = score.min(upper);
            } else {
                upper = score.max(lower);
            }
        }
        Ok(lower)
    }

    /// At least `target` if the mover can reach that, and then a lower bound on the result.
    /// Otherwise an upper bound.
    pub fn bound(&mut self, board: Board, target: i32) -> Searched {
        self.kernel.compiled(
            #[inline(always)]
            || {
                let empties = board.empties();
                if empties < ORDER_FROM {
                    return Ok(self.bound_by_parity(board, target));
                }
                self.visit()?;
                if 64 - 2 * (board.other.count_ones() as i32) < target && target > 0 {
                    let ceiling = 64 - 2 * stable_discs(board.passed()).count_ones() as i32;
                    if ceiling < target {
                        return Ok(ceiling);
                    }
                }
                match self.kernel.placements(board) {
                    0 if self.kernel.placements(board.passed()) == 0 => Ok(board.final_margin()),
                    0 => Ok(-self.bound(board.passed(), 1 - target)?),
                    all if empties < TABLE_FROM => Ok(self.try_in_order(board, all, target)?.0),
                    all => self.bound_with_table(board, all, target),
                }
            },
        )
    }

    #[inline(always)]
    fn bound_with_table(&mut self, board: Board, mut untried: u64, target: i32) -> Searched {
        let mut best = (BELOW_ANY, 0);
        if let Some(entry) = self.table.get(board).filter(|entry| entry.depth >= SOLVED) {
            if i32::from(entry.lower) >= target {
                return Ok(entry.lower.into());
            } else if i32::from(entry.upper) < target {
                return Ok(entry.upper.into());
            }
            untried ^= 1 << entry.best;
            best = (-self.bound(self.kernel.place(board, entry.best), 1 - target)?, entry.best);
        }
        if best.0 < target && untried != 0 {
            best = best.max(self.try_in_order(board, untried, target)?);
        }
        self.show_progress();
        self.table.put(board, SOLVED + board.empties() as u8, (target - 1, target), best);
        Ok(best.0)
    }

    /// The best of `placements` and its bound, stopping at the first that reaches `target`.
    #[inline(always)]
    fn try_in_order(&mut self, board: Board, placements: u64, target: i32) -> Searched<(i32, u8)> {
        let (empties, odd) = (board.empties(), odd_quadrants(board.empty()));
        let mut queue = MoveQueue::new();
        for square in squares(placements) {
            let next = self.kernel.place(board, square);
            let mut cost = 4 * DISC * self.freedom(next);
            if empties < EVALUATE_FROM {
                cost -= 2 * DISC * ((odd >> square & 1) + (CORNERS >> square & 1)) as i32;
            } else if !placements.is_power_of_two() {
                // A reply that is already solved may settle this node without any search.
                if let Some(entry) = self.table.get(next)
                    && entry.depth >= SOLVED
                    && -i32::from(entry.upper) >= target
                {
                    return Ok((-i32::from(entry.upper), square));
                }
                let depth = ((empties + 3).saturating_sub(LOOK_AHEAD_FROM) / 3).min(4) as u8;
                cost += without_win_bonus(self.estimate(next, depth, -UNBOUNDED, UNBOUNDED)?);
            }
            queue.push(square, cost);
        }
        let mut best = (BELOW_ANY, 0);
        while best.0 < target
            && let Some(square) = queue.pop()
        {
            let score = -self.bound(self.kernel.place(board, square), 1 - target)?;
            if score > best.0 {
                best = (score, square);
            }
        }
        Ok(best)
    }

    /// For the last few squares, where trying each is quicker than generating moves. Squares in a
    /// quadrant with an odd number of them go first, since the mover may get the last word there.
    fn bound_by_parity(&mut self, board: Board, target: i32) -> i32 {
        self.kernel.compiled(
            #[inline(always)]
            || {
                self.nodes += 1;
                let empty = board.empty();
                let (odd, last_two) = (odd_quadrants(empty), empty.count_ones() == 2);
                let mut best = BELOW_ANY;
                for group in [empty & odd, empty & !odd] {
                    for square in squares(group) {
                        let flips = self.kernel.flips(board, square);
                        if flips == 0 {
                            continue;
                        }
                        let next = board.flipped(square, flips);
                        best = best.max(if last_two {
                            -self.last_square(next)
                        } else {
                            -self.bound_by_parity(next, 1 - target)
                        });
                        if best >= target {
                            return best;
                        }
                    }
                }
                if best > BELOW_ANY {
                    best
                } else if self.kernel.placements(board.passed()) == 0 {
                    board.final_margin()
                } else {
                    -self.bound_by_parity(board.passed(), 1 - target)
                }
            },
        )
    }

    #[inline(always)]
    fn last_square(&mut self, board: Board) -> i32 {
        self.nodes += 1;
        let square = board.empty().trailing_zeros() as u8;
        let lead = 2 * board.mover.count_ones() as i32 - 63;
        match self.kernel.flips(board, square).count_ones() as i32 {
            0 => match self.kernel.flips(board.passed(), square).count_ones() as i32 {
                0 => lead + lead.signum(),
                lost => lead - 2 * lost - 1,
            },
            won => lead + 2 * won + 1,
        }
    }
}

#[inline(always)]
fn odd_quadrants(empty: u64) -> u64 {
    const QUADRANT: u64 = 0x0f0f_0f0f;
    let mut odd = 0;
    for quadrant in [QUADRANT, QUADRANT << 4, QUADRANT << 32, QUADRANT << 36] {
        odd |= quadrant * u64::from((empty & quadrant).count_ones() % 2);
    }
    odd
}
