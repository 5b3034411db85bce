// Growth with a table's age, and with the number of stored tables.
import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";

import { Game } from "./game.js";
import { change, figure, inParallel, median, read, show, timed, withServer } from "../rig.js";

/** @typedef {import("../rig.js").Size} Size */
/** @typedef {import("../../tests/support/server.js").Server} Server */

const GAMES_PER_IMPORT = 200;

/**
 * Times plies 1 to 20, in turn at a new table and at one that has had a hundred whole rounds.
 * @param {Size} size
 */
export function age({ of }) {
  return withServer(async (server) => {
    const [table, other] = [await server.api.playing(), await server.api.playing()];
    let old = await Game.at(table);
    for (let round = 0; round < of(100); round++) {
      await old.play();
      await old.nextRound();
    }
    const loads = [];
    for (let restart = 0; restart < 3; restart++) {
      await server.restart("SIGTERM");
      // The first request after a start pays for more than its table.
      await other.view();
      loads.push(await timed(() => table.view()));
    }
    const { seq } = await table.view();

    const costPerMove = async (game) => {
      const before = read(server).cpuUs;
      const plies = await game.play(20);
      return (read(server).cpuUs - before) / plies;
    };
    const [atNew, atOld] = [[], []];
    old = await Game.at(table);
    for (let sample = 0; sample < of(50); sample++) {
      const fresh = await Game.at(await server.api.playing());
      atNew.push(await costPerMove(fresh));
      atOld.push(await costPerMove(old));
      fresh.leave();
      await old.nextRound();
    }
    old.leave();
    show([
      { table: "new", "µs a move": median(atNew) },
      { table: `after ${of(100)} rounds, ${figure(seq)} events`, "µs a move": median(atOld) },
    ]);
    console.log(`Change: ${change(median(atNew), median(atOld))}. Each move has a commit to itself here.`);
    console.log(`After a restart the old table loads in ${figure(median(loads))} ms; the target is 50 ms.`);
  });
}

/**
 * The finished tables are imported games, made public so that the lobby has to index them.
 * @param {Size} size
 */
export function stored({ of }) {
  return withServer(async (server) => {
    for (let listed = 0; listed < 20; listed++) await server.api.open({ audience: "public" });
    const game = await Game.at(await server.api.playing());
    await game.play();
    game.leave();
    const record = await server.api.ok("GET", `${game.table.path}/rounds/1/record`);

    const rows = [{ "finished tables": 1, ...(await vitals(server)) }];
    const agent = new Agent({ keepAlive: true });
    for (let left = of(100_000); left > 0; left -= GAMES_PER_IMPORT) {
      const body = `${record}\n\n`.repeat(Math.min(left, GAMES_PER_IMPORT));
      const { tables } = await server.api.ok("POST", "/imports?game=morris", { body });
      await inParallel(tables.length, (index) => publish(server, agent, tables[index]));
    }
    agent.destroy();
    show([...rows, { "finished tables": 1 + of(100_000), ...(await vitals(server)) }]);
  });
}

/**
 * @param {Server} server
 * @param {Agent} agent that keeps connections, since one for each table would use up the ports
 * @param {{code: string, token: string}} table
 */
async function publish(server, agent, { code, token }) {
  const options = { method: "POST", agent, headers: { authorization: `Bearer ${token}` } };
  const response = await new Promise((resolve, reject) => {
    request(`${server.url}/api/v1/tables/${code}/commands`, options, resolve)
      .on("error", reject)
      .end(JSON.stringify({ type: "configure", id: "publish", audience: "public" }));
  });
  const reply = await json(response);
  if (reply.type !== "ok") throw new Error(reply.message);
}

/**
 * Medians over five restarts, so that no cache answers for the lobby.
 * @param {Server} server
 */
async function vitals(server) {
  const samples = [];
  for (let restart = 0; restart < 5; restart++) {
    await server.stop("SIGTERM");
    const startUp = await timed(() => server.start());
    const lobby = await timed(() => server.api.ok("GET", "/tables"));
    const waiting = await timed(() => server.api.ok("GET", "/tables?status=waiting"));
    samples.push([startUp, lobby, waiting, read(server).rssKiB / 1024]);
  }
  const names = ["start-up, ms", "lobby, ms", "lobby of waiting tables, ms", "MiB"];
  return Object.fromEntries(
    names.map((name, index) => [name, median(samples.map((sample) => sample[index]))]),
  );
}
