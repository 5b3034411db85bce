//! Names for the ideas behind a line.

use boardroom_rules::chess::Move;
use shakmaty::{Chess, Position, Role, Square};

use super::exchange::worth;

/// `mate` and `promotion` look along the whole line, and `fork` and `check` at its first move.
pub(super) fn along(start: &Chess, line: &[Move]) -> Vec<&'static str> {
    let mut board = start.clone();
    let (mut fork, mut check) = (false, false);
    for (ply, &Move(mv)) in line.iter().enumerate() {
        board.play_unchecked(mv);
        if ply == 0 {
            // A piece that is taken at once has forked nothing.
            let survives = line.get(1).is_none_or(|reply| reply.0.to() != mv.to());
            (fork, check) = (survives && forks(&board, mv.to()), board.is_check());
        }
    }
    let mate = board.is_checkmate() && board.turn() != start.turn();
    let promotion = line.iter().step_by(2).any(|mv| mv.0.is_promotion());
    let seen = [
        ("mate", mate),
        ("fork", fork && !mate),
        ("promotion", promotion),
        ("check", check && !mate),
    ];
    seen.into_iter().filter_map(|(name, seen)| seen.then_some(name)).collect()
}

/// Whether the piece on `square` attacks two pieces, each either worth more or undefended.
fn forks(position: &Chess, square: Square) -> bool {
    let (board, defender) = (position.board(), position.turn());
    let Some(attacker) = board.role_at(square) else { return false };
    let threatened = |&target: &Square| {
        let undefended = board.attacks_to(target, defender, board.occupied()).is_empty();
        let role = board.role_at(target).filter(|&role| role != Role::Pawn);
        role.is_some_and(|role| undefended || worth(role) > worth(attacker))
    };
    (board.attacks_from(square) & position.us()).into_iter().filter(threatened).count() >= 2
}
