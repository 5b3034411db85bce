// The CPU and the peak memory of each role and of Redis, from which the manifests' figures come.
// Linux only; needs release builds of the server and the load harness.
import { setTimeout as pause } from "node:timers/promises";

import { siteFor } from "../tests/operate/support/site.js";
import { Load, read, show } from "./rig.js";

const SECONDS = 20;
const PARTS = ["Gateway", "Room", "Worker", "Redis"];
/** @type {Record<string, [scenario: string, flags: Record<string, string | number | true>] | null>} */
const LOADS = {
  "Idle": null,
  "2,000 tables, 500 moves a second": ["tables", { tables: 2_000, rate: 0.25 }],
  "10,000 spectators, a move a second": ["crowd", { spectators: 10_000, rate: 1 }],
  "24 tables with bots, hints and reviews, a move every 5 s": [
    "tables",
    { tables: 24, game: "morris,reversi,chess", rate: 0.2, bots: 12, "bot-level": 6, hints: 4, reviews: true, "resign-after": 4 },
  ],
};

const rows = [];
for (const [name, load] of Object.entries(LOADS)) {
  /** @type {(() => Promise<unknown>)[]} */
  const stops = [];
  const { redis, gateway, nodes } = await siteFor({ after: stops.push.bind(stops) }, { args: ["--engine-threads", "2"] });
  const parts = [...nodes, redis];
  const used = load ? (await new Load(gateway, load[0], { ...load[1], seconds: SECONDS }).measure(parts)).used : await idle(parts);
  const cell = (part, index) => `${Math.ceil(used[index].cpuUs / SECONDS / 1000)}m, ${Math.ceil(read(part).peakKiB / 1024)} MiB`;
  rows.push({ Load: name, ...Object.fromEntries(parts.map((part, index) => [PARTS[index], cell(part, index)])) });
  await Promise.all(stops.map((stop) => stop()));
}
show(rows);

/**
 * @param {import("./rig.js").Running[]} parts
 * @returns {Promise<{cpuUs: number}[]>}
 */
async function idle(parts) {
  const before = parts.map(read);
  await pause(1000 * SECONDS);
  return parts.map((part, index) => ({ cpuUs: read(part).cpuUs - before[index].cpuUs }));
}
