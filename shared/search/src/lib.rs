//! Engines, solvers and reviews for each game.
