//! `boardroom perft`

use std::convert::Infallible;
use std::io::Write;

use boardroom_rules::{AnyGame, IllegalMove};
use boardroom_search::bench::{all_cores, in_parallel};

use super::options::Position;
use super::terminal::progress_bar;

const MAX_DEPTH: i64 = 32;
/// Enough subtrees to keep every core busy and the bar moving.
const ENOUGH_SUBTREES: usize = 100;

#[derive(clap::Args)]
pub struct Perft {
    #[command(flatten)]
    position: Position,
    /// In plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=MAX_DEPTH))]
    depth: u32,
}

impl Perft {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (mut subtrees, mut depth) = (vec![self.position.replay()?.1], self.depth);
        while depth > 1 && subtrees.len() < ENOUGH_SUBTREES {
            subtrees =
                subtrees.iter().flat_map(|game| children(&**game)).collect::<Result<_, _>>()?;
            depth -= 1;
        }
        let bar = progress_bar(subtrees.len() as u64, "subtrees");
        let Ok(counts) = in_parallel(subtrees.len(), all_cores(), |index| {
            let count = subtrees[index].count_lines(depth);
            bar.inc(1);
            Ok::<_, Infallible>(count)
        });
        bar.finish_and_clear();
        Ok(writeln!(out, "{}", counts.iter().sum::<u64>())?)
    }
}

fn children(game: &dyn AnyGame) -> impl Iterator<Item = Result<Box<dyn AnyGame>, IllegalMove>> {
    game.legal_texts().into_iter().map(|text| {
        let mut child = game.duplicate();
        child.play_text(&text).map(|_| child)
    })
}
