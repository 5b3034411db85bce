// usage: node compare.mjs [embedded] [redis] [crowd] [--runs N] [--log FILE] [options of drive.mjs]
// Runs Boardroom and its peers in turn, and prints the ratios of their medians beside the targets.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

/** @typedef {Record<string, any>} Result One line from drive.mjs. */
/** @typedef {[factor: number, peer: string]} Target */
/** @typedef {{name: string, of: (result: Result) => number, must: Target, aim: Target}} Measure */

/** @param {string} peer */
const memoryPerTable = (peer) => ({
  name: "memory per table, KiB",
  of: (result) => result.rssKiBPerTable.played,
  must: [0.25, peer],
  aim: [0.15, peer],
});

/** @type {Record<string, {workload: string, ours: string, measures: Measure[]}>} */
const WORK = {
  embedded: {
    workload: "tables",
    ours: "boardroom",
    measures: [
      {
        name: "CPU per move, µs",
        of: (result) => result.cpuUsPerMove,
        must: [0.8, "colyseus"],
        aim: [0.5, "colyseus"],
      },
      memoryPerTable("colyseus"),
    ],
  },
  redis: {
    workload: "tables",
    ours: "boardroom-redis",
    measures: [
      {
        name: "server + Redis CPU per move, µs",
        of: (result) => result.cpuUsPerMove + result.redisCpuUsPerMove,
        must: [1, "colyseus-redis"],
        aim: [0.5, "colyseus-redis"],
      },
      memoryPerTable("colyseus-redis"),
    ],
  },
  crowd: {
    workload: "crowd",
    ours: "boardroom",
    measures: [
      {
        name: "CPU per frame, µs",
        of: (result) => result.cpuUsPerFrame,
        must: [1.1, "bun"],
        aim: [0.9, "bun"],
      },
      {
        name: "memory per spectator, KiB",
        of: (result) => result.rssKiBPerSpectator.played,
        must: [2, "bun"],
        aim: [1, "bun"],
      },
      {
        name: "CPU per join, µs",
        of: (result) => result.cpuUsPerJoin,
        must: [0.15, "colyseus"],
        aim: [2, "bun"],
      },
    ],
  },
};

const DRIVER = fileURLToPath(new URL("drive.mjs", import.meta.url));
const FLAGS = ["runs", "log", "tables", "spectators", "seconds", "interval", "warmup", "port", "fsync"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(FLAGS.map((name) => [name, { type: "string" }])),
});
const { runs = "3", log, ...passedOn } = values;
if (!/^\d+$/.test(runs) || !positionals.every((name) => Object.hasOwn(WORK, name))) {
  console.error(`usage: node compare.mjs [${Object.keys(WORK).join("] [")}] [--${FLAGS.join("] [--")}]`);
  process.exit(2);
}
const chosen = positionals.length ? positionals : Object.keys(WORK);
const flags = Object.entries(passedOn).map(([name, value]) => `--${name}=${value}`);

/** @type {Result[]} Earlier slices of this comparison count, if they had the same options. */
const results = (log && existsSync(log) ? readFileSync(log, "utf8").split("\n") : [])
  .filter((line) => line.trim())
  .map((line) => JSON.parse(line))
  .filter((result) => result.flags === flags.toSorted().join(" "));

for (const work of chosen) {
  const { workload, ours, measures } = WORK[work];
  const peers = new Set([ours, ...measures.flatMap(({ must, aim }) => [must[1], aim[1]])]);
  // In turn, so that a slow spell of the machine does not fall on one of them alone.
  for (let run = 0; run < Number(runs); run++) {
    for (const peer of peers) results.push(drive(peer, workload));
  }
}

console.log("| Work | Measure | Runs | Boardroom | Must reach | Measured | Aim | Measured |");
console.log("|---|---|---|---|---|---|---|---|");
for (const work of chosen) {
  const { workload, ours, measures } = WORK[work];
  const runsOf = (peer) => results.filter((result) => result.peer === peer && result.workload === workload);
  for (const { name, of, must, aim } of measures) {
    const figure = (peer) => median(runsOf(peer).map(of));
    const verdict = ([factor, peer]) => {
      const ratio = figure(ours) / figure(peer);
      if (!(figure(ours) > 0 && figure(peer) > 0)) return `${factor} × ${peer} | too small to measure`;
      const met = ratio <= factor;
      return `${factor} × ${peer} | ${ratio.toFixed(2)} × ${figure(peer).toFixed(1)}, ${met ? "met" : "missed"}`;
    };
    const count = Math.min(...[ours, must[1], aim[1]].map((peer) => runsOf(peer).length));
    if (count)
      console.log(
        `| ${work} | ${name} | ${count} | ${figure(ours).toFixed(1)} | ${verdict(must)} | ${verdict(aim)} |`,
      );
  }
}

/**
 * @param {string} peer
 * @param {string} workload
 * @returns {Result}
 */
function drive(peer, workload) {
  const stdio = ["ignore", "pipe", "inherit"];
  const output = execFileSync(process.execPath, [DRIVER, peer, workload, ...flags], {
    encoding: "utf8",
    stdio,
  });
  const result = { ...JSON.parse(output.trim().split("\n").at(-1)), flags: flags.toSorted().join(" ") };
  console.error(JSON.stringify(result));
  if (log) appendFileSync(log, `${JSON.stringify(result)}\n`);
  return result;
}

/** @param {number[]} list */
function median(list) {
  const sorted = list.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
