import { Client } from "@colyseus/sdk";

/** @type {import('../drive.mjs').Processes} */
export const processes = ({ port }) => ({ server: [process.execPath, "servers/colyseus.mjs", port] });

/** @type {import('../drive.mjs').Join} */
export async function join({ port }, table, seat, onPly) {
  const client = new Client(`http://127.0.0.1:${port}`);
  const room = await (table.id ? client.joinById(table.id, { seat }) : client.create("morris", { seat }));
  table.id = room.roomId;
  room.reconnection.enabled = false;
  room.onStateChange((state) => onPly(state.ply));
  await new Promise((resolve) => room.onStateChange.once(resolve));
  return (move) => room.send("move", move);
}
