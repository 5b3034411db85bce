// What each role costs on Redis, what a stored game takes, and what follows for a large site.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

import { Redis } from "../../tests/support/redis.js";
import { Server } from "../../tests/support/server.js";
import { Game } from "./game.js";
import { Load, figure, inParallel, pace, show, withServer } from "../rig.js";

/** @typedef {import("../rig.js").Size} Size */

const SITE = { tables: 100_000, spectators: 1_000_000, secondsPerMove: 5 };
const ROLES = ["gateway", "room", "engine"];

/**
 * Whole random games of morris, each at a table of its own.
 * @param {Size} size
 */
export async function storage({ of }) {
  const games = of(500);
  const fill = async (store, server, bytesUsed) => {
    const before = await bytesUsed();
    let plies = 0;
    await inParallel(games, async () => {
      const game = await Game.at(await server.api.playing());
      const played = await game.play();
      plies += played;
      game.leave();
    });
    const bytes = (await bytesUsed()) - before;
    return {
      store,
      games,
      "plies a game": plies / games,
      "bytes a game": bytes / games,
      "bytes a ply": bytes / plies,
    };
  };

  const embedded = await withServer((server) =>
    fill("embedded, on disk", server, async () => {
      await server.stop("SIGTERM");
      const files = readdirSync(server.data, { recursive: true }).map((name) =>
        statSync(join(server.data, name)),
      );
      await server.start();
      return files.reduce((bytes, file) => bytes + (file.isFile() ? file.size : 0), 0);
    }),
  );
  const redis = await Redis.start();
  const server = await Server.start({ redis: redis.url });
  // A game first, so that scripts and other things that are stored once are not counted.
  await (await server.api.playing()).play("a1");
  const onRedis = await fill("Redis, in memory", server, async () => {
    const info = await redis.ask("INFO", "memory");
    const bytes = (name) => Number(new RegExp(`^${name}:(\\d+)`, "m").exec(info)[1]);
    return bytes("used_memory") - bytes("mem_clients_normal") - bytes("mem_aof_buffer");
  });
  await server.stop();
  await redis.stop();
  show([embedded, onRedis]);
}

/**
 * One process for each role, and a Redis that syncs every write.
 * @param {Size} size
 */
export async function capacity({ of, seconds }) {
  const [tables, spectators] = [of(1_000), of(5_000)];
  const play = await onRoles("tables", { tables, seconds });
  const crowd = await onRoles("crowd", { spectators, slow: 0, seconds });
  const costs = [...ROLES, "Redis"].map((part, index) => {
    // What the other parts use beside a crowd is the cost of its one table, and does not grow with it.
    const { cpuUs, rssKiB } = part === "gateway" ? crowd.used[index] : { cpuUs: 0, rssKiB: 0 };
    return {
      part,
      "µs a move": play.used[index].cpuUs / play.report.moves,
      "KiB a table": play.used[index].rssKiB / tables,
      "µs a spectator's frame": cpuUs / (crowd.report.moves * spectators),
      "KiB a spectator": rssKiB / spectators,
      "% of a core beside the crowd": crowd.used[index].cpuUs / seconds / 1e4,
    };
  });
  show(costs);
  console.log();
  show([
    { run: `${tables} tables`, ...pace(play.report) },
    { run: `${spectators} spectators`, ...pace(crowd.report) },
  ]);

  const [moves, frames] = [SITE.tables / SITE.secondsPerMove, SITE.spectators / SITE.secondsPerMove];
  console.log(
    `\nA calculation, not a measurement: ${figure(SITE.tables)} tables with a move every ${SITE.secondsPerMove} s,` +
      ` and ${figure(SITE.spectators)} spectators. It leaves out bots, hints, reviews, TLS and kernel memory,` +
      " and that each further gateway with a table's spectators gets its own copy of a move from Redis.",
  );
  show(
    costs.map((cost) => ({
      part: cost.part,
      cores: (moves * cost["µs a move"] + frames * cost["µs a spectator's frame"]) / 1e6,
      GiB: (SITE.tables * cost["KiB a table"] + SITE.spectators * cost["KiB a spectator"]) / 2 ** 20,
    })),
  );
  const redisLimit = 1e6 / costs.at(-1)["µs a move"];
  console.log(
    `The roles scale by adding processes. One Redis fills a core at ${figure(redisLimit)} moves a second.`,
  );
}

/**
 * @param {string} scenario
 * @param {Record<string, number>} flags
 */
async function onRoles(scenario, flags) {
  const redis = await Redis.start();
  const nodes = await Promise.all(ROLES.map((roles) => Server.start({ redis: redis.url, roles })));
  const parts = [...nodes, redis];
  const measured = await new Load(nodes[0], scenario, flags).measure(parts);
  await Promise.all(parts.map((part) => part.stop()));
  return measured;
}
