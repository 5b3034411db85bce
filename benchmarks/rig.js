// What the benchmarks share: readings of processes, the harness, and tables of figures.
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

import { Process } from "../tests/support/process.js";
import { BOARDROOM, Server } from "../tests/support/server.js";

/** @typedef {{seconds: number, of: (full: number) => number}} Size `of` scales a full-size count. */
/** @typedef {{process: Process}} Running A server or a Redis. */
/** @typedef {{cpuUs: number, rssKiB: number, peakKiB: number, files: number}} Reading */

const PATIENCE_MS = 600_000;

/**
 * CPU time is summed over the live threads, whose counters are finer than the process's 10 ms.
 * @param {Running} running
 * @returns {Reading}
 */
export function read({ process: { child } }) {
  const proc = `/proc/${child.pid}`;
  const threadNs = (id) => Number.parseInt(readFileSync(`${proc}/task/${id}/schedstat`, "utf8"));
  const status = readFileSync(`${proc}/status`, "utf8");
  const kiB = (field) => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)[1]);
  return {
    cpuUs: sum(readdirSync(`${proc}/task`).map(threadNs)) / 1000,
    rssKiB: kiB("VmRSS"),
    peakKiB: kiB("VmHWM"),
    files: readdirSync(`${proc}/fd`).length,
  };
}

/**
 * Runs `work` on a fresh server.
 * @template T
 * @param {(server: Server) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withServer(work) {
  const server = await Server.start();
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

/** One run of `boardroom-loadtest`, which lies beside the server's binary. */
export class Load {
  /**
   * @param {Server | Server[]} gateways
   * @param {string} scenario
   * @param {Record<string, string | number | true>} flags
   */
  constructor(gateways, scenario, flags) {
    const urls = [gateways].flat().map(({ url }) => ["url", url]);
    const args = [...urls, ...Object.entries({ patience: 60, ...flags })].map(([name, value]) =>
      value === true ? `--${name}` : `--${name}=${value}`,
    );
    this.process = new Process(join(dirname(BOARDROOM), "boardroom-loadtest"), [scenario, "--json", ...args]);
  }

  /** @param {RegExp} line of its progress */
  reaches(line) {
    return this.process.printed(line, PATIENCE_MS);
  }

  /** Its results. Figures from a run with errors would mean nothing. */
  async report() {
    await this.process.ended(PATIENCE_MS);
    const { stdout, stderr } = this.process;
    const report = stdout && JSON.parse(stdout);
    if (!report?.passed) throw new Error(`the load test failed:\n${stderr}`);
    return report;
  }

  /**
   * Its results and, for each process, the CPU time used during play and the memory gained.
   * @param {Running[]} watched
   */
  async measure(watched) {
    const empty = watched.map(read);
    await this.reaches(/^playing/m);
    const before = watched.map(read);
    await this.reaches(/^checking/m);
    const used = watched.map(read).map(({ cpuUs, rssKiB }, index) => ({
      cpuUs: cpuUs - before[index].cpuUs,
      rssKiB: rssKiB - empty[index].rssKiB,
    }));
    return { report: await this.report(), used };
  }
}

/**
 * The columns that say how well a run kept to its schedule.
 * @param {any} report
 */
export function pace({ latency_ms, missed, generator_bottleneck }) {
  return {
    "p99, ms": latency_ms.p99,
    "missed moves": missed,
    "generator a bottleneck": generator_bottleneck,
  };
}

/**
 * Prints rows as a Markdown table.
 * @param {Record<string, unknown>[]} rows
 */
export function show(rows) {
  const text = (value) => (typeof value === "number" ? figure(value) : String(value));
  const names = Object.keys(rows[0]);
  const lines = [names, names.map(() => "---"), ...rows.map((row) => names.map((name) => text(row[name])))];
  console.log(lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
}

/** @param {number} value */
export function figure(value) {
  return value.toLocaleString(
    "en",
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

/**
 * @param {number} from
 * @param {number} to
 */
export function change(from, to) {
  return `${to < from ? "" : "+"}${Math.round(100 * (to / from - 1))}%`;
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * How long `work` takes, in milliseconds.
 * @param {() => Promise<unknown>} work
 */
export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/**
 * Calls `task` with each index below `count`, several at a time.
 * @param {number} count
 * @param {(index: number) => Promise<unknown>} task
 */
export async function inParallel(count, task) {
  let next = 0;
  const worker = async () => {
    while (next < count) await task(next++);
  };
  await Promise.all(Array.from({ length: 32 }, worker));
}
