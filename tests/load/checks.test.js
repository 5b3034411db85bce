import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { Server, serverFor } from "../support/server.js";
import { clean, finish, launch, load, onFirst, proxyFor } from "./harness.js";

const moveTo = (isPlayer) => (message, link) => message.kind === "moved" && link.isPlayer === isPlayer;
const isMove = ({ type }) => type === "move";

describe("each check can fail", { concurrency: 4 }, () => {
  let server;
  before(async () => (server = await Server.start()));
  after(() => server.stop());

  const FAULTS = [
    ["an event that a spectator misses", "gap", { fromServer: onFirst(moveTo(false)) }],
    ["an event that a player misses", "gap", { fromServer: onFirst(moveTo(true)) }],
    [
      "a repeated event",
      "order",
      { fromServer: onFirst(moveTo(false), (event, link) => [event, event].forEach(link.toClient)) },
    ],
    [
      "a spectator who is shown another move",
      "wrong_move",
      { fromServer: onFirst(moveTo(false), (event, link) => link.toClient({ ...event, move: "z9" })) },
    ],
    [
      "a frame that is no message",
      "malformed",
      { fromServer: onFirst(moveTo(true), (_, link) => link.toClient(7)) },
    ],
    ["a spectator who is sent no more", "behind", { fromServer: moveTo(false) }],
    [
      "a legal move that is refused",
      "refused",
      { fromClient: onFirst(isMove, (command, link) => link.toServer({ ...command, move: "z9" })) },
    ],
  ];
  for (const [what, fault, hooks] of FAULTS) {
    test(`${what} is an error`, async (t) => {
      const proxy = await proxyFor(t, server, hooks);
      const { code, report } = await load("crowd", proxy.url, "--tables 1 --spectators 1 --patience 2");
      assert.deepEqual([code, report.errors, report.lost], [1, 1, 0]);
      assert.deepEqual(Object.keys(report.faults), [fault]);
    });
  }

  test("--max-errors lets errors pass", async (t) => {
    const proxy = await proxyFor(t, server, { fromServer: onFirst(moveTo(false)) });
    const { code, report } = await load("crowd", proxy.url, "--spectators 1 --max-errors 1");
    assert.deepEqual([code, report.errors], [0, 1]);
  });

  test("a move that is acknowledged but never stored is lost", async (t) => {
    const forge = ({ id, after }, link) => link.toClient({ type: "ok", id, seq: after + 1 });
    const proxy = await proxyFor(t, server, { fromClient: onFirst(isMove, forge) });
    const { code, report } = await load("tables", proxy.url, "--tables 1 --seconds 7 --max-errors 9");
    assert.deepEqual([code, report.errors, report.lost], [1, 0, 1]);
    assert.ok(report.moves > 1, "the table plays on");
  });

  test("a move that is stored as another is lost", async (t) => {
    const swap = (command, link) => link.toServer({ ...command, move: command.move === "a1" ? "d1" : "a1" });
    const proxy = await proxyFor(t, server, { fromClient: onFirst(isMove, swap) });
    const { code, report } = await load("tables", proxy.url, "--tables 1");
    assert.deepEqual([code, report.lost], [1, 1]);
  });

  test("one stall is charged to every move that it held up", async (t) => {
    const hold = (command, link) => setTimeout(link.toServer, 1_500, command);
    const proxy = await proxyFor(t, server, { fromClient: onFirst(isMove, hold) });
    const { code, report } = await load(
      "tables",
      proxy.url,
      "--tables 1 --seconds 2 --max-p50 400 --max-p99 1000",
    );
    assert.deepEqual([code, report.errors, report.latency_ms.count], [1, 0, 20]);
    assert.match(report.failures.join(), /over --max-p50 400.*over --max-p99 1000/);
  });

  test("a server that hangs ends the run all the same", async (t) => {
    const hung = await serverFor(t);
    const harness = launch("tables", hung.url, "--json --seconds 2 --patience 1.5");
    await harness.printed(/^playing/m);
    hung.process.signal("SIGSTOP");
    const { code, report } = await finish(harness);
    assert.deepEqual([code, report.faults.stalled.count, report.faults.not_erased.count], [1, 2, 2]);
    assert.ok(report.missed > 0 && report.latency_ms.p99 > 2_000);

    const again = await load("tables", hung.url, "--patience 0.2");
    assert.equal(again.code, 2);
    assert.match(again.stderr, /cannot reach .*no answer/);
  });

  test("the generator owns up to its own pause", async () => {
    const harness = launch("tables", server.url, "--json --seconds 3");
    await harness.printed(/1 s +\d+ moves/);
    harness.signal("SIGSTOP");
    setTimeout(() => harness.signal("SIGCONT"), 1_000);
    const outcome = await finish(harness);
    assert.equal(clean(outcome).generator_bottleneck, true);
    assert.match(outcome.stderr, /generator was itself a bottleneck/);
  });
});
