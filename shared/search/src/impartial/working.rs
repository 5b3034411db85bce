//! The calculation behind a hint, for a board to draw.

use boardroom_rules::impartial::{Impartial, Kind, Move, Square};
use serde_json::{Value, json};

use super::solver::Solver;

/// `best` is shown only if it wins, since no calculation recommends a move in a lost position.
pub fn show(game: &Impartial, best: Move) -> Value {
    let solver = Solver::of(game);
    let parts: Vec<_> = (0..game.kinds().len()).map(|at| part(&solver, game, at)).collect();
    let mv = solver.winning_moves(game).contains(&best).then(|| {
        let [from, to] = [best.from, best.to].map(|spot| solver.worth(best.part.into(), spot));
        json!({
            "text": best.to_string(),
            "part": best.part,
            "from_value": from.value,
            "to_value": to.value,
        })
    });
    json!({
        "misere": game.is_misere(),
        "method": if game.is_misere() { "misere_nim" } else { "nim_sum" },
        "parts": parts,
        "sum": solver.sum(game),
        "move": mv,
    })
}

fn part(solver: &Solver, game: &Impartial, index: usize) -> Value {
    let (kind, spot) = (&game.kinds()[index], game.spots()[index]);
    let value = |spot| solver.worth(index, spot).value;
    let fickle = solver.worth(index, spot).fickle;
    let mut part = json!({"kind": kind.name(), "at": spot, "value": value(spot), "fickle": fickle});
    match kind {
        Kind::Nim => {}
        Kind::Subtraction(_) => part["values"] = (0..=spot).map(value).collect(),
        Kind::Rook | Kind::Queen => {
            let at = Square::of(spot);
            let row = |rank| (0..=at.file()).map(move |file| value(Square::new(file, rank).spot()));
            part["at"] = json!(at);
            part["grid"] = (0..=at.rank()).map(|rank| row(rank).collect::<Value>()).collect();
        }
    }
    part
}
