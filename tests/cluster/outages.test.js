import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { clusterFor, redisFor, sentinelsFor } from "../support/redis.js";
import { until } from "../support/wait.js";
import { assertTimeRestored, check } from "./support/checker.js";
import { deploymentFor } from "./support/deployment.js";
import { CLOCK } from "./support/game.js";

/** `begin` and `end` make an outage that is longer than the players' clocks. */
async function checkOutage(t, begin, end) {
  const redis = await redisFor(t);
  const deployment = await deploymentFor(t, redis.url);
  await deployment.play();
  await begin(redis);
  const told = ({ clients }) => clients.some(({ unavailable }) => unavailable);
  await Promise.all([until("`unavailable`", () => deployment.games.every(told)), pause(CLOCK.initial_ms + 1_000)]);
  await end(redis);
  await checkRecovery(deployment);
}

async function checkFailover(t, { url, master, replica }) {
  const deployment = await deploymentFor(t, url);
  await deployment.play();
  await deployment.hold();
  await replica.catchUpWith(master);
  await master.stop();
  deployment.release();
  await checkRecovery(deployment);
  assert.match(await replica.ask("ROLE"), /^master/);
}

async function checkRecovery(deployment) {
  await deployment.progress();
  assertTimeRestored(await check(deployment));
  assert.deepEqual(deployment.clients.flatMap(({ closes }) => closes), [], "a client had to come back");
}

// These mostly wait, so they can share the machine.
describe("no game is lost or decided", { concurrency: 2 }, () => {
  test("when Redis is killed and restarts from its append-only file", (t) =>
    checkOutage(t, (redis) => redis.stop(), (redis) => redis.start()));

  test("when Redis is paused for 10 s", (t) =>
    checkOutage(t, (redis) => redis.ask("CLIENT", "PAUSE", 10_000, "ALL"), (redis) => redis.ask("PING")));

  test("when Redis is out of memory", (t) => {
    const limit = (bytes) => (redis) => redis.ask("CONFIG", "SET", "maxmemory", bytes);
    return checkOutage(t, limit(1), limit(0));
  });

  test("in a Sentinel failover", async (t) => checkFailover(t, await sentinelsFor(t)));

  test("in a Cluster failover", async (t) => checkFailover(t, await clusterFor(t)));
});
