import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, test } from "node:test";

import { assertRefused } from "../support/api.js";
import { morrisLine } from "../support/games.js";
import { Server, serverFor } from "../support/server.js";
import { until } from "../support/wait.js";

const server = await Server.start();
const { api } = server;
after(() => server.stop());

test("a table is opened, joined, played to its end and played again", async () => {
  const table = await api.open({ name: "Ada", series: "loser" });
  assert.deepEqual((await table.view()).seats, [{ name: "Ada", help: 0, bot: null }, null]);
  assertRefused(await table.send(0, { type: "start" }), 409, "not_ready");
  assert.equal((await table.sit()).seat, 1);
  await table.do(0, { type: "start" });
  await table.play(morrisLine("reduced_to_two"));

  const end = await api.ok("GET", table.path.toLowerCase());
  assert.deepEqual(
    [end.status, end.outcome, end.score, end.turn, end.legal],
    ["finished", { winner: 1, reason: "fewer_than_three" }, [0, 1], null, []],
  );
  const { seq } = await table.do(1, { type: "offer", proposal: "rematch" });
  await table.do(0, { type: "answer", offer: seq, accept: true });
  const next = await table.view();
  assert.deepEqual([next.round, next.first, next.turn, next.moves], [2, 0, 0, []]);
});

test("twenty clients race for one seat, and one gets it", async () => {
  const table = await api.open();
  const sit = (_, index) => api.request("POST", `${table.path}/seats`, { body: { name: `Guest ${index}` } });
  const answers = await Promise.all(Array.from({ length: 20 }, sit));
  const winners = answers.filter(({ status }) => status === 201);
  assert.equal(winners.length, 1);
  for (const answer of answers.filter((other) => other !== winners[0])) assertRefused(answer, 409, "table_full");
  assert.equal((await table.view()).seats[1].name, `Guest ${answers.indexOf(winners[0])}`);
});

test("a request with the client's own token can be repeated", async () => {
  const body = { game: "morris", name: "Ada", password: "secret", token: randomUUID() };
  const [first, second] = await Promise.all([1, 2].map(() => api.ok("POST", "/tables", { body })));
  assert.deepEqual(first, { code: second.code, seat: 0, token: body.token });
  const other = await api.ok("POST", "/tables", { body: { ...body, game: "reversi" } });
  assert.notEqual(other.code, first.code);

  const guest = { name: "Bo", token: randomUUID() };
  for (let repeat = 0; repeat < 2; repeat++) {
    const { status, body: seated } = await api.request("POST", `/tables/${first.code}/seats`, { body: guest });
    assert.deepEqual([status, seated], [201, { seat: 1, token: guest.token }]);
  }
});

test("a seat is held by its token, and its password is the way back", async () => {
  const table = await api.open({ password: "host's" });
  await table.sit({ name: "Ada", password: "guest's" });
  await table.do(0, { type: "start" });
  const reclaim = (seat, password) => api.request("POST", `${table.path}/seats/${seat}/reclaim`, { body: { password } });
  assertRefused(await reclaim(1, "host's"), 401, "bad_password");
  for (const [seat, password] of ["host's", "guest's"].entries()) {
    const { status, body } = await reclaim(seat, password);
    assert.deepEqual([status, body.seat], [200, seat]);
    table.tokens.push(body.token);
  }
  await table.do(2, { type: "set_help", seat: 1, level: 2 });
  await table.do(2, { type: "move", move: "a1" });
  await table.do(3, { type: "move", move: "b2", confirm: true });
  await table.do(1, { type: "resign" });

  await table.do(0, { type: "free_seat", seat: 1 });
  assertRefused(await table.send(3, { type: "lock_rules" }), 401, "bad_token");
  assertRefused(await reclaim(1, "guest's"), 401, "bad_password");
});

