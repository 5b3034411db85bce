//! Measures how closely each bot level follows the engine in reviews, and how often it is flagged.
//! The level above the highest stands for a player who copies every hint.
//!
//! `cargo run --release -p boardroom-search --example help_check -- GAME GAMES [LOWEST [HIGHEST [SEED]]]`

mod common;

use boardroom_search::Player;
use boardroom_search::bench::help_check;

fn main() -> common::Outcome {
    let arguments = common::Arguments::read()?;
    let series = arguments.series()?;
    let levels = series.engine.levels().len();
    let opponent = Player::Level(levels.div_ceil(2));
    for level in arguments.levels(1)? {
        let copier = Player::Nodes(series.engine.tuning().hint_nodes);
        let player = if level > levels { copier } else { Player::Level(level) };
        let rates = help_check(&series, player, opponent)?;
        let judged = rates.0.iter().filter(|side| side.engine_like.is_some()).count();
        let choices = rates.0.iter().map(|side| side.choices).sum::<u32>() / series.games as u32;
        println!(
            "{player:?}: range {:.2?}, {choices} choices a game; of {} games, {judged} judged, {} flagged",
            rates.range().unwrap_or_default(),
            series.games,
            rates.flagged(),
        );
    }
    Ok(())
}
