// The peak resident memory of each role and of Redis, from which the manifests' figures come.
// Linux only; needs release builds of the server and the load harness.
import { readFileSync } from "node:fs";

import { siteFor } from "../tests/operate/support/site.js";
import { run } from "../tests/support/process.js";
import { BOARDROOM } from "../tests/support/server.js";

const LOADS = {
  "Idle": "",
  "2,000 tables, 500 moves a second": "tables --tables 2000 --rate 0.25 --seconds 8",
  "10,000 spectators": "crowd --spectators 10000 --rate 1 --seconds 3",
  "Bots, hints and reviews":
    "tables --tables 6 --game morris,reversi,chess --bots 3 --bot-level 6 --hints 4 --reviews --resign-after 12 --seconds 8",
};

/** @param {number} pid */
function peakMiB(pid) {
  return Math.ceil(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024);
}

console.log("| Peak, in MiB | Gateway | Room | Worker | Redis |\n|---|---|---|---|---|");
for (const [name, load] of Object.entries(LOADS)) {
  /** @type {(() => Promise<unknown>)[]} */
  const stops = [];
  const { redis, gateway, nodes } = await siteFor({ after: stops.push.bind(stops) }, { args: ["--engine-threads", "2"] });
  if (load) {
    const args = [...load.split(" "), "--url", gateway.url];
    const { code, stdout, stderr } = await run(`${BOARDROOM}-loadtest`, args, { patienceMs: 120_000 });
    console.error(stdout, stderr);
    if (code !== 0) process.exitCode = 1;
  }
  console.log(`| ${name} | ${[...nodes, redis].map((node) => peakMiB(node.process.child.pid)).join(" | ")} |`);
  await Promise.all(stops.map((stop) => stop()));
}
