import assert from "node:assert/strict";
import { after, test } from "node:test";

import { encode } from "@msgpack/msgpack";

import { assertRefused } from "../support/api.js";
import { chooser } from "../support/games.js";
import { run } from "../support/process.js";
import { BOARDROOM, Server } from "../support/server.js";

const server = await Server.start();
const { api } = server;
after(() => server.stop());

const COMMANDS = [
  [0, { type: "move" }, 400, "bad_request", /move/],
  [0, { type: "move", move: 7 }, 400, "bad_request", /^move: /],
  [0, { type: "move", move: "a1", after: -1 }, 400, "bad_request", /^after: /],
  [0, { type: "castle" }, 400, "bad_request", /castle/],
  [0, { type: "set_help", seat: 2, level: 1 }, 400, "bad_request", /^seat: /],
  [0, { type: "set_help", seat: 1, level: 4 }, 400, "bad_request", /level/],
  [0, { type: "set_rules", rules: { flying: "yes" } }, 400, "bad_request", /flying/],
  [0, { type: "set_rules", rules: { castling: true } }, 400, "bad_request", /castling/],
  [0, { type: "configure", audience: "friends" }, 400, "bad_request", /^audience: /],
  [0, { type: "offer", proposal: "tea" }, 400, "bad_request", /^proposal: /],
  [1, { type: "move", move: "a1" }, 409, "not_your_turn"],
  [0, { type: "move", move: "d4" }, 409, "illegal_move"],
  [0, { type: "move", move: "xa1" }, 409, "illegal_move"],
  [0, { type: "move", move: "é".repeat(5_000) }, 409, "illegal_move"],
  [0, { type: "move", move: "a1", after: 2 }, 409, "stale"],
  [0, { type: "answer", offer: 3, accept: true }, 409, "stale"],
  [0, { type: "start" }, 409, "game_in_progress"],
  [0, { type: "configure", clock: { initial_ms: 1_000, increment_ms: 0 } }, 409, "game_in_progress"],
  [0, { type: "add_bot", level: 1 }, 409, "table_full"],
];

test("a bad command gets its error with its id, on every route, and changes nothing", async () => {
  const table = await api.playing();
  const before = await table.view();
  const sockets = await Promise.all([false, true].map((msgpack) => Promise.all([0, 1].map((who) => table.connect(who, { msgpack })))));
  for (const [who, command, status, code, message] of COMMANDS) {
    const answer = await table.send(who, { ...command, id: "mine" });
    assertRefused(answer, status, code, message);
    assert.equal(answer.body.id, "mine");
    for (const bySeat of sockets) assert.deepEqual(await bySeat[who].command({ ...command, id: "mine" }), answer.body);
  }
  assert.deepEqual(await table.view(), before);
});

test("a body that is no JSON object is refused, but a byte-order mark is not", async () => {
  const table = await api.playing();
  const post = (body) => api.request("POST", `${table.path}/commands`, { body, token: table.tokens[0] });
  for (const body of ["", "{", "null", '["resign", "1"]', '{"type": "resign"}', new Uint8Array([0x7b, 0xff, 0x7d])]) {
    assertRefused(await post(body), 400, "bad_request");
  }
  assert.equal((await post('\ufeff{"type": "resign", "id": "1"}\r\n')).body.seq, 4);
});

test("a table is not opened on bad terms", async () => {
  const cases = [
    [{ game: "go" }, /morris, reversi/],
    [{ name: " " }, /^name: /],
    [{ name: undefined }, /name/],
    [{ token: "short" }, /^token: /],
    [{ first: 2 }, /^first: /],
    [{ clock: { initial_ms: 0, increment_ms: 0 } }, /initial_ms/],
    [{ clock: { initial_ms: "1 min" } }, /^clock: /],
    [{ rules: { draw_after: 30 } }, /draw_after/],
    [{ game: "impartial", rules: { parts: [{ kind: "queen", square: "a1" }] } }, /over at once/],
    [{ game: "chess", rules: { fen: "8/8/8/8/8/8/8/8 w - - 0 1" } }, /king|empty/],
  ];
  for (const [terms, message] of cases) {
    const body = { game: "morris", name: "Ada", ...terms };
    assertRefused(await api.request("POST", "/tables", { body }), 400, "bad_request", message);
  }
});

test("a wrong address gets the same form of refusal", async () => {
  const { path } = await api.playing();
  const cases = [
    ["GET", "/nothing", 404, "not_found"],
    ["GET", "/tables/22222222", 404, "not_found"],
    ["GET", "/tables/%FF", 404, "not_found"],
    ["GET", `${path}/rounds/0/record`, 404, "not_found"],
    ["GET", `${path}/rounds/two/record`, 404, "not_found"],
    ["GET", `${path}/events?after=soon`, 400, "bad_request"],
    ["GET", `${path}/ws`, 400, "bad_request"],
    ["GET", "/tables?status=asleep", 400, "bad_request"],
    ["GET", "/tables?cursor=next", 400, "bad_request"],
    ["POST", "/imports", 400, "bad_request"],
    ["PUT", path, 405, "bad_request"],
  ];
  for (const [method, target, status, code] of cases) assertRefused(await api.request(method, target), status, code);
});

test("mangled messages each get an answer, and the socket and the server live on", async () => {
  const table = await api.playing();
  const choose = chooser(9);
  const bytes = Array.from({ length: 256 }, (_, byte) => byte);
  for (const msgpack of [false, true]) {
    const watcher = await table.connect(undefined, { msgpack });
    for (let count = 1; count <= 2_000; count++) {
      const message = { ...choose(COMMANDS)[1], id: "x" };
      const mangled = Buffer.from(msgpack ? encode(message) : JSON.stringify(message));
      for (let edit = 0; edit < 3; edit++) mangled[choose(bytes) % mangled.length] = choose(bytes);
      watcher.ws.send(mangled.subarray(0, count % 4 ? mangled.length : choose(bytes) % mangled.length));
    }
    await watcher.until("every answer", () => watcher.all("error").length === 2_000);
  }
  assert.equal((await table.view()).seq, 3);
  assert.doesNotMatch(server.process.stderr, /panic/);
});

test("bad flags are refused with their cause", async () => {
  const cases = [
    [["--listen", "everywhere"], /--listen/],
    [["--listen", new URL(server.url).host], /in use/],
    [["serve", "--roles", "gateway"], /--redis/],
    [["--roles", "referee"], /referee/],
    [["--trusted-proxies", "192.0.2.0/33"], /--trusted-proxies/],
    [["--base-path", "/a b"], /--base-path/],
    [["--public-url", "games.example"], /--public-url/],
    [["--keep-finished", "forever"], /--keep-finished/],
  ];
  for (const [args, cause] of cases) {
    const { code, stderr } = await run(BOARDROOM, args);
    assert.ok(code > 0, args.join(" "));
    assert.match(stderr, cause);
  }
  assert.match((await run(BOARDROOM, [], { env: { BOARDROOM_ROLES: "room" } })).stderr, /--redis/);
});
