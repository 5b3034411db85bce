//! Times reversi's playouts, its two strongest bots and its solver.
//!
//! `cargo run --release -p boardroom-search --example reversi_speed -- playouts|moves|solve`

use std::time::Instant;

use boardroom_rules::Game;
use boardroom_rules::reversi::{Board, Reversi};
use boardroom_search::reversi::{MonteCarlo, Playouts};
use boardroom_search::{Engine, Query, Random};

fn main() -> Result<(), &'static str> {
    match std::env::args().nth(1).as_deref() {
        Some("playouts") => playouts(),
        Some("moves") => moves(),
        Some("solve") => solve(),
        _ => return Err("the argument is playouts, moves or solve"),
    }
    Ok(())
}

/// Whole tree searches from the start, where playouts are longest.
fn playouts() {
    for (playouts, searches) in [(3_000, 101), (50_000, 15)] {
        let search = MonteCarlo { playouts, kind: Playouts::Random };
        let mut times = [Vec::new(), Vec::new()];
        for (seed, threads) in (0..searches).flat_map(|seed| [(seed, 1), (seed, 2)]) {
            let choose = || search.choose(Board::START, &mut Random::new(seed), threads);
            times[threads - 1].push(milliseconds(choose));
        }
        let [one, two] = times.map(|mut times| 1e3 * f64::from(playouts) / median(&mut times));
        let gain = two / one;
        println!(
            "{playouts} playouts: {one:.0}/s on one thread, {two:.0}/s on two ({gain:.2} times)"
        );
    }
}

/// Both levels on one thread, in each position of the same games.
fn moves() {
    let mut times = [Vec::new(), Vec::new()];
    let mut random = Random::new(1);
    for _ in 0..2 {
        let mut game = Reversi::default();
        while game.status().to_move().is_some() {
            for (level, times) in [10, 11].into_iter().zip(&mut times) {
                times.push(milliseconds(|| game.bot_move(level, &mut random, 1)));
            }
            game.play(game.bot_move(7, &mut random, 1).mv);
        }
    }
    summarize("level 10", &mut times[0]);
    summarize("level 11", &mut times[1]);
}

/// Hints at 20 empty squares, in games of random moves and in games of a middling bot.
fn solve() {
    for level in [1, 7] {
        let (mut times, mut random) = (Vec::new(), Random::new(1));
        while times.len() < 15 {
            let mut game = Reversi::default();
            while game.status().to_move().is_some() && game.board().empties() > 20 {
                game.play(game.bot_move(level, &mut random, 1).mv);
            }
            if game.status().to_move().is_some() {
                let tuning = Reversi::TUNING;
                let query = Query { margin: Some(tuning.near), ..Query::best(tuning.hint_nodes) };
                times.push(milliseconds(|| assert!(game.analyze(&query).proven.is_some())));
            }
        }
        summarize(&format!("solving games of level {level}"), &mut times);
    }
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

fn median(times: &mut [f64]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn summarize(name: &str, times: &mut [f64]) {
    let (count, median) = (times.len(), median(times));
    let (mean, slowest) = (times.iter().sum::<f64>() / count as f64, times[count - 1]);
    println!(
        "{name}: mean {mean:.1} ms, median {median:.1} ms, slowest {slowest:.1} ms, of {count}"
    );
}
