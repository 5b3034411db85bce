"""Plays the top morris bot against OpenSpiel's C++ MCTS bot, with the same time for each move.

    pip install open_spiel
    cargo build --release -p boardroom-search --example bot
    python benchmarks/morris_openspiel.py --games 20

Our bot has a budget of nodes, not of time. So for each of its moves OpenSpiel gets as long as
our bot's last search took, or as our mean so far if that is more.
"""

import argparse
import os
import statistics
import subprocess
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import pyspiel

# In the order of OpenSpiel's actions. A slide is action 24 + 24 × from + to.
POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()
UCT_CONSTANT = 2.0
UNLIMITED_SIMULATIONS = 10**9
MEMORY_MB = 1000


@dataclass
class Played:
    result: str = "drawn"
    our_seconds: list[float] = field(default_factory=list)
    their_seconds: list[float] = field(default_factory=list)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--bot", default="target/release/examples/bot")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        games = list(pool.map(partial(play, arguments.bot), range(arguments.games)))
    results = Counter(game.result for game in games)
    print(", ".join(f"{results[result]} {result}" for result in ("won", "drawn", "lost")))
    ours = statistics.mean(seconds for game in games for seconds in game.our_seconds)
    theirs = statistics.mean(seconds for game in games for seconds in game.their_seconds)
    print(f"mean time a move: ours {ours * 1e3:.0f} ms, OpenSpiel's {theirs * 1e3:.0f} ms")


def play(program: str, seed: int) -> Played:
    game = pyspiel.load_game("nine_mens_morris")
    state, our_side, played = game.new_initial_state(), seed % 2, Played()
    moves: list[str] = []
    command = [program, "morris", str(seed)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        if our_side == 1:
            ask(bot, moves, played)  # Only to learn how long a move takes.
        last_side = None
        while not state.is_terminal():
            side = state.current_player()
            if side == our_side:
                move = ask(bot, moves, played)
                if move == "over":
                    return played  # A draw by the no-mill limit, which OpenSpiel lacks.
                action = action_of(move)
            else:
                action = search(game, state, seed * 1000 + len(moves), played)
                move = move_of(action, removes=side == last_side)
            if action not in state.legal_actions():
                raise ValueError(f"OpenSpiel refuses {move} after {' '.join(moves)}")
            state.apply_action(action)
            moves.append(move)
            last_side = side
    played.result = {1: "won", 0: "drawn", -1: "lost"}[round(state.returns()[our_side])]
    return played


def ask(bot: "subprocess.Popen[str]", moves: list[str], played: Played) -> str:
    assert bot.stdin and bot.stdout
    start = time.perf_counter()
    print(*moves, file=bot.stdin, flush=True)
    move = bot.stdout.readline().strip()
    played.our_seconds.append(time.perf_counter() - start)
    if not move:
        raise RuntimeError(f"the bot stopped after {' '.join(moves)}")
    return move


def search(game: pyspiel.Game, state: pyspiel.State, seed: int, played: Played) -> int:
    mcts = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=UCT_CONSTANT,
        max_simulations=UNLIMITED_SIMULATIONS,
        max_memory_mb=MEMORY_MB,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=max(played.our_seconds[-1], statistics.mean(played.our_seconds)),
    )
    start = time.perf_counter()
    action = mcts.step(state)
    played.their_seconds.append(time.perf_counter() - start)
    return action


def action_of(move: str) -> int:
    points = [POINTS.index(name) for name in move.removeprefix("x").split("-")]
    return points[0] if len(points) == 1 else 24 + 24 * points[0] + points[1]


def move_of(action: int, removes: bool) -> str:
    if action < 24:
        return ("x" if removes else "") + POINTS[action]
    origin, target = divmod(action - 24, 24)
    return f"{POINTS[origin]}-{POINTS[target]}"


if __name__ == "__main__":
    main()
