//! What the targets share.

use std::sync::LazyLock;

use boardroom_rules::GameEntry;

/// The game under test. Each gets a run and a corpus of its own.
pub static GAME: LazyLock<&GameEntry> = LazyLock::new(|| {
    let id = std::env::var("BOARDROOM_FUZZ_GAME").unwrap_or_default();
    boardroom_rules::find(&id).expect("BOARDROOM_FUZZ_GAME names a game")
});

/// JSON as MessagePack. Mutating text keeps a structure whole far more often than mutating
/// counted bytes does, so the targets that read MessagePack take both.
pub fn packed(json: &[u8]) -> Option<Vec<u8>> {
    let value: serde_json::Value = serde_json::from_slice(json).ok()?;
    Some(rmp_serde::to_vec_named(&value).expect("a value encodes into memory"))
}
