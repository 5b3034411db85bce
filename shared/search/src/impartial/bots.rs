//! The bot levels: all but the top one know no theory, and only look ahead.

use boardroom_rules::Game;
use boardroom_rules::impartial::{Impartial, Move};

use super::solver::Solver;
use crate::{Level, Random};

pub const LEVELS: [Level; 5] = [
    level("Acorn", "Sees only whether its own move ends the game."),
    level("Wren", "Looks at its move and your reply."),
    level("Squirrel", "Looks two moves ahead for each side."),
    level("Jackdaw", "Looks three moves ahead for each side."),
    level("Grundy", "Plays perfectly. To beat it, start from a won position and never slip."),
];

/// How many plies each level below the top looks ahead.
const PLIES: [u32; 4] = [1, 2, 4, 6];

/// The moves that one look ahead may list. Large heaps use them up before the full depth.
const MOVES_LISTED: usize = 500_000;

const fn level(name: &'static str, description: &'static str) -> Level {
    Level { name, description, match_range: None }
}

pub fn choose(game: &Impartial, level: usize, random: &mut Random) -> Move {
    let mut choices = Vec::new();
    game.legal_moves(&mut choices);
    let Some(&plies) = PLIES.get(level - 1) else {
        let winning = Solver::of(game).winning_moves(game);
        return random.pick(if winning.is_empty() { &choices } else { &winning });
    };
    random.shuffle(&mut choices);
    let mut look = LookAhead { moves_left: MOVES_LISTED };
    for plies in 0..plies {
        let results: Vec<_> = choices.iter().map(|&mv| look.wins_by(game, mv, plies)).collect();
        let first_with = |result| results.iter().position(|&found| found == result);
        if let Some(winning) = first_with(Some(true)) {
            return choices[winning];
        } else if first_with(None).is_none() {
            // Every move that is left loses, but none sooner than the others.
            break;
        }
        let open = choices.iter().zip(&results).filter(|(_, result)| result.is_none());
        choices = open.map(|(&mv, _)| mv).collect();
    }
    choices[0]
}

struct LookAhead {
    moves_left: usize,
}

impl LookAhead {
    /// Whether `mv` wins, if that is settled within `plies` more plies.
    fn wins_by(&mut self, game: &Impartial, mv: Move, plies: u32) -> Option<bool> {
        let mut next = game.clone();
        next.play(mv);
        let parts = next.kinds().iter().zip(next.spots());
        let live_parts = parts.filter(|&(kind, &spot)| kind.can_move(spot)).count();
        if live_parts == 0 {
            return Some(!next.is_misere());
        } else if live_parts > plies as usize || self.moves_left == 0 {
            return None;
        }
        let mut replies = Vec::new();
        next.legal_moves(&mut replies);
        self.moves_left = self.moves_left.saturating_sub(replies.len());
        let mut wins = Some(true);
        // The longest moves come last, and they are the ones that end a game.
        for &reply in replies.iter().rev() {
            match self.wins_by(&next, reply, plies - 1) {
                Some(true) => return Some(false),
                Some(false) => {}
                None => wins = None,
            }
        }
        wins
    }
}
