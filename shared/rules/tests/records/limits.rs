//! Each limit, just below and just above.

use boardroom_rules::record::{
    MAX_FILE_BYTES, MAX_FILE_PLIES, MAX_GAME_PLIES, MAX_GAMES, MAX_TAGS, MAX_VARIATION_DEPTH,
    RecordError,
};

use crate::read;

#[test]
fn bytes() {
    check(MAX_FILE_BYTES, "4 MiB", |bytes| format!("e4{}", " ".repeat(bytes - 2)));
}

#[test]
fn games() {
    check(MAX_GAMES, "1000 games", |games| "1. e4 *\n".repeat(games));
}

#[test]
fn plies_in_a_game() {
    check(MAX_GAME_PLIES, "20000 plies", shuffle);
}

#[test]
fn plies_in_a_file() {
    check(MAX_FILE_PLIES, "250000 plies", |plies| {
        shuffle(MAX_GAME_PLIES).repeat(plies / MAX_GAME_PLIES) + &shuffle(plies % MAX_GAME_PLIES)
    });
}

#[test]
fn tags() {
    check(MAX_TAGS, "10000 tags", |tags| "[Note \"x\"]\n".repeat(tags) + "e4");
}

#[test]
fn nested_variations() {
    check(MAX_VARIATION_DEPTH, "100 deep", |depth| {
        format!("e4 {}{} e5", "(d4 ".repeat(depth), ")".repeat(depth))
    });
}

#[track_caller]
fn check(limit: usize, named: &str, file: impl Fn(usize) -> String) {
    assert_eq!(read("chess", file(limit)).err(), None);
    match read("chess", file(limit + 1)).err() {
        Some(RecordError::TooLarge(message)) => assert!(message.contains(named), "{message}"),
        other => panic!("{other:?}"),
    }
}

fn shuffle(plies: usize) -> String {
    let moves = ["g1f3 ", "g8f6 ", "f3g1 ", "f6g8 "].into_iter().cycle().take(plies);
    moves.chain(["*\n"]).collect()
}
