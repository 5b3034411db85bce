//! The bot levels.

use boardroom_rules::morris::{Morris, Move};

use super::analysis;
use super::evaluation::PIECE;
use super::position::Position;
use crate::alphabeta::{self, Options};
use crate::{Level, Query, Random, Score};

struct Strength {
    nodes_placing: u64,
    nodes_moving: u64,
    /// How far below the best a move may score.
    slack: Score,
}

const STRENGTHS: [Strength; LEVELS.len()] = [
    Strength { nodes_placing: 1, nodes_moving: 1, slack: 49 },
    Strength { nodes_placing: 300, nodes_moving: 150, slack: 20 },
    Strength { nodes_placing: 2_000, nodes_moving: 1_000, slack: 6 },
    Strength { nodes_placing: 10_000, nodes_moving: 5_000, slack: 2 },
    Strength { nodes_placing: 600_000, nodes_moving: 200_000, slack: 0 },
];

pub(super) const LEVELS: [Level; 5] = [
    Level {
        name: "Pebble",
        description: "Closes a mill and blocks yours, but walks into every trap.",
        match_range: None,
    },
    Level {
        name: "Sparrow",
        description: "Sees simple traps, and cares little where its pieces stand.",
        match_range: None,
    },
    Level {
        name: "Badger",
        description: "Sets double mills and keeps its pieces free to move.",
        match_range: None,
    },
    Level {
        name: "Fox",
        description: "Plans several moves ahead and tries to shut you in.",
        match_range: None,
    },
    Level {
        name: "Miller",
        description: "Searches deeply, and plays endings of up to four pieces a side perfectly.",
        match_range: None,
    },
];

pub(super) fn choose(game: &Morris, level: usize, random: &mut Random) -> Move {
    let strength = &STRENGTHS[level - 1];
    let placing = game.in_hand(game.turn()) > 0;
    let nodes = if placing { strength.nodes_placing } else { strength.nodes_moving };
    let query = Query { margin: Some(strength.slack).filter(|&it| it > 0), ..Query::best(nodes) };
    let analysis = if level == LEVELS.len() {
        analysis::analyze(game, &query, Some(random))
    } else {
        let options = Options { tie_break: Some(random), ..Options::default() };
        alphabeta::analyze(&Position::of(game), &query, options)
    };
    // All else is worth under half a piece, so a score shows how many pieces its line keeps.
    let pieces = |score: Score| (score + PIECE / 2).div_euclid(PIECE);
    let keeps_as_many = |score| pieces(score) == pieces(analysis.best().score);
    let good = analysis.near_best(strength.slack).filter(|rated| keeps_as_many(rated.score));
    random.pick(&good.map(|rated| rated.mv).collect::<Vec<_>>())
}
