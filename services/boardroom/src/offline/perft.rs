//! `boardroom perft`

use std::collections::VecDeque;
use std::io::Write;

use boardroom_rules::{AnyGame, IllegalMove};
use boardroom_search::bench::{all_cores, map_indices};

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
        let subtrees = split(self.position.replay()?.1, self.depth)?;
        let bar = progress_bar(subtrees.len() as u64, "subtrees");
        let counts = map_indices(subtrees.len(), all_cores(), |index| {
            let (game, depth) = &subtrees[index];
            let count = game.count_lines(*depth);
            bar.inc(1);
            count
        });
        bar.finish_and_clear();
        Ok(writeln!(out, "{}", counts.iter().sum::<u64>())?)
    }
}

/// A position, and the depth that is left to count from it.
type Subtree = (Box<dyn AnyGame>, u32);

fn split(game: Box<dyn AnyGame>, depth: u32) -> Result<Vec<Subtree>, IllegalMove> {
    let (mut open, mut whole) = (VecDeque::from([(game, depth)]), Vec::new());
    while open.len() + whole.len() < ENOUGH_SUBTREES
        && let Some((game, depth)) = open.pop_front()
    {
        // A finished game lists no moves, but its count may go on past an automatic draw.
        if depth <= 1 || game.state().outcome().is_some() {
            whole.push((game, depth));
            continue;
        }
        for text in game.legal_texts() {
            let mut child = game.duplicate();
            child.play_text(&text)?;
            open.push_back((child, depth - 1));
        }
    }
    whole.extend(open);
    Ok(whole)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn splitting_loses_no_line_past_an_automatic_draw() {
        let rules = [("fen".into(), json!("4k3/8/8/8/8/8/8/R3K3 w - - 99 80"))];
        let chess = boardroom_rules::find("chess").unwrap();
        let game = chess.start(&rules.into_iter().collect()).unwrap();
        let subtrees = split(game, 3).unwrap();
        let lines: u64 = subtrees.iter().map(|(game, depth)| game.count_lines(*depth)).sum();
        assert_eq!(lines, 1242);
    }
}
