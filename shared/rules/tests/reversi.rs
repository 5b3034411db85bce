//! Reversi's rules against the test vectors, and the vector kernel against the portable one.

use boardroom_rules::reversi::{Board, Kernel, Portable, Reversi, squares};
use boardroom_rules::{AnyGame, Game, Side, perft, with_kernel};
use serde_json::{Value, json};

fn vectors() -> Value {
    serde_json::from_str(include_str!("../../../tests/vectors/reversi.json")).unwrap()
}

fn after(moves: &str) -> Reversi {
    let mut game = Reversi::default();
    for text in moves.split_whitespace() {
        assert_eq!(game.play_text(text).unwrap(), text.to_lowercase());
    }
    game
}

fn colour(side: Option<Side>) -> Value {
    json!(side.map(|side| ["black", "white"][side.index()]))
}

/// Adds the lines of each length to `lines`, and the games that end at each length to `ended`.
fn count_lines(game: &Reversi, lines: &mut [u64], ended: &mut [u64]) {
    let placements = Portable.placements(game.board());
    if placements == 0 && game.automatic_move().is_none() {
        ended[0] += 1;
        return;
    }
    lines[0] += u64::from(placements.count_ones().max(1));
    if lines.len() > 1 {
        let mut moves = Vec::with_capacity(32);
        game.legal_moves(&mut moves);
        for mv in moves {
            let mut next = *game;
            next.play(mv);
            count_lines(&next, &mut lines[1..], &mut ended[1..]);
        }
    }
}

#[test]
fn the_start_has_the_published_perft_counts() {
    let (vectors, start) = (vectors(), Reversi::default());
    assert_eq!(start.drawing()["board"], vectors["start"]);
    let (mut lines, mut ended) = ([0; 11], [0; 11]);
    count_lines(&start, &mut lines, &mut ended);
    assert_eq!(json!(lines), vectors["perft"]);
    let leaves: Vec<u64> = (0..11).map(|i| lines[i] + ended[..=i].iter().sum::<u64>()).collect();
    assert_eq!(json!(leaves), vectors["perft_finished_games_as_leaves"]);
    assert_eq!(perft(&start, 9), lines[8]);
}

#[test]
fn positions_match_the_vectors() {
    for case in vectors()["positions"].as_array().unwrap() {
        let game = after(case["moves"].as_str().unwrap());
        let mut legal = game.legal_texts();
        legal.sort();
        assert_eq!(game.automatic_text().is_some(), legal == ["pass"]);
        let found = json!({
            "name": case["name"],
            "moves": case["moves"],
            "board": game.drawing()["board"],
            "discs": game.drawing()["discs"],
            "empties": game.board().empties(),
            "to_move": colour(game.status().to_move()),
            "legal": legal,
            "perft": ([1, 2, 3, 4].map(|depth| perft(&game, depth))),
            "outcome": game.status().outcome().map(|end| json!({"winner": colour(end.winner)})),
        });
        assert_eq!(&found, case);
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let game = after("F5 D6");
    for (text, reason) in [
        ("f5", "f5 is occupied"),
        ("a1", "flip nothing"),
        ("PASS", "only when it cannot place"),
        ("i1", "a1 to h8"),
        ("a9", "a1 to h8"),
        ("é", "a1 to h8"),
        ("", "a1 to h8"),
    ] {
        let error = game.parse(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

/// The rule itself, one square at a time.
fn walked_flips(board: Board, square: u8) -> u64 {
    let mut flips = 0;
    for (files, ranks) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let bit = |distance: i32| {
            let file = i32::from(square % 8) + files * distance;
            let rank = i32::from(square / 8) + ranks * distance;
            if (0..8).contains(&file) && (0..8).contains(&rank) {
                1 << (rank * 8 + file)
            } else {
                0
            }
        };
        let run: u64 = (1..).map(bit).take_while(|bit| board.other & bit != 0).sum();
        if board.mover & bit(run.count_ones() as i32 + 1) != 0 {
            flips |= run;
        }
    }
    flips
}

fn check_kernel(kernel: impl Kernel, board: Board) {
    let mut placements = 0;
    for (index, square) in squares(board.empty()).enumerate() {
        let flips = walked_flips(board, square);
        assert_eq!(kernel.flips(board, square), flips, "{board:x?} at {square}");
        assert_eq!(kernel.nth_square(board.empty(), index as u32), square);
        assert_eq!(kernel.gather(1 << square | board.mover, board.empty()), 1 << index);
        placements |= u64::from(flips != 0) << square;
    }
    assert_eq!(kernel.placements(board), placements, "{board:x?}");
}

#[test]
fn the_vector_and_portable_kernels_both_follow_the_rule() {
    let mut state = 1_u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        state ^ state >> 32
    };
    for round in 0..20_000 {
        // Every other board is crowded with the opponent's discs, to make long runs.
        let other = if round % 2 == 0 { random() } else { random() | random() };
        let board = Board { mover: random() & !other, other };
        check_kernel(Portable, board);
        with_kernel!(|kernel| check_kernel(kernel, board));
    }
}
