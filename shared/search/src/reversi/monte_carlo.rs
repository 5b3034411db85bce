//! Monte Carlo tree search.
//!
//! The playouts are shared among a number of trees that depends on the budget alone. Each tree has
//! its own seed and only whole counts are added up, so threads change nothing but the time taken.

use boardroom_rules::reversi::{Board, Kernel, squares};
use boardroom_rules::with_kernel;

use super::playout::{BATCH, Playouts};
use crate::Random;
use crate::parallel::map_indices;

/// How much a seldom tried move is favoured over one that has done well.
const EXPLORATION: f32 = 0.5;

const PASS: u8 = 64;

#[derive(Clone, Copy, Debug)]
pub struct MonteCarlo {
    pub playouts: u32,
    pub kind: Playouts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampled {
    pub square: u8,
    /// The share of points that the mover took in the playouts through `square`.
    pub win_rate: f64,
}

impl MonteCarlo {
    /// The placement that was tried most often, or `None` if the mover has none.
    pub fn choose(self, board: Board, random: &mut Random, threads: usize) -> Option<Sampled> {
        let trees = match self.playouts {
            ..2_000 => 1,
            2_000..20_000 => 2,
            _ => 4,
        };
        let seeds: Vec<u64> = (0..trees).map(|_| random.next_u64()).collect();
        let share = Self { playouts: self.playouts / trees, ..self };
        let grown = map_indices(seeds.len(), threads, |tree| {
            with_kernel!(|kernel| share.grow(kernel, board, seeds[tree]))
        });
        let mut totals = [(0, 0); 65];
        for child in grown.into_iter().flatten() {
            let (visits, half_points) = &mut totals[usize::from(child.square)];
            *visits += child.visits;
            *half_points += child.half_points;
        }
        let (square, (visits, half_points)) = (0..PASS).zip(totals).max_by_key(|&(_, sum)| sum)?;
        let win_rate = f64::from(half_points) / f64::from(2 * visits);
        (visits > 0).then_some(Sampled { square, win_rate })
    }

    /// Grows one tree, and returns its root's children.
    fn grow(self, kernel: impl Kernel, board: Board, seed: u64) -> Vec<Node> {
        let mut tree = Tree { nodes: Vec::with_capacity(3 * self.playouts as usize) };
        tree.nodes.push(Node::new(PASS));
        let (mut random, mut paths) = (Random::new(seed), [const { Vec::new() }; BATCH]);
        kernel.compiled(
            #[inline(always)]
            || {
                for _ in 0..(self.playouts as usize).div_ceil(BATCH) {
                    let mut leaves = [board; BATCH];
                    for (leaf, path) in leaves.iter_mut().zip(&mut paths) {
                        *leaf = tree.descend(kernel, board, path, &mut random);
                    }
                    let results = self.kind.run(kernel, leaves, &mut random);
                    for (path, mut half_points) in paths.iter_mut().zip(results) {
                        for index in path.drain(..).rev() {
                            half_points = 2 - half_points;
                            tree.nodes[index].half_points += half_points;
                        }
                    }
                }
            },
        );
        tree.children(0).to_vec()
    }
}

struct Tree {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    visits: u32,
    /// For the side that moved here.
    half_points: u32,
    /// One over the root of `visits`, kept so that choosing a child needs no division.
    doubt: f32,
    first_child: u32,
    child_count: u8,
    square: u8,
}

impl Tree {
    /// Follows the most promising moves to a position that is new or final, noting the `path`.
    /// Its visits count at once, as losses until the result is in, so a batch spreads out.
    #[inline(always)]
    fn descend(
        &mut self,
        kernel: impl Kernel,
        mut board: Board,
        path: &mut Vec<usize>,
        random: &mut Random,
    ) -> Board {
        let mut index = 0;
        loop {
            path.push(index);
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.doubt = (node.visits as f32).sqrt().recip();
            let is_new = node.visits == 1 && index != 0;
            if is_new || node.child_count == 0 && !self.expand(kernel, index, board, random) {
                return board;
            }
            index = self.most_promising(index);
            board = match self.nodes[index].square {
                PASS => board.passed(),
                square => kernel.place(board, square),
            };
        }
    }

    /// Gives a node its children, unless the game is over.
    #[inline(always)]
    fn expand(
        &mut self,
        kernel: impl Kernel,
        index: usize,
        board: Board,
        random: &mut Random,
    ) -> bool {
        let first = self.nodes.len();
        match kernel.placements(board) {
            0 if kernel.placements(board.passed()) == 0 => return false,
            0 => self.nodes.push(Node::new(PASS)),
            placements => {
                // New moves are tried in order, so a fixed order would favour one side of the board.
                let turn = random.below(64) as u8;
                let turned = squares(placements.rotate_right(turn.into()));
                self.nodes.extend(turned.map(|square| Node::new((square + turn) % 64)));
            }
        }
        self.nodes[index].first_child = first as u32;
        self.nodes[index].child_count = (self.nodes.len() - first) as u8;
        true
    }

    #[inline(always)]
    fn most_promising(&self, index: usize) -> usize {
        let parent = &self.nodes[index];
        let weight = EXPLORATION * rough_log2(parent.visits + 1).sqrt();
        // Floats that are not negative compare as their bits do, and that needs no branch.
        let mut best = 0;
        for (offset, child) in (0..).zip(self.children(index)) {
            let promise = child.doubt * (weight + 0.5 * child.half_points as f32 * child.doubt);
            best = best.max(u64::from(promise.to_bits()) << 8 | offset);
        }
        parent.first_child as usize + usize::from(best as u8)
    }

    #[inline(always)]
    fn children(&self, index: usize) -> &[Node] {
        let node = &self.nodes[index];
        &self.nodes[node.first_child as usize..][..node.child_count.into()]
    }
}

impl Node {
    #[inline(always)]
    fn new(square: u8) -> Self {
        Self { visits: 0, half_points: 0, doubt: 1e6, first_child: 0, child_count: 0, square }
    }
}

/// Read off the float's bits, since a maths library's logarithm may differ between workers.
#[inline(always)]
fn rough_log2(count: u32) -> f32 {
    ((count as f32).to_bits() - 1.0_f32.to_bits()) as f32 / (1 << 23) as f32
}
