//! What a sum of impartial games allows and refuses. The solver's tests cover the vectors.

use boardroom_rules::{AnyGame, Outcome, Side, Status, find};
use serde_json::{Value, json};

fn start(rules: Value) -> Result<Box<dyn AnyGame>, String> {
    find("impartial").unwrap().start(rules.as_object().unwrap()).map_err(|error| error.to_string())
}

fn one_of_each() -> Box<dyn AnyGame> {
    let parts = json!([
        {"kind": "nim", "size": 3},
        {"kind": "subtraction", "size": 10, "take": [4, 1, 4]},
        {"kind": "rook", "square": "B2"},
        {"kind": "queen", "square": "p16"},
    ]);
    start(json!({"parts": parts})).unwrap()
}

#[test]
fn the_default_is_a_heap_and_a_rook() {
    let parts = json!([{"kind": "nim", "size": 8}, {"kind": "rook", "square": "h6"}]);
    assert_eq!(
        json!(start(json!({})).unwrap().rule_set()),
        json!({"parts": parts, "misere": false})
    );
}

#[test]
fn moves_are_read_in_any_case_and_shown_in_the_position() {
    let mut game = one_of_each();
    assert_eq!(game.legal_texts().len(), 3 + 2 + 2 + 45);
    for text in ["1:3-0", "2:10-6", "3:B2-A2", "4:p16-J10"] {
        assert_eq!(game.play_text(text).unwrap(), text.to_lowercase());
    }
    let parts = json!([
        {"kind": "nim", "size": 0},
        {"kind": "subtraction", "size": 6, "take": [1, 4]},
        {"kind": "rook", "square": "a2"},
        {"kind": "queen", "square": "j10"},
    ]);
    assert_eq!(game.drawing(), json!({"parts": parts}));
}

#[test]
fn whoever_cannot_move_loses_unless_the_game_is_misere() {
    for (misere, winner) in [(false, Side::First), (true, Side::Second)] {
        let parts = json!([{"kind": "subtraction", "size": 3, "take": [2]}]);
        let mut game = start(json!({"parts": parts, "misere": misere})).unwrap();
        game.play_text("1:3-1").unwrap();
        let outcome = Outcome { winner: Some(winner), reason: "no_legal_move" };
        assert_eq!(game.state(), Status::Over(outcome));
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    for (text, reason) in [
        ("3-1", "part:from-to"),
        ("+1:3-1", "part:from-to"),
        ("0:3-1", "no part 0"),
        ("5:3-1", "no part 5"),
        ("1:2-1", "size is 3"),
        ("1:3-3", "at least one stone"),
        ("1:3--1", "before and after"),
        ("2:10-8", "2 is not among"),
        ("3:b2-a1", "left or down"),
        ("3:b1-a1", "stands on b2"),
        ("3:b2-é", "a1 to p16"),
        ("4:p16-o14", "diagonally"),
        ("4:p16-p0", "a1 to p16"),
    ] {
        let error = one_of_each().play_text(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn a_bad_sum_is_refused_with_its_reason() {
    let take = |take: Value| json!([{"kind": "subtraction", "size": 5, "take": take}]);
    for (parts, reason) in [
        (json!([]), "1 to 8 parts, not 0"),
        (json!(vec![json!({"kind": "nim", "size": 1}); 9]), "1 to 8 parts, not 9"),
        (json!([{"kind": "nim", "size": 1001}]), "part 1: a heap's size is 0 to 1000, not 1001"),
        (json!([{"kind": "nim", "size": -1}]), "not -1"),
        (json!([{"kind": "nim", "size": 1, "take": [1]}]), "unknown field `take`"),
        (json!([{"kind": "king", "square": "b2"}]), "unknown variant `king`"),
        (json!([{"kind": "rook", "square": "q1"}]), "a1 to p16, not \"q1\""),
        (json!([{"kind": "queen", "square": "a17"}]), "a1 to p16"),
        (take(json!([])), "1 to 1000 numbers, not 0"),
        (take(json!(vec![1; 1001])), "1 to 1000 numbers, not 1001"),
        (take(json!([1, 0])), "1 to 1000, not 0"),
        (take(json!([65537])), "1 to 1000, not 65537"),
    ] {
        let error = start(json!({"parts": parts})).err().unwrap();
        assert!(error.contains(reason), "{parts}: {error}");
    }
}
