//! Measuring engines by self-play. Results depend on the seed, never on the number of threads.

mod calibration;
mod help_check;
mod matches;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use boardroom_rules::{AnyGame, Line, LineError, MoveText, Outcome, RuleSet, Status};

use crate::{AnyEngine, Random, SearchError};
pub use calibration::{Band, Calibration, calibrate};
pub use help_check::{MatchRates, help_check};
pub use matches::{MatchGame, Tally, play_match};

/// A number of games to play.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub engine: &'a dyn AnyEngine,
    pub rules: &'a RuleSet,
    pub games: usize,
    pub seed: u64,
    pub threads: usize,
    /// Called as each game ends.
    pub on_game: &'a (dyn Fn() + Sync),
}

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// `work` for each index below `count`, in that order, or the first error.
pub fn in_parallel<T: Send, E: Send>(
    count: usize,
    threads: usize,
    work: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= count {
                return done;
            }
            let result = work(index).inspect_err(|_| next.store(count, Ordering::Relaxed));
            done.push((index, result));
        }
    };
    let mut done = thread::scope(|scope| {
        let others: Vec<_> = (1..threads.min(count)).map(|_| scope.spawn(worker)).collect();
        let mut done = worker();
        for other in others {
            done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

impl Series<'_> {
    /// Plays one game to its end. `choose` is not asked for automatic moves.
    fn play(
        &self,
        mut choose: impl FnMut(&Line, &dyn AnyGame) -> Result<MoveText, SearchError>,
    ) -> Result<(Line, Outcome), SearchError> {
        let mut line = Line { rules: self.rules.clone(), ..Line::default() };
        let mut game = self.engine.game().start(self.rules).map_err(LineError::from)?;
        loop {
            if let Status::Over(outcome) = game.state() {
                (self.on_game)();
                return Ok((line, outcome));
            }
            let text = game.automatic_text().map_or_else(|| choose(&line, &*game), Ok)?;
            line.moves.push(game.play_text(&text)?);
        }
    }
}

fn random_move(game: &dyn AnyGame, random: &mut Random) -> MoveText {
    let mut legal = game.legal_texts();
    legal.swap_remove(random.below(legal.len()))
}
