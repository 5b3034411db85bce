import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { redisFor } from "../support/redis.js";
import { until } from "../support/wait.js";
import { assertTimeRestored, check } from "./support/checker.js";
import { deploymentFor } from "./support/deployment.js";
import { CLOCK } from "./support/game.js";

async function playing(t) {
  const deployment = await deploymentFor(t, (await redisFor(t)).url);
  await deployment.play();
  return deployment;
}

test("games go on when their room node is killed", async (t) => {
  const deployment = await playing(t);
  await deployment.remove(await deployment.busiestRoom(), "SIGKILL");
  await deployment.progress();
  assertTimeRestored(await check(deployment));
});

test("a killed room node's tables flag once, with no client connected", async (t) => {
  const deployment = await deploymentFor(t, (await redisFor(t)).url);
  const { api } = deployment.gateways[0];
  const open = async () => {
    const table = await api.playing({ audience: "public", clock: { initial_ms: 3_000, increment_ms: 0 } });
    await table.play("d2 d6");
    return table;
  };
  const tables = await Promise.all(Array.from({ length: 9 }, open));
  await deployment.remove(await deployment.busiestRoom(), "SIGKILL");

  // The lobby wakes no table, as a look at one would.
  const finished = async () => (await api.ok("GET", "/tables?status=finished")).tables;
  await until("every flag to fall", async () => (await finished()).length === tables.length);
  const logs = await Promise.all(tables.map((table) => table.events()));
  for (const log of logs) {
    const outcomes = log.filter(({ kind }) => kind === "finished").map(({ outcome }) => outcome);
    assert.deepEqual(outcomes, [{ winner: 1, reason: "timeout" }]);
  }
  assertTimeRestored(logs);
});

test("a room node that is thawed after its replacement changes nothing", async (t) => {
  const deployment = await playing(t);
  // It wakes first to commands that are still in time, and then to flags that seem to have fallen.
  for (const longerMs of [0, CLOCK.initial_ms]) {
    const frozen = await deployment.busiestRoom();
    frozen.process.signal("SIGSTOP");
    await Promise.all([deployment.progress(), pause(longerMs)]);
    frozen.process.signal("SIGCONT");
    await deployment.progress(10);
    assert.equal(frozen.process.exit, null);
  }
  assertTimeRestored(await check(deployment));
});

test("a thawed room node gives no answer from its old state", async (t) => {
  const deployment = await deploymentFor(t, (await redisFor(t)).url);
  const table = await deployment.gateways[0].api.playing();
  const frozen = await deployment.busiestRoom();
  frozen.process.signal("SIGSTOP");
  await table.do(0, { type: "move", move: "d2" });
  await table.do(1, { type: "move", move: "d6" });
  await table.do(0, { type: "move", move: "a1" });
  await Promise.all(deployment.rooms.filter((room) => room !== frozen).map((room) => room.stop()));

  // By what it remembers, seat 1 is not to move and d2 is free.
  const replies = [table.send(1, { type: "move", move: "d2" }), table.events()];
  frozen.process.signal("SIGCONT");
  const [refused, events] = await Promise.all(replies);
  assert.equal(refused.body.code, "illegal_move");
  assert.deepEqual(events.flatMap(({ move }) => move ?? []), ["d2", "d6", "a1"]);
});

test("no command fails while every node is replaced in turn", async (t) => {
  const deployment = await playing(t);
  for (const old of [...deployment.rooms, ...deployment.gateways]) {
    const isGateway = deployment.gateways.includes(old);
    await (isGateway ? deployment.addGateway() : deployment.addRoom());
    const since = performance.now();
    assert.deepEqual(await deployment.remove(old, "SIGTERM"), { code: 0, signal: null });
    await deployment.progress(3);

    const closes = deployment.clients.flatMap(({ closes }) => closes).filter(({ atMs }) => atMs > since);
    assert.deepEqual([...new Set(closes.map(({ code }) => code))], isGateway ? [1012] : []);
    const times = closes.map(({ atMs }) => atMs);
    if (isGateway) assert.ok(Math.max(...times) - Math.min(...times) > 100, "all were sent away at once");
  }
  assert.deepEqual(deployment.clients.filter(({ unavailable }) => unavailable), []);
  await check(deployment);
});

test("clients of a killed gateway resume on the other one", async (t) => {
  const deployment = await playing(t);
  await deployment.remove(deployment.gateways[0], "SIGKILL");
  await deployment.progress();
  await check(deployment);
  const moved = deployment.clients.filter(({ sockets }) => sockets.length > 1);
  assert.equal(moved.length, deployment.clients.length / 2);
});
