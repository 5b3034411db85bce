//! Turning games from a file into finished tables.

use boardroom_protocol::{Digest, ErrorCode, Millis, Name, Refusal, Seat, TableCode};
use boardroom_rules::record::{Record, RecordError};
use boardroom_rules::{GameEntry, Side};
use serde::{Deserialize, Serialize};

use crate::decide::find_game;
use crate::stored::{Entry, Player, Setup, Unreadable};
use crate::{Draft, Table};

/// A game that has been read and checked, on its way to a table of its own.
#[derive(Serialize, Deserialize)]
struct Import {
    setup: Setup,
    entries: Vec<Entry>,
}

/// Each game of a file, in the form that [`Table::import`] takes.
pub fn read_records(game: &str, file: &[u8]) -> Result<Vec<Vec<u8>>, Refusal> {
    let game = find_game(game)?;
    let records = game.read_records(file).map_err(|error| {
        let too_large = matches!(error, RecordError::TooLarge(_));
        let code = if too_large { ErrorCode::TooLarge } else { ErrorCode::BadRecord };
        Refusal::new(code, error.to_string())
    })?;
    let encode = |import| rmp_serde::to_vec_named(&import).expect("it encodes into memory");
    records.iter().map(|record| Import::of(game, record).map(encode)).collect()
}

impl Table {
    /// A finished table whose host holds `token`, and the draft of its only record.
    pub fn import(
        code: TableCode,
        token: Digest,
        game: &[u8],
        now: Millis,
    ) -> Result<(Self, Draft), Refusal> {
        let Import { mut setup, entries } =
            rmp_serde::from_slice(game).map_err(Unreadable::unknown)?;
        setup.opened_at = now;
        setup.host.tokens.push(token);
        Ok((Self::at_checkpoint(code, setup)?, entries.into()))
    }
}

impl Import {
    /// The first side gets seat 0, so sides and seats have the same numbers.
    fn of(game: &GameEntry, record: &Record) -> Result<Self, Refusal> {
        let seat = |side: Side| Seat::BOTH[side.index()];
        let mut setup = Setup::new(game, &record.line.rules, 0)?;
        (setup.imported, setup.help) = (true, record.help);
        let player =
            |name: &Option<String>| Player::named(Name::nearest(name.as_deref().unwrap_or("")));
        setup.players = record.players.each_ref().map(|name| Some(player(name)));

        let mut entries = vec![Entry::Opened, Entry::Started { first: Seat::ZERO }];
        let mut changes = record.rule_log.iter().peekable();
        let mut mover = Side::Second;
        let end = record.line.walk(game, |played, position| {
            while let Some(change) = changes.next_if(|change| change.ply <= played) {
                let (by, changes) = (change.by.map(seat), change.changes.clone());
                entries.push(Entry::RulesChanged { by, changes });
            }
            if let Some(mv) = record.line.moves.get(played) {
                // Nobody is to move in a draw that the players went on from.
                mover = position.state().to_move().unwrap_or(mover.other());
                entries.push(Entry::Moved {
                    seat: seat(mover),
                    mv: mv.clone(),
                    remaining: None,
                    automatic: position.automatic_text().is_some(),
                    win_rate: None,
                });
            }
        });
        let end = end.or_else(|error| ErrorCode::BadRecord.because(error.to_string()))?;

        let (winner, reason) = match (&record.result, end.state().outcome()) {
            (Some(result), _) => {
                let usual = if result.winner.is_some() { "resigned" } else { "agreed" };
                (result.winner, result.reason.as_deref().unwrap_or(usual))
            }
            (None, Some(outcome)) => (outcome.winner, outcome.reason),
            (None, None) => (None, "unfinished"),
        };
        let winner = winner.map(seat);
        entries.push(Entry::Finished { winner, reason: reason.to_owned(), remaining: None });
        Ok(Self { setup, entries })
    }
}
