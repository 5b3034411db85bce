//! House rules and move notation. The input's first line is the starting rules as JSON, and each
//! later one is a move or a change of rules.

#![no_main]

use boardroom_fuzz::GAME;
use boardroom_rules::{AnyGame, RuleSet};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let rules = lines.next().and_then(|line| serde_json::from_str(line).ok()).unwrap_or_default();
    let Ok(mut game) = GAME.start(&rules) else { return };
    let again = GAME.start(&game.rule_set()).expect("the rules in force start a game");
    assert_eq!((again.rule_set(), again.drawing()), (game.rule_set(), game.drawing()));
    for line in lines {
        match serde_json::from_str(line) {
            Ok(rules) => amend(&mut *game, &rules),
            Err(_) => play(&mut *game, line),
        }
    }
});

fn amend(game: &mut dyn AnyGame, rules: &RuleSet) {
    let before = game.rule_set();
    if game.amend_rules(rules).is_err() {
        assert_eq!(game.rule_set(), before);
    }
}

fn play(game: &mut dyn AnyGame, text: &str) {
    let mut before = game.duplicate();
    let legal = game.legal_texts();
    assert_eq!(legal.is_empty(), game.state().outcome().is_some());
    let played = game.play_text(text).ok();
    if let Some(written) = &played {
        assert!(legal.contains(written), "{written} is not among {legal:?}");
        assert_eq!(before.play_text(written).as_ref(), Ok(written));
    }
    assert_eq!((game.state(), game.drawing()), (before.state(), before.drawing()));
    // Random text is seldom a legal move, and would leave the late game unvisited.
    if played.is_none() && !legal.is_empty() {
        let pick = text.bytes().map(usize::from).sum::<usize>() % legal.len();
        game.play_text(&legal[pick]).expect("a legal move is read");
    }
}
