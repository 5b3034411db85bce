import assert from "node:assert/strict";
import { test } from "node:test";

import { redisFor } from "../support/redis.js";
import { until } from "../support/wait.js";
import { deploymentFor } from "./support/deployment.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** `make(0)` to `make(count - 1)`, `width` at a time. */
async function inWaves(count, width, make) {
  const made = [];
  while (made.length < count) {
    made.push(...(await Promise.all(Array.from({ length: width }, (_, place) => make(made.length + place)))));
  }
  return made;
}

test("1,000 tables spread evenly, and a fourth room node takes about a quarter", async (t) => {
  const deployment = await deploymentFor(t, (await redisFor(t)).url);
  const tables = await inWaves(1_000, 50, (number) => deployment.gateways[number % 2].api.open());
  const before = await deployment.loads();
  assert.equal(sum(before), 1_000);
  for (const load of before) assert.ok(Math.abs(load / (1_000 / 3) - 1) <= 0.2, `${before}`);

  await deployment.addRoom();
  const handedOver = async () => (await deployment.loads()).slice(0, 3).every((load, room) => load < before[room]);
  await until("the old nodes to let go", handedOver);
  await inWaves(1_000, 50, (number) => tables[number].sit());
  await until("each table to be on one node", async () => sum(await deployment.loads()) === 1_000);
  const after = await deployment.loads();
  assert.ok(after[3] >= 190 && after[3] <= 310, `${after}`);
});

test("2,000 spectators who join at once cost a handful of reads, and are all counted", async (t) => {
  const redis = await redisFor(t);
  const { gateways } = await deploymentFor(t, redis.url);
  const table = await gateways[0].api.playing();
  await redis.ask("CONFIG", "RESETSTAT");
  const crowd = await inWaves(2_000, 500, (number) => table.via(gateways[number % 2].api).connect());
  t.after(() => crowd.forEach((spectator) => spectator.close()));

  const { lindex = 0, lrange = 0, ssubscribe = 0, ...others } = await redis.commandCounts();
  assert.ok(lindex + lrange <= 20, `${lindex + lrange} reads of the log`);
  assert.ok(ssubscribe >= 1 && ssubscribe <= 2, `${ssubscribe} subscriptions`);
  // Heartbeats and scans go on whoever watches, so these have only to stay below one a spectator.
  const { hgetall, hset, spublish } = others;
  assert.ok(hgetall + hset + spublish < 1_000, JSON.stringify(others));

  const { seq } = await table.do(0, { type: "move", move: "d2" });
  await Promise.all(crowd.map((spectator) => spectator.reach(seq)));
  await Promise.all(crowd.slice(0, 2).map((spectator) => spectator.message({ type: "presence", spectators: 2_000 })));
});
