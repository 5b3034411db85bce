// Nine men's morris, shared by the servers and the driver.
// Points are ring * 8 + i, clockwise from a corner; odd i lie on the spokes.
// A point holds 0 (empty) or seat + 1. A move is { from, to, take }, with -1 for "none".

/** @typedef {{from: number, to: number, take: number}} Move */
/** @typedef {{board: number[], hand: number[], turn: number, quiet: number, ply: number}} Game */

const POINTS = [...Array(24).keys()];
const along = (p, step) => (p & 24) | ((p + step) & 7);
const MILLS = [
  ...POINTS.filter((p) => p % 2 === 0).map((p) => [p, along(p, 1), along(p, 2)]),
  ...[1, 3, 5, 7].map((p) => [p, p + 8, p + 16]),
];
const MILLS_AT = POINTS.map((p) => MILLS.filter((mill) => mill.includes(p)));
const NEXT_TO = POINTS.map((p) =>
  [along(p, 1), along(p, 7), ...(p % 2 ? [p - 8, p + 8] : [])].filter((q) => q >= 0 && q < 24),
);
const DRAW_AFTER = 100; // plies without a capture

const isPoint = (p) => Number.isInteger(p) && p >= 0 && p < 24;
const men = (board, man) => POINTS.filter((p) => board[p] === man);
const inMill = (board, p) => MILLS_AT[p].some((mill) => mill.every((q) => board[q] === board[p]));

/** @type {(board: number[], man: number) => number[]} */
function takeable(board, man) {
  const all = men(board, man);
  const loose = all.filter((p) => !inMill(board, p));
  return loose.length ? loose : all;
}

/** @type {(board: number[], hand: number[], seat: number) => boolean} */
function hasLost(board, hand, seat) {
  const own = men(board, seat + 1);
  if (own.length + hand[seat] < 3) return true;
  return !hand[seat] && own.length > 3 && own.every((p) => NEXT_TO[p].every((q) => board[q]));
}

/**
 * `ply` counts a table's moves and runs on from one game to the next.
 * @returns {Game}
 */
export const newGame = (ply = 0) => ({
  board: Array(24).fill(0),
  hand: [9, 9],
  turn: ply % 2,
  quiet: 0,
  ply,
});

/**
 * The position after the move (a new game if it ends this one), or null if it is illegal.
 * @type {(game: Game, seat: number, move: Move) => Game | null}
 */
export function play(game, seat, move) {
  const { from, to, take } = move ?? {};
  const board = [...game.board],
    hand = [...game.hand],
    other = 1 - seat;
  if (seat !== game.turn || !isPoint(to) || board[to]) return null;
  if (hand[seat]) {
    if (from !== -1) return null;
    hand[seat]--;
  } else {
    if (!isPoint(from) || board[from] !== seat + 1) return null;
    if (!NEXT_TO[from].includes(to) && men(board, seat + 1).length > 3) return null;
    board[from] = 0;
  }
  board[to] = seat + 1;
  const targets = inMill(board, to) ? takeable(board, other + 1) : [];
  if (targets.length ? !targets.includes(take) : take !== -1) return null;
  if (take !== -1) board[take] = 0;
  const quiet = take === -1 ? game.quiet + 1 : 0,
    ply = game.ply + 1;
  if (quiet >= DRAW_AFTER || hasLost(board, hand, other)) return newGame(ply);
  return { board, hand, turn: other, quiet, ply };
}

/** @type {(game: Game, random: () => number) => Move} */
export function randomMove({ board, hand, turn }, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const own = men(board, turn + 1),
    empty = men(board, 0);
  const reach = (p) => (own.length > 3 ? NEXT_TO[p].filter((q) => !board[q]) : empty);
  const from = hand[turn] ? -1 : pick(own.filter((p) => reach(p).length));
  const to = pick(from === -1 ? empty : reach(from));
  const after = board.map((man, p) => (p === to ? turn + 1 : p === from ? 0 : man));
  return { from, to, take: inMill(after, to) ? (pick(takeable(after, 2 - turn)) ?? -1) : -1 };
}
