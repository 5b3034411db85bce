"""Times OpenSpiel's C++ tree search on Othello, as `reversi_speed playouts` times ours.

Needs `pip install open_spiel`. Each simulation is one random playout, on one core.
"""

import statistics
import time

import pyspiel

PLAYOUTS = 3_000
SEARCHES = 7


def playouts_per_second(game: pyspiel.Game, seed: int) -> float:
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
        uct_c=2.0,
        max_simulations=PLAYOUTS,
        max_memory_mb=1_000,
        solve=False,
        seed=seed,
        verbose=False,
    )
    state = game.new_initial_state()
    start = time.perf_counter()
    root = bot.mcts_search(state)
    return root.explore_count / (time.perf_counter() - start)


def main() -> None:
    game = pyspiel.load_game("othello")
    rate = statistics.median(playouts_per_second(game, seed) for seed in range(SEARCHES))
    print(f"{PLAYOUTS} playouts: {rate:.0f}/s on one thread")


if __name__ == "__main__":
    main()
