//! Fits reversi's pattern weights on self-play: `fit_reversi FILE [GAMES]`.

use std::error::Error;

use boardroom_search::bench::all_cores;
use boardroom_search::reversi::fit_weights;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let path = args.next().ok_or("usage: fit_reversi FILE [GAMES]")?;
    let games = args.next().map_or(Ok(120_000), |games| games.parse())?;
    let weights = fit_weights(games, all_cores(), |progress| {
        let (round, games, errors) = (progress.round, progress.games, progress.errors);
        eprintln!("round {round}: {games} games; held-out error in discs by stage {errors:.2?}");
    });
    Ok(std::fs::write(path, weights)?)
}
