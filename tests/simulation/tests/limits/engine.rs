//! What moves give bots and the guard to do. The simulated bot has level 1.

use std::ops::Range;

use boardroom_simulation::on_virtual_time;
use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::visitor::{HOST, Visitor, ms};

fn add_bot() -> Value {
    json!({"type": "add_bot", "level": 1})
}

/// Tables between two bots, whose rounds count 100 each.
async fn tables_of_bots(visitor: &Visitor, numbers: Range<u32>) -> Vec<String> {
    let mut tables = Vec::new();
    for number in numbers {
        let table = visitor.open(json!({"name": number.to_string(), "seated": false})).await;
        for _seat in 0..2 {
            assert_eq!(visitor.command(&table, HOST, add_bot()).await["type"], "ok");
        }
        tables.push(table);
    }
    tables
}

async fn start_all(visitor: &Visitor, tables: &[String]) -> Vec<Value> {
    let start = |table| visitor.command(table, HOST, json!({"type": "start"}));
    let replies = join_all(tables.iter().map(String::as_str).map(start)).await;
    replies.into_iter().map(|mut reply| reply["code"].take()).collect()
}

#[test]
fn rounds_between_bots_start_only_within_the_allowance() {
    on_virtual_time(async {
        let visitor = Visitor::at_new_site().await;
        let tables = tables_of_bots(&visitor, 0..53).await;
        assert_eq!(start_all(&visitor, &tables[..49]).await, vec![Value::Null; 49]);
        // The last of the allowance, and an overdraft of 100, which takes 2 s to make up.
        assert_eq!(start_all(&visitor, &tables[49..51]).await, [Value::Null, Value::Null]);
        sleep(ms(1_900)).await;
        assert_eq!(start_all(&visitor, &tables[51..52]).await, ["rate_limited"]);
        assert_eq!(start_all(&visitor.elsewhere(2), &tables[52..]).await, [Value::Null]);
        sleep(ms(200)).await;
        assert_eq!(start_all(&visitor, &tables[51..52]).await, [Value::Null]);
    });
}

#[test]
fn no_overdraft_takes_over_five_minutes_to_make_up() {
    for (rounds, seconds) in [(199, 298), (201, 300)] {
        on_virtual_time(async {
            let visitor = Visitor::at_new_site().await;
            let mut tables = tables_of_bots(&visitor.elsewhere(2), 0..100).await;
            tables.extend(tables_of_bots(&visitor.elsewhere(3), 100..rounds + 1).await);
            start_all(&visitor, &tables[1..]).await;
            let refusal = visitor.command(&tables[0], HOST, json!({"type": "start"})).await;
            assert_eq!((refusal["retry_after_ms"].as_u64().unwrap() + 500) / 1_000, seconds);
        });
    }
}

#[test]
fn past_the_allowance_a_move_is_played_unchecked_and_the_bot_answers_later() {
    on_virtual_time(async {
        let visitor = Visitor::at_new_site().await;
        let table = visitor.open(json!({"name": "Ada"})).await;
        let guard = json!({"type": "set_help", "seat": 0, "level": 1});
        for command in [add_bot(), guard, json!({"type": "start"})] {
            assert_eq!(visitor.command(&table, HOST, command).await["type"], "ok");
        }
        let view = async || visitor.request(&format!("GET {table}"), HOST, json!("")).await;
        let play = async || {
            let mv = view().await["legal"][0].take();
            visitor.command(&table, HOST, json!({"type": "move", "move": mv})).await
        };
        // An overdraft of 20 s.
        start_all(&visitor, &tables_of_bots(&visitor, 0..60).await).await;
        assert_eq!(play().await["unchecked"], true);
        sleep(ms(19_000)).await;
        assert_eq!(view().await["turn"], 1);
        sleep(ms(3_000)).await;
        assert_eq!(view().await["turn"], 0);
        let reply = play().await;
        assert!(reply["code"].is_null() && reply["unchecked"].is_null(), "{reply}");
    });
}
