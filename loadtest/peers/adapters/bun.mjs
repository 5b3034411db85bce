import { once } from "node:events";
import WebSocket from "ws";

/** @type {import('../drive.mjs').Processes} */
export const processes = ({ port }) => ({
  server: ["node_modules/.bin/bun", "--no-install", "servers/bun.mjs", port],
});

/** @type {import('../drive.mjs').Join} */
export async function join({ port }, table, seat, onPly) {
  table.id ??= `table-${String(table.index).padStart(5, "0")}`;
  const ws = new WebSocket(`ws://127.0.0.1:${port}/${table.id}`, { perMessageDeflate: false });
  ws.on("message", (frame) => onPly(JSON.parse(frame).ply));
  await once(ws, "open");
  // About 120 bytes.
  return (move, { ply, board }) =>
    ws.send(JSON.stringify({ type: "moved", table: table.id, ply, seat, ...move, board: board.join("") }));
}
