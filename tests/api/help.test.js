import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertRefused } from "../support/api.js";
import { Server } from "../support/server.js";

const server = await Server.start();
const { api } = server;
after(() => server.stop());

/** Seat 1 is to move at `level`, and must block g1. */
async function threatened(level) {
  const table = await api.playing();
  await table.do(0, { type: "set_help", seat: 1, level });
  await table.play("a1 b4 d1");
  return table;
}

test("a hint holds no more than the seat's level allows", async () => {
  for (const level of [0, 1]) assertRefused(await (await threatened(level)).send(1, { type: "hint" }), 403, "help_not_allowed");

  const { body: candidates } = await (await threatened(2)).send(1, { type: "hint" });
  assert.deepEqual(Object.keys(candidates).sort(), ["candidates", "depth", "id", "type"]);
  assert.ok(candidates.candidates.includes("g1") && candidates.candidates.length <= 3);
  assert.deepEqual(candidates.candidates, candidates.candidates.toSorted());

  const table = await threatened(3);
  const { body: best } = await table.send(1, { type: "hint", id: "again" });
  assert.deepEqual([best.best, best.line[0], best.proven, typeof best.score], ["g1", "g1", null, "number"]);
  assert.deepEqual((await table.send(1, { type: "hint", id: "again" })).body, best);
  await table.play("g1");
  assertRefused(await table.send(1, { type: "hint" }), 409, "not_your_turn");
});

test("the guard asks before a mill is handed over, and the player has the last word", async () => {
  const table = await threatened(1);
  const blunder = { type: "move", id: "blunder", move: "f6" };
  const { status, body } = await table.send(1, blunder);
  assert.deepEqual([status, body.type, body.loses, body.depth > 0], [200, "warning", "material", true]);
  assert.equal((await table.view()).moves.length, 3);
  assert.deepEqual(await table.do(1, { ...blunder, confirm: true }), { type: "ok", id: "blunder", seq: 8 });

  const sound = await threatened(1);
  const block = { type: "move", id: "block", move: "g1" };
  const replies = await Promise.all([1, 2, 3].map(() => sound.do(1, block)));
  assert.deepEqual(replies, Array(3).fill({ type: "ok", id: "block", seq: 8 }));
});

test("nobody else learns of a hint or a warning until the review", async () => {
  const table = await threatened(3);
  const [asker, ...others] = await Promise.all([1, 1, 0, undefined].map((who) => table.connect(who)));
  const before = await table.view();
  assert.equal((await asker.command({ type: "hint" })).type, "hint");
  assert.equal((await asker.command({ type: "hint" })).type, "hint");
  assert.equal((await asker.command({ type: "move", move: "f6" })).type, "warning");
  assert.deepEqual([await table.view(), (await table.events()).length], [before, before.seq]);
  const review = `${table.path}/rounds/1/review`;
  for (const method of ["POST", "GET"]) assertRefused(await api.request(method, review), 409, "game_in_progress");
  const study = await api.request("POST", `${table.path}/rounds/1/study`, { body: { ply: 3, moves: [] } });
  assertRefused(study, 409, "game_in_progress");
  assert.doesNotMatch(await api.ok("GET", `${table.path}/rounds/1/record`), /hint|warn/i);

  const { seq } = await table.do(1, { type: "resign" });
  for (const socket of others) {
    await socket.reach(seq);
    const heard = socket.messages.filter(({ type }) => type !== "presence" && type !== "heartbeat");
    assert.deepEqual(heard.map(({ type, kind }) => kind ?? type), ["snapshot", "finished"]);
  }
  const { levels, hints, warnings } = (await table.review()).seats[1];
  assert.deepEqual({ levels, hints, warnings }, { levels: [0, 3], hints: 1, warnings: 1 });
});
