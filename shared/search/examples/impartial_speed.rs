//! Times the largest sums that the rules allow.
//!
//! `cargo run --release -p boardroom-search --example impartial_speed`

use std::error::Error;
use std::ops::ControlFlow;
use std::time::Instant;

use boardroom_rules::{Line, RuleSet};
use boardroom_search::{Budget, Engines, Player};
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let engines = Engines::default();
    let engine = engines.find("impartial").ok_or("no such game")?;
    let every_amount: Vec<_> = (1..=1000).collect();
    for part in [
        json!({"kind": "nim", "size": 1000}),
        json!({"kind": "subtraction", "size": 1000, "take": every_amount}),
    ] {
        println!("eight {} heaps of 1000, misère", part["kind"]);
        let parts = ("parts".to_owned(), json!(vec![part; 8]));
        let rules = RuleSet::from_iter([parts, ("misere".to_owned(), json!(true))]);
        let mut line = Line { rules, ..Line::default() };
        timed("start, with its moves", || line.replay(engine.game()).map(|it| it.legal_texts()))?;
        timed("hint", || engine.analyze(&line, Budget::default()))?;
        for level in 1..=engine.levels().len() {
            timed(&format!("level {level}"), || engine.choose(&line, Player::Level(level), 1, 1))?;
        }
        let one_each = |size| (1..=8).map(move |part| format!("{part}:{size}-{}", size - 1).into());
        line.moves = (1..=1000).rev().flat_map(one_each).collect();
        timed("review of 8000 plies", || engine.review(&line, &mut |_| ControlFlow::Continue(())))?;
        line.moves.truncate(60);
        timed("review of 60 plies", || engine.review(&line, &mut |_| ControlFlow::Continue(())))?;
    }
    Ok(())
}

fn timed<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    println!("  {name}: {:.1} ms", start.elapsed().as_secs_f64() * 1e3);
    result
}
