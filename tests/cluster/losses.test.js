import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { assertRefused } from "../support/api.js";
import { redisFor } from "../support/redis.js";
import { fold, historyOf } from "./support/client.js";
import { deploymentFor } from "./support/deployment.js";
import { lossyProxyFor } from "./support/proxy.js";

const HEARTBEAT_MS = 15_000;

const stateOf = (socket) => historyOf(socket).reduce(fold, null);
const shows = (socket, moves) => socket.until(moves, () => stateOf(socket).moves.join(" ") === moves);

describe("a spectator gets a game's lost last event within a heartbeat", { concurrency: true }, () => {
  const losses = { close: "its connection drops", silence: "its connection goes silent", skip: "nothing else shows it" };
  for (const [how, description] of Object.entries(losses)) {
    test(`when ${description}`, async (t) => {
      const redis = await redisFor(t);
      const proxy = await lossyProxyFor(t, redis);
      const { gateways } = await deploymentFor(t, redis.url, { secondGatewayUrl: proxy.url });
      const table = await gateways[0].api.playing();
      const spectator = await table.via(gateways[1].api).connect();
      await table.play("d2 d6");
      await shows(spectator, "d2 d6");

      proxy.loseNextEvent(how);
      await table.do(0, { type: "resign" });
      await spectator.until("the end", () => stateOf(spectator).status === "finished", HEARTBEAT_MS);
      assert.equal(proxy.swallowed, 1);
    });
  }
});

/** A table at "d2 d6 a1 g7" with a spectator on each gateway, in a Redis that has saved only "d2 d6". */
async function beforeLoss(t) {
  const redis = await redisFor(t, ["appendonly no"]);
  const { gateways } = await deploymentFor(t, redis.url);
  const table = await gateways[0].api.playing();
  const spectators = await Promise.all(gateways.map(({ api }) => table.via(api).connect()));
  await table.play("d2 d6");
  await redis.ask("SAVE");
  await table.play("a1 g7");
  await Promise.all(spectators.map((spectator) => shows(spectator, "d2 d6 a1 g7")));
  return { redis, gateways, table, spectators };
}

/** Every board that the spectator has had lies on one of the lines. */
function assertNeverSpliced(spectator, lines) {
  let state = null;
  for (const message of historyOf(spectator)) {
    state = fold(state, message);
    assert.ok(lines.some((line) => line.startsWith(state.moves.join(" "))), state.moves.join(" "));
  }
}

describe("when Redis comes back", { concurrency: true }, () => {
  test("with a shorter log, clients get a new snapshot", async (t) => {
    const { redis, table, spectators } = await beforeLoss(t);
    await redis.stop();
    await redis.start();
    await Promise.all(spectators.map((spectator) => shows(spectator, "d2 d6")));
    await table.play("g1 a1");
    for (const spectator of spectators) {
      await shows(spectator, "d2 d6 g1 a1");
      assertNeverSpliced(spectator, ["d2 d6 a1 g7", "d2 d6 g1 a1"]);
    }
  });

  test("and gets another tail of the same length, clients get a new snapshot", async (t) => {
    const { redis, gateways, table, spectators } = await beforeLoss(t);
    gateways[1].process.signal("SIGSTOP");
    await redis.stop();
    await redis.start();
    await table.do(0, { type: "move", move: "g1" });
    const { seq } = await table.do(1, { type: "move", move: "a7" });
    assert.equal(seq, spectators[1].seq);
    gateways[1].process.signal("SIGCONT");
    await shows(spectators[1], "d2 d6 g1 a7");

    await table.play("a1");
    for (const spectator of spectators) {
      await shows(spectator, "d2 d6 g1 a7 a1");
      assertNeverSpliced(spectator, ["d2 d6 a1 g7", "d2 d6 g1 a7 a1"]);
    }
  });

  test("empty, clients get `not_found`, and new tables open", async (t) => {
    const { redis, gateways, table, spectators } = await beforeLoss(t);
    await redis.stop();
    rmSync(join(redis.folder, "dump.rdb"));
    await redis.start();
    assertRefused(await table.send(0, { type: "move", move: "g1" }), 404, "not_found");
    await Promise.all(spectators.map((spectator) => spectator.message({ type: "error", code: "not_found" })));
    for (const { api } of gateways) {
      assertRefused(await api.request("GET", table.path), 404, "not_found");
      await (await api.playing()).play("d2");
    }
  });
});
