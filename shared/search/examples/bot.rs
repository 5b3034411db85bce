//! A game's top bot on standard input and output, for matches against other programs. Each line
//! in holds a game's moves so far; each line out is the next move, or `over`.
//!
//! `cargo run --release -p boardroom-search --example bot -- GAME SEED`

use std::error::Error;
use std::io::stdin;

use boardroom_rules::Line;
use boardroom_search::{Engines, Player, SearchError};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [game, seed] = &arguments[..] else { return Err("arguments: GAME SEED".into()) };
    let engines = Engines::default();
    let engine = engines.find(game).ok_or("no such game")?;
    let (top, seed) = (Player::Level(engine.levels().len()), seed.parse()?);
    for moves in stdin().lines() {
        let line =
            Line { moves: moves?.split_whitespace().map(Into::into).collect(), ..Line::default() };
        match engine.choose(&line, top, seed, 1) {
            Err(SearchError::GameOver) => println!("over"),
            chosen => println!("{}", chosen?.mv),
        }
    }
    Ok(())
}
