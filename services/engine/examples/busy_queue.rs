//! Times guard checks, from queueing to answer, while at least 100 reviews are queued.
//!
//! `cargo run --release -p boardroom-engine --example busy_queue`

#[path = "../tests/rig/mod.rs"]
mod rig;

use std::time::Instant;

use boardroom_engine::{Config, Workers};
use boardroom_protocol::jobs::{ReviewState, Task};
use boardroom_rules::RuleSet;
use boardroom_search::Player;
use boardroom_search::bench::{Series, play_match};

const QUEUED_REVIEWS: usize = 100;
const GAMES: usize = 12;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let config = Config::default();
    let engine = config.engines.find("morris").ok_or("morris has no engine")?;
    let rules = &RuleSet::new();
    let series = Series { engine, rules, games: GAMES, seed: 1, threads: 1, on_game: &|| () };
    let games = play_match(&series, Player::Level(3), Player::Level(3))?;

    let rig = rig::Rig::new().await;
    let workers = Workers::start(rig.node.clone(), config)?;
    let (mut times, mut rounds) = (Vec::new(), 0);
    for moves in games.iter().map(|game| &game.line.moves) {
        for (ply, mv) in moves.iter().enumerate() {
            while rig.reviews_queued().await < QUEUED_REVIEWS {
                rounds += 1;
                rig.start_review(rounds, &moves.join(" ")).await;
            }
            let start = Instant::now();
            rig.ask(&moves[..ply].join(" "), Task::Guard { mv: mv.clone() }).await?;
            times.push(start.elapsed());
        }
    }
    workers.drain().await;

    let mut done = 0;
    for round in 1..=rounds {
        done += usize::from(matches!(rig.state(round).await, ReviewState::Done { .. }));
    }
    times.sort();
    let [median, slowest] = [times.len() / 2, times.len() - 1].map(|index| times[index]);
    println!("{} guard checks: median {median:.1?}, slowest {slowest:.1?}", times.len());
    println!("{done} reviews were finished meanwhile");
    Ok(())
}