test("an organiser hosts two invited players", async () => {
  const table = await api.open({ seated: false, invite: "club night", password: "organiser" });
  assertRefused(await api.request("POST", `${table.path}/seats`, { body: { name: "Cy" } }), 403, "bad_invite");
  await table.sit({ name: "Ada", invite: "club night" });
  await table.sit({ name: "Bo", invite: "club night" });
  const back = await api.ok("POST", `${table.path}/host/reclaim`, { body: { password: "organiser" } });
  table.tokens[0] = back.token;
  await table.do(0, { type: "start" });
  assertRefused(await table.send(0, { type: "move", move: "a1" }), 403, "not_seated");
  assert.doesNotMatch(JSON.stringify([await table.view(), await table.events()]), /club night/);
});

test("a host erases a table, but not under a person's feet", async () => {
  const table = await api.playing();
  const watcher = await table.connect();
  const erase = (who) => api.request("DELETE", table.path, { token: table.tokens[who] });
  assertRefused(await erase(0), 409, "game_in_progress");
  await table.do(0, { type: "resign" });
  assertRefused(await erase(1), 403, "not_host");
  assert.equal((await erase(0)).status, 204);
  assertRefused(await api.request("GET", table.path), 404, "not_found");
  await watcher.message({ type: "error", code: "not_found" });
});

test("history comes in pages that hold what the sockets were sent", async () => {
  const table = await api.playing();
  const [host, watcher] = [await table.connect(0), await table.connect()];
  for (let round = 1; round <= 6; round++) {
    for (let offer = 0; offer < 100; offer++) await host.command({ type: "offer", proposal: "draw" });
    await host.command({ type: "resign" });
    await watcher.reach((await host.command({ type: "start" })).seq);
  }
  assert.equal((await api.ok("GET", `${table.path}/events`)).more, true);
  const events = await table.events();
  assert.deepEqual(events.slice(3), watcher.all("event"));
  for (const after of [2, 104, 105, 400, events.length - 1, events.length, events.length + 5]) {
    const page = await api.ok("GET", `${table.path}/events?after=${after}`);
    assert.deepEqual(page.events, events.slice(after, after + 500));
  }
});

test("the lobby lists public tables, the most watched first, a page at a time", async (t) => {
  const { api } = await serverFor(t);
  await api.open();
  const waiting = await Promise.all(Array.from({ length: 60 }, () => api.open({ audience: "public" })));
  const watched = await api.playing({ audience: "public", game: "reversi" });
  await Promise.all([watched.connect(), watched.connect(), watched.connect(0)]);
  const list = (query = "") => api.ok("GET", `/tables?${query}`);
  const codes = (page) => page.tables.map(({ code }) => code);

  const counted = (page) => page.tables[0].spectators === 2 && page.tables[0].host_present && page;
  const first = await until("the spectators to be counted", async () => counted(await list()));
  const second = await list(`cursor=${first.cursor}`);
  assert.equal(second.cursor, null);
  assert.deepEqual([...codes(first), ...codes(second)], [watched.code, ...waiting.map(({ code }) => code).sort()]);
  assert.deepEqual(codes(await list("game=reversi&status=")), [watched.code]);
  assert.deepEqual(codes(await list("status=playing")), [watched.code]);

  await watched.do(0, { type: "resign" });
  assert.deepEqual([codes(await list("status=playing")), codes(await list("status=finished"))], [[], [watched.code]]);
  assert.equal(codes(await list(`cursor=${first.cursor}`)).at(-1), watched.code);
  await watched.do(0, { type: "configure", audience: "link" });
  assert.deepEqual(codes(await list("status=finished")), []);
});

test("an untimed round is claimed from a player who has left, and only then", async (t) => {
  const { api } = await serverFor(t, { args: ["--claim-after", "300ms"] });
  const table = await api.playing();
  const [host, guest] = [await table.connect(0), await table.connect(1)];
  await table.play("a1");
  assert.match((await host.command({ type: "claim" })).message, /connected/);
  guest.close();
  await until("the claim to hold", async () => (await host.command({ type: "claim" })).type === "ok");
  assert.deepEqual((await table.view()).outcome, { winner: 0, reason: "abandoned" });
});
