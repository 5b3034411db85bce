//! Prints the wire types as JSON Schema, from which the browser client's types are generated.

use boardroom_protocol::schema;

fn main() {
    let both =
        serde_json::json!({"server": schema::from_server(), "client": schema::from_client()});
    println!("{both:#}");
}
