// The longest that a move takes when a room node is killed, and while every node is replaced.
// Usage: node benchmarks/failover.js [RUNS] [GAMES]

import { check } from "../tests/cluster/support/checker.js";
import { Deployment } from "../tests/cluster/support/deployment.js";
import { Redis } from "../tests/support/redis.js";

const [runs = 3, games = 50] = process.argv.slice(2).map(Number);

/** @param {Deployment} deployment */
async function killRoom(deployment) {
  await deployment.remove(await deployment.busiestRoom(), "SIGKILL");
}

/** @param {Deployment} deployment */
async function replaceAll(deployment) {
  for (const old of [...deployment.rooms, ...deployment.gateways]) {
    await (deployment.gateways.includes(old) ? deployment.addGateway() : deployment.addRoom());
    await deployment.remove(old, "SIGTERM");
  }
}

/**
 * From a command's first sending until it is acknowledged and its event has come back.
 * @param {(deployment: Deployment) => Promise<void>} fault
 * @returns {Promise<number>} milliseconds
 */
async function slowestCommand(fault) {
  const redis = await Redis.start();
  const deployment = await Deployment.start(redis.url);
  try {
    await deployment.play(games);
    await fault(deployment);
    await deployment.progress();
    await check(deployment);
    const commands = deployment.games.flatMap((game) => game.acknowledged);
    return Math.round(Math.max(...commands.map(({ tookMs }) => tookMs)));
  } finally {
    await deployment.stop();
    await redis.stop();
  }
}

for (const [name, fault, targetMs] of [
  ["a room node is killed", killRoom, 3_000],
  ["every node is replaced", replaceAll, 1_000],
]) {
  const slowest = [];
  while (slowest.length < runs) slowest.push(await slowestCommand(fault));
  console.log(`${name}: the slowest move of each run took ${slowest.join(", ")} ms (target ${targetMs})`);
  if (Math.max(...slowest) > targetMs) process.exitCode = 1;
}
