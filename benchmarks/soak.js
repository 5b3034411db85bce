// Real processes on Redis under the load harness, with a random one killed at a steady pace.
// Fails if a move is lost, a client is misled, or memory does not level. Linux only.
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";

import { chooser } from "../tests/support/games.js";
import { Redis } from "../tests/support/redis.js";
import { Server } from "../tests/support/server.js";
import { Load, median, read, show } from "./rig.js";

/** @typedef {{name: string, process: import("../tests/support/process.js").Process, start(): Promise<void>, stop(): Promise<unknown>}} Part */

const USAGE = "usage: node benchmarks/soak.js [--seconds 1200] [--kill-every 20] [--tables 100] [--seed 1]";
const PERIODS = 4;
/** From the second period to the last. The first is for caches and allocators to fill. */
const ALLOWED_GROWTH = 1.1;
const LONGEST_ABSENCE_MS = 3_000;

const DEFAULTS = { seconds: "1200", "kill-every": "20", tables: "100", seed: "1" };
const options = Object.fromEntries(Object.entries(DEFAULTS).map(([name, value]) => [name, { type: "string", default: value }]));
const numbers = Object.entries(parseArgs({ options }).values).map(([name, value]) => [name, Number(value)]);
if (!numbers.every(([, value]) => Number.isInteger(value) && value > 0)) {
  console.error(USAGE);
  process.exit(2);
}
const { seconds, "kill-every": killEvery, tables, seed } = Object.fromEntries(numbers);

const redis = Object.assign(await Redis.start(), { name: "Redis" });
// A leak shows only in a process that lives on, so one of each role is never killed.
const spared = await startNodes(["gateway", "room", "engine"]);
const victims = [redis, ...(await startNodes(["gateway", "room", "room", "engine"]))];
const gateways = [...spared, ...victims].filter(({ name }) => name === "gateway");

const load = new Load(gateways, "churn", {
  seconds,
  tables,
  spectators: 3 * tables,
  stay: 30,
  rate: 2,
  game: "morris,reversi,chess,impartial",
  clock: 120,
  "resign-after": 60,
  bots: Math.ceil(tables / 10),
});
await load.reaches(/^playing/m);
const end = performance.now() + 1000 * seconds;
const [kills, memory] = await Promise.all([keepKilling(), keepMeasuring()]);
// It throws if the harness found a lost move or any other fault.
const report = await load.report();

const { moves, rounds, frames, reconnects, resent, lost, errors, latency_ms } = report;
show([{ moves, rounds, frames, reconnects, resent, lost, errors }]);
console.log(`\nKilled: ${Object.entries(kills).map(([name, count]) => `${name} ${count}`).join(", ")}`);
console.log(`Moves took ${latency_ms.p50} ms at the median, and ${latency_ms.p99} ms at the 99th percentile\n`);
show(memory.map(({ name, periods }) => ({ "median MiB": name, ...Object.fromEntries(periods.map((mib, index) => [`quarter ${index + 1}`, mib])) })));

const faults = [
  ...memory.filter(({ periods }) => periods.at(-1) > ALLOWED_GROWTH * periods[1]).map(({ name }) => `the ${name} keeps growing`),
  ...[...spared, ...victims].filter(({ process }) => process.exit).map(({ name }) => `the ${name} ended by itself`),
];
await Promise.all([...spared, ...victims].map((part) => part.stop()));
console.log(`\n${faults.length > 0 ? `Failed: ${faults.join("; ")}` : "Passed"}`);
process.exitCode = faults.length > 0 ? 1 : 0;

/**
 * @param {string[]} roles
 * @returns {Promise<(Server & Part)[]>}
 */
function startNodes(roles) {
  const start = async (name) => Object.assign(await Server.start({ redis: redis.url, roles: name }), { name });
  return Promise.all(roles.map(start));
}

/** @returns {Promise<Record<string, number>>} how often each kind of process was killed */
async function keepKilling() {
  const [choose, kills] = [chooser(seed), {}];
  const absences = Array.from({ length: 7 }, (_, step) => (step * LONGEST_ABSENCE_MS) / 6);
  for (let due = performance.now() + 1000 * killEvery; due < end; due += 1000 * killEvery) {
    await pause(Math.max(0, due - performance.now()));
    const victim = choose(victims);
    if (victim.process.exit) throw new Error(`the ${victim.name} ended by itself:\n${victim.process.stderr}`);
    await victim.stop();
    kills[victim.name] = (kills[victim.name] ?? 0) + 1;
    await pause(choose(absences));
    await victim.start();
    console.error(`killed: ${victim.name}; ${load.process.stderr.trim().split("\n").at(-1).trim()}`);
  }
  return kills;
}

/** @returns {Promise<{name: string, periods: number[]}[]>} each spared node's median memory in each period, in MiB */
async function keepMeasuring() {
  const samples = spared.map(() => Array.from({ length: PERIODS }, () => []));
  for (let left = end - performance.now(); left > 0; left = end - performance.now()) {
    const period = PERIODS - 1 - Math.min(PERIODS - 1, Math.floor((PERIODS * left) / (1000 * seconds)));
    spared.forEach((node, index) => samples[index][period].push(read(node).rssKiB / 1024));
    await pause(250);
  }
  return spared.map(({ name }, index) => ({ name, periods: samples[index].map(median) }));
}
