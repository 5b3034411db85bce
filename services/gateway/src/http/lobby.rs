//! The list of public tables.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use boardroom_backplane::{Node, Shelf};
use boardroom_protocol::http::{Lobby, LobbyTable};
use boardroom_protocol::{ErrorCode, Refusal, Status, TableCode};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::exchange::{Answered, Caller, Json, Params};
use crate::hub::{HEADCOUNTS, total_headcount};

const PAGE: usize = 50;
const OPEN_LISTED: usize = 10_000;
const FINISHED_LISTED: usize = 1_000;
/// A short list is read afresh for every request. A long one is kept for a moment.
const SHORT_LIST: usize = 200;
const LONG_LIST_KEPT: Duration = Duration::from_secs(1);

/// The latest reading of each shelf, and when it began.
#[derive(Default)]
pub(crate) struct LobbyCache([Mutex<Option<Reading>>; 2]);

type Reading = (Instant, Arc<[LobbyTable]>);

#[derive(Deserialize)]
pub(super) struct Filter {
    game: Option<String>,
    status: Option<String>,
    cursor: Option<String>,
}

pub(super) async fn list(caller: Caller, Params(filter): Params<Filter>) -> Answered<Json<Lobby>> {
    // An empty parameter, as in `?game=&status=`, is one that was left out.
    let given = |value: Option<String>| value.filter(|value| !value.is_empty());
    let game = given(filter.game);
    let status = given(filter.status).map(parse_status).transpose()?;
    let after = given(filter.cursor).map(|cursor| parse_cursor(&cursor)).transpose()?;
    let gateway = &caller.gateway;
    if game.as_ref().is_some_and(|id| gateway.config.games.iter().all(|game| game.id != *id)) {
        return Err(
            Refusal::new(ErrorCode::BadRequest, "game: this server has no such game").into()
        );
    }
    if !gateway.config.lobby {
        return Ok(Json(Lobby { tables: Vec::new(), cursor: None }));
    }

    let shelf = gateway.lobby.read(&gateway.node, status.map_or(Shelf::Open, Shelf::of)).await?;
    let start = shelf.partition_point(|table| after.is_some_and(|after| rank(table) <= after));
    let mut fitting = shelf[start..].iter().filter(|LobbyTable { listing, .. }| {
        game.as_ref().is_none_or(|game| *game == listing.game)
            && status.is_none_or(|status| status == listing.status)
    });
    let tables: Vec<_> = fitting.by_ref().take(PAGE).cloned().collect();
    let last = tables.last().filter(|_| fitting.next().is_some());
    let cursor = last.map(|table| format!("{}-{}", table.spectators, table.listing.code));
    Ok(Json(Lobby { tables, cursor }))
}

impl LobbyCache {
    async fn read(&self, node: &Node, shelf: Shelf) -> Result<Arc<[LobbyTable]>, Refusal> {
        let asked = Instant::now();
        // Those who wait here share the next reading.
        let mut latest = self.0[shelf as usize].lock().await;
        if let Some((began, tables)) = &*latest
            && (*began > asked || (tables.len() > SHORT_LIST && began.elapsed() < LONG_LIST_KEPT))
        {
            return Ok(tables.clone());
        }
        let began = Instant::now();
        let limit = if shelf == Shelf::Open { OPEN_LISTED } else { FINISHED_LISTED };
        let listings = node.backplane().logs.listings(shelf, limit).await?;
        let codes: Vec<_> = listings.iter().map(|listing| listing.code).collect();
        let headcounts = node.backplane().scratch.fields(&codes, HEADCOUNTS).await?;
        let roster = node.roster();
        let counted = listings.into_iter().zip(headcounts).map(|(listing, fields)| {
            let headcount = total_headcount(&fields, &roster);
            LobbyTable { listing, spectators: headcount.spectators, host_present: headcount.host }
        });
        let mut tables: Vec<_> = counted.collect();
        tables.sort_by_key(rank);
        Ok(latest.insert((began, tables.into())).1.clone())
    }
}

fn rank(table: &LobbyTable) -> (Reverse<u32>, TableCode) {
    (Reverse(table.spectators), table.listing.code)
}

fn parse_status(text: String) -> Result<Status, Refusal> {
    let status = serde_json::from_value(Value::String(text));
    status
        .or_else(|_| ErrorCode::BadRequest.because("status: expected waiting, playing or finished"))
}

fn parse_cursor(text: &str) -> Result<(Reverse<u32>, TableCode), Refusal> {
    let parts = text.split_once('-');
    let rank =
        parts.and_then(|(count, code)| Some((Reverse(count.parse().ok()?), code.parse().ok()?)));
    rank.ok_or_else(|| {
        Refusal::new(ErrorCode::BadRequest, "cursor: expected one from an earlier page")
    })
}
