// How long a guarded move takes, alone and while 100 reviews are queued: node benchmarks/guard-under-load.js
import { morrisLine } from "../tests/support/games.js";
import { Server } from "../tests/support/server.js";

const REVIEWS = 100;
const server = await Server.start();
const { api } = server;
const line = morrisLine("blocked_while_moving").split(" ");

/** Times each move of a game as the guard checks it, for as long as `wanted` says. */
async function guardedMoves(wanted) {
  const table = await api.playing();
  for (const seat of [0, 1]) await table.do(0, { type: "set_help", seat, level: 1 });
  const sockets = [await table.connect(0), await table.connect(1)];
  const times = [];
  for (const move of line) {
    const socket = sockets[(await table.view()).turn];
    const started = performance.now();
    const reply = await socket.command({ type: "move", move });
    const took = performance.now() - started;
    if (reply.unchecked) throw new Error("the guard did not answer");
    if (!(await wanted())) break;
    times.push(took);
    if (reply.type === "warning") await socket.command({ type: "move", move, confirm: true });
  }
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1].toFixed(1)} ms, slowest ${times.at(-1).toFixed(1)} ms, of ${times.length} moves`;
}

console.log(`idle: ${await guardedMoves(async () => true)}`);
// Twice as many, so that 100 are still queued when the measuring ends.
const { tables } = await api.ok("POST", "/imports?game=morris", { body: `[Game "morris"]\n\n${line.join(" ")}\n\n`.repeat(2 * REVIEWS) });
const review = ({ code }) => `/tables/${code}/rounds/1/review`;
for (const table of tables) await api.ok("POST", review(table));
const stillQueued = async () => (await api.request("GET", review(tables[REVIEWS]))).status === 202;
console.log(`behind ${REVIEWS} or more reviews: ${await guardedMoves(stillQueued)}`);
await server.stop();
