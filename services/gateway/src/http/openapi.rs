//! The OpenAPI document. Its schemas are generated from the types that the routes read and write.

use boardroom_protocol::http::{
    EventPage, Games, Imports, Lobby, OpenTable, Opened, Progress, Reclaim, Review, Seated, Site,
    Studied, Study, TakeSeat,
};
use boardroom_protocol::{Command, Reply, View};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::API;

pub(super) fn document(base_path: &str) -> Value {
    let mut api = Description::new();
    describe_tables(&mut api);
    describe_rounds(&mut api);
    api.add("get /site", "What this server offers").answers::<Site>(200);
    api.add("get /games", "The games, their default rules and their bots").answers::<Games>(200);
    api.add("get /openapi.json", "This document").answers::<Value>(200);
    api.add("get /schemas/client.json", "JSON Schema of what a client sends on a socket")
        .answers::<Value>(200);
    api.add("get /schemas/server.json", "JSON Schema of what a client receives on a socket")
        .answers::<Value>(200);
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Boardroom",
            "version": env!("CARGO_PKG_VERSION"),
            "license": {"name": "GPL-3.0-or-later", "identifier": "GPL-3.0-or-later"},
        },
        "servers": [{"url": format!("{base_path}{API}")}],
        "paths": api.paths,
        "components": {
            "schemas": api.schemas.take_definitions(true),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    })
}

fn describe_tables(api: &mut Description) {
    api.add("post /tables", "Open a table").takes::<OpenTable>().answers::<Opened>(201);
    api.add("get /tables", "Public tables, the most watched first")
        .query("game", false)
        .query("status", false)
        .query("cursor", false)
        .answers::<Lobby>(200);
    api.add("get /tables/{code}", "The table's view").for_readers().answers::<View>(200);
    api.add("delete /tables/{code}", "Erase the table, as its host")
        .for_token()
        .answers_nothing(204);
    api.add("post /tables/{code}/seats", "Take a free seat")
        .takes::<TakeSeat>()
        .answers::<Seated>(201);
    api.add("post /tables/{code}/seats/{seat}/reclaim", "Get a token for a seat by its password")
        .takes::<Reclaim>()
        .answers::<Seated>(200);
    api.add("post /tables/{code}/host/reclaim", "Get a token for the host by password")
        .takes::<Reclaim>()
        .answers::<Seated>(200);
    api.add("get /tables/{code}/events", "The events after a seq, a page at a time")
        .for_readers()
        .query("after", false)
        .answers::<EventPage>(200);
    api.add("post /tables/{code}/commands", "Send a command")
        .for_token()
        .takes::<Command>()
        .answers::<Reply>(200);
    api.add("get /tables/{code}/ws", "The table's WebSocket; see /schemas").answers_nothing(101);
}

fn describe_rounds(api: &mut Description) {
    let route = |method, last| format!("{method} /tables/{{code}}/rounds/{{round}}/{last}");
    api.add(&route("get", "record"), "The round as text").for_readers().answers_text(200);
    for (method, summary) in
        [("post", "Ask for a finished round's review"), ("get", "Read a review")]
    {
        api.add(&route(method, "review"), summary)
            .for_readers()
            .answers::<Review>(200)
            .answers::<Progress>(202);
    }
    api.add(&route("delete", "review"), "Delete a review, as a player")
        .for_token()
        .answers_nothing(204);
    api.add(&route("post", "study"), "Analyse a position of a finished round")
        .for_readers()
        .takes::<Study>()
        .answers::<Studied>(200);
    api.add("post /imports", "Make a finished table of each game in a file")
        .query("game", true)
        .takes_text()
        .answers::<Imports>(201);
}

struct Description {
    schemas: SchemaGenerator,
    paths: Value,
}

struct Operation<'a> {
    schemas: &'a mut SchemaGenerator,
    fields: &'a mut Value,
}

impl Description {
    fn new() -> Self {
        let settings = SchemaSettings::draft2020_12().with(|settings| {
            settings.definitions_path = "/components/schemas".into();
        });
        Self { schemas: settings.into_generator(), paths: Map::new().into() }
    }

    /// `route` is a method and a path, as in `get /games`.
    fn add(&mut self, route: &str, summary: &str) -> Operation<'_> {
        let (method, path) = route.split_once(' ').expect("a route has both");
        let names = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let parameters: Vec<_> = names.map(|name| parameter(name, "path", true)).collect();
        let words = route
            .split(|letter: char| !letter.is_ascii_alphabetic())
            .filter(|word| !word.is_empty());
        let refusal = content("application/json", self.schemas.subschema_for::<Reply>().into());
        let fields = &mut self.paths[path][method];
        *fields = json!({
            "operationId": words.collect::<Vec<_>>().join("_"),
            "summary": summary,
            "parameters": parameters,
            "responses": {"default": {"description": "A refusal, of type `error`", "content": refusal}},
        });
        Operation { schemas: &mut self.schemas, fields }
    }
}

impl Operation<'_> {
    fn for_token(self) -> Self {
        self.fields["security"] = json!([{"token": []}]);
        self
    }

    /// Open to the table's tokens, and to its audience without one.
    fn for_readers(self) -> Self {
        self.fields["security"] = json!([{"token": []}, {}]);
        self.query("name", false)
    }

    fn query(self, name: &str, required: bool) -> Self {
        let parameters =
            self.fields["parameters"].as_array_mut().expect("every operation has them");
        parameters.push(parameter(name, "query", required));
        self
    }

    fn takes<T: JsonSchema>(self) -> Self {
        let body = content("application/json", self.schemas.subschema_for::<T>().into());
        self.fields["requestBody"] = json!({"required": true, "content": body});
        self
    }

    fn takes_text(self) -> Self {
        self.fields["requestBody"] = json!({"required": true, "content": text()});
        self
    }

    fn answers<T: JsonSchema>(self, status: u16) -> Self {
        let body = content("application/json", self.schemas.subschema_for::<T>().into());
        self.respond(status, json!({"description": T::schema_name(), "content": body}))
    }

    fn answers_text(self, status: u16) -> Self {
        self.respond(status, json!({"description": "Text", "content": text()}))
    }

    fn answers_nothing(self, status: u16) -> Self {
        self.respond(status, json!({"description": "No body"}))
    }

    fn respond(self, status: u16, response: Value) -> Self {
        self.fields["responses"][status.to_string()] = response;
        self
    }
}

fn parameter(name: &str, place: &str, required: bool) -> Value {
    let kind = if matches!(name, "seat" | "round" | "after") { "integer" } else { "string" };
    json!({"name": name, "in": place, "required": required, "schema": {"type": kind}})
}

fn content(media_type: &str, schema: Value) -> Value {
    json!({media_type: {"schema": schema}})
}

fn text() -> Value {
    content("text/plain", json!({"type": "string"}))
}
