//! Iterative-deepening alpha-beta for any game, with a transposition table and a node budget.
//!
//! It runs on one thread, since threads that share a table do not give the same answer twice.
//! Reductions and pruning may overlook a win, but never invent one: a decisive score is a proof.

mod move_list;
mod root;
mod table;
mod tree;

use crate::{Analysis, Guarded, Loss, Query, Random, Score, Verdict, WIN};
pub use move_list::MoveList;
use root::Search;
use tree::Aim;

/// A position as the search sees it. Sides strictly alternate, so a move here is a whole turn.
pub trait Node: Sized {
    type Move: Copy + Eq;
    /// A move of the game's rules.
    type Ply: Copy + Eq;

    /// The bound on the `slot` that [`MoveList::push_quiet`] is given.
    const SLOTS: usize;
    /// The most that a quiet move is expected to gain per turn of depth. `None` prunes nothing.
    const FUTILITY: Option<Score> = None;

    /// The plies that make up a turn: at least one.
    fn plies(mv: Self::Move) -> impl Iterator<Item = Self::Ply>;

    /// Equal only for positions with the same future. It need not be well mixed.
    fn key(&self) -> u64;

    /// The true score, where it is known without a search: 0 for a draw, `WIN - n` for a win in
    /// `n` turns, and the negative for a loss. It is not asked of the root.
    fn exact(&self) -> Option<Score>;

    /// The score of having no move, unless [`Node::exact`] has already said.
    fn without_moves(&self) -> Score {
        -WIN
    }

    /// A guess at the score, well short of [`DECISIVE`].
    fn evaluate(&self) -> Score;

    /// The balance of pieces alone.
    fn material(&self) -> Score;

    /// Every move, in a fixed order.
    fn moves(&self, list: &mut MoveList<Self::Move>);

    /// The moves, such as captures, that are worth following past the horizon.
    fn forcing_moves(&self, list: &mut MoveList<Self::Move>);

    fn after(&self, mv: Self::Move) -> Self;

    /// Whether the side to move is under a threat that it must answer.
    fn in_check(&self) -> bool {
        false
    }

    /// False only if the move surely gives no check. A move that is pruned need then not be made.
    fn may_check(&self, _mv: Self::Move) -> bool {
        true
    }

    /// The position after giving up the turn, where any real move is surely better than that.
    fn after_pass(&self) -> Option<Self> {
        None
    }

    /// How many turns back this position may have stood before, if repeating it draws.
    fn reversible_turns(&self) -> usize {
        0
    }
}

/// Scores beyond this, either way, are proven results.
pub const DECISIVE: Score = WIN - 1_000;

/// The deepest iteration, in turns.
pub const MAX_DEPTH: u32 = 60;

pub struct Options<'a, N: Node> {
    pub max_depth: u32,
    /// The keys of the positions before the root, oldest first, where repetition matters.
    pub earlier: &'a [u64],
    /// Decides between equal moves. Without it, the game's order does.
    pub tie_break: Option<&'a mut Random>,
    /// If there are any, searches only these moves, and prefers the earlier of equal ones.
    pub only: &'a [N::Move],
}

impl<N: Node> Default for Options<'_, N> {
    fn default() -> Self {
        Self { max_depth: MAX_DEPTH, earlier: &[], tie_break: None, only: &[] }
    }
}

/// `root` must have a move. A turn's first ply is rated by the best turn that starts with it.
pub fn analyze<N: Node>(root: &N, query: &Query<N::Ply>, options: Options<N>) -> Analysis<N::Ply> {
    Search::new(root, query, options, Aim::Position).run()
}

/// Whether `ply` loses the game, or lowers the balance of pieces by `least_loss`, where another
/// move does not. It searches for material alone, so a move that is merely weaker always passes.
pub fn guard<N: Node>(
    root: &N,
    ply: N::Ply,
    least_loss: Score,
    nodes: u64,
    options: Options<N>,
) -> Guarded {
    let query = Query { include: Some(ply), ..Query::best(nodes) };
    let analysis = Search::new(root, &query, options, Aim::Material).run();
    let best = analysis.best();
    let played = analysis.rating(ply).unwrap_or(best);
    let lowered = root.material() - least_loss;
    let loses = if played.proven == Some(Verdict::Loss) {
        (best.proven != Some(Verdict::Loss)).then_some(Loss::Game)
    } else {
        (played.score <= lowered && best.score > lowered).then_some(Loss::Material)
    };
    Guarded { loses, depth: analysis.depth }
}
