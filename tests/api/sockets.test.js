import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

import { Table, assertRefused } from "../support/api.js";
import { chooser, playOut } from "../support/games.js";
import { Server, serverFor } from "../support/server.js";
import { until } from "../support/wait.js";

const server = await Server.start();
const { api } = server;
after(() => server.stop());

describe("sockets", { concurrency: true }, () => {
  test("two tabs on one seat and a spectator all stay current, in either format", async () => {
    const table = await api.playing();
    const tabs = [await table.connect(0), await table.connect(0, { msgpack: true })];
    const [guest, watcher] = [await table.connect(1, { msgpack: true }), await table.connect()];
    assert.deepEqual(
      [...tabs, guest, watcher].map(({ messages: [{ type, seat, host }] }) => [type, seat, host]),
      [["snapshot", 0, true], ["snapshot", 0, true], ["snapshot", 1, false], ["snapshot", null, false]],
    );
    await tabs[1].command({ type: "move", move: "d2" });
    await tabs[0].reach(4);
    const [{ seq }] = await Promise.all([playOut(tabs[0], chooser(1)), playOut(guest, chooser(2))]);

    const stored = (await table.events()).slice(3);
    for (const socket of [...tabs, guest, watcher]) {
      await socket.reach(seq);
      assert.deepEqual(socket.all("event"), stored);
    }
    assert.deepEqual([tabs[1].all("ok").length, watcher.all("ok").length], [1, 0]);
  });

  test("spectators who join in mid-play miss nothing and see nothing twice", async () => {
    const table = await api.playing({ game: "chess" });
    const players = [await table.connect(0), await table.connect(1)];
    const game = Promise.all(players.map((socket, seat) => playOut(socket, chooser(seat))));
    const crowd = await Promise.all(Array.from({ length: 200 }, (_, index) => table.connect(undefined, { msgpack: index % 2 === 0 })));
    const [{ seq }] = await game;
    await Promise.all(crowd.map((socket) => socket.reach(seq)));
    assert.ok(crowd.every((socket) => socket.seq === seq));
  });

  test("presence counts spectators and shows who is connected", async () => {
    const table = await api.playing();
    const host = await table.connect(0);
    const [guest, watcher] = [await table.connect(1), await table.connect()];
    const sees = (expected) => {
      const { spectators, seats } = host.all("presence").at(-1);
      return JSON.stringify([spectators, seats]) === JSON.stringify(expected);
    };
    await host.until("everyone to be there", () => sees([1, [true, true]]));
    guest.close();
    watcher.close();
    await host.until("them to be gone", () => sees([0, [true, false]]));
    assert.equal((await table.view()).seq, 3);
  });

  test("a large crowd hears its size along with the moves", async () => {
    const table = await api.playing();
    const host = await table.connect(0);
    const first = await table.connect();
    await Promise.all(Array.from({ length: 299 }, () => table.connect()));
    await host.message({ type: "presence", spectators: 300 });
    await table.play("a1");
    await Promise.all([first.reach(4), first.message({ type: "presence", spectators: 300 })]);
  });

  test("a silent table sends heartbeats", async () => {
    const table = await api.playing();
    for (const socket of [await table.connect(0), await table.connect()]) {
      const heartbeat = await socket.message({ type: "heartbeat" });
      assert.equal(heartbeat.seq, 3);
      assert.ok(heartbeat.now_ms > socket.messages[0].now_ms);
    }
  });

  test("a hello that fails gets its reason, and the socket closes", async () => {
    const table = await api.playing({ audience: "none" });
    const cases = [
      [table, { type: "hello", token: "no such token at this table" }, "bad_token"],
      [table, { type: "hello" }, "not_allowed_to_watch"],
      [table, { type: "hello", token: 7 }, "bad_request"],
      [table, { type: "resign", id: "1" }, "bad_request"],
      [table, undefined, "bad_request"],
      [new Table(api, "22222222", []), { type: "hello" }, "not_found"],
    ];
    for (const [target, hello, code] of cases) {
      const socket = await target.socket();
      if (hello) socket.send(hello);
      assert.equal((await socket.ended()).code, 1008);
      assert.deepEqual(socket.messages.map((message) => message.code), [code]);
    }
  });

  test("a narrower audience sends away those already watching, before they see more", async () => {
    const table = await api.playing();
    const [anonymous, named, guest] = [await table.connect(), await table.connect(undefined, { name: " cy  young" }), await table.connect(1)];
    await table.do(0, { type: "configure", audience: "named", watchers: ["Cy Young"] });
    await table.play("a1");
    await anonymous.ended();
    await named.reach(5);
    await table.do(0, { type: "configure", audience: "none" });
    await table.play("b2");
    await Promise.all([named.ended(), guest.reach(7)]);
    assert.deepEqual([anonymous.seq, named.seq], [3, 5]);
    for (const socket of [anonymous, named]) assert.equal(socket.messages.at(-1).code, "not_allowed_to_watch");
    assert.doesNotMatch(JSON.stringify(guest.messages), /young/i);
  });

  test("a player who leaves the seat gets the reply, and stays as a spectator if anyone may", async () => {
    for (const audience of ["link", "none"]) {
      const table = await api.seated({ audience });
      const guest = await table.connect(1);
      assert.equal((await guest.command({ type: "free_seat", seat: 1 })).type, "ok");
      if (audience === "link") await guest.message({ type: "snapshot", seat: null });
      else assert.equal((await guest.ended()).code, 1008);
    }
  });

  test("a flag falls by itself, and a late move is refused", async () => {
    const table = await api.playing({ clock: { initial_ms: 300, increment_ms: 0 } });
    const watcher = await table.connect();
    await table.play("a1 b2");
    const { outcome, clock } = await watcher.message({ kind: "finished" });
    assert.deepEqual([outcome, clock.remaining_ms, clock.running], [{ winner: 1, reason: "timeout" }, [0, 300], null]);
    assertRefused(await table.send(0, { type: "move", move: "d1" }), 409, "not_playing");
  });

  test("a spectator who stops reading is dropped, and the others go on", async (t) => {
    const { api } = await serverFor(t);
    const parts = Array(8).fill({ kind: "nim", size: 1000 });
    const table = await api.playing({ game: "impartial", rules: { parts } });
    const [stalled, host] = [await table.connect(), await table.connect(0)];
    await host.message({ type: "presence", spectators: 1 });
    stalled.ws.pause();
    let level = 0;
    await until("the spectator to be dropped", async () => {
      await host.command({ type: "set_help", seat: 1, level: (level ^= 1) });
      return host.all("presence").at(-1).spectators === 0;
    });
    await table.play("1:1000-0");
    await host.message({ kind: "moved" });
  });

  test("SIGTERM closes sockets with the code for coming back, and exits cleanly", async (t) => {
    const leaving = await serverFor(t);
    const table = await leaving.api.playing();
    const sockets = [await table.connect(0), await table.connect(), await table.socket()];
    assert.deepEqual(await leaving.stop("SIGTERM"), { code: 0, signal: null });
    for (const socket of sockets) assert.equal((await socket.ended()).code, 1012);
  });
});
