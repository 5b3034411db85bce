// Speaks boardgame.io's protocol over a bare socket.io client: its own client would run
// the game's reducer once per socket and saturate the driver.
import { io } from "socket.io-client";

/** @type {import('../drive.mjs').Processes} */
export const processes = ({ port }) => ({ server: [process.execPath, "servers/boardgameio.cjs", port] });

/** @type {import('../drive.mjs').Join} */
export function join({ port }, table, seat, onPly) {
  table.id ??= `table-${table.index}`; // the first sync creates the match
  const playerID = seat === null ? null : String(seat);
  const socket = io(`http://127.0.0.1:${port}/morris`, {
    transports: ["websocket"],
    forceNew: true,
    reconnection: false,
  });
  let stateID;
  const see = (state) => {
    stateID = state._stateID;
    onPly(state.G.ply);
  };
  const send = (move) =>
    socket.emit(
      "update",
      { type: "MAKE_MOVE", payload: { type: "move", args: [move], playerID } },
      stateID,
      table.id,
      playerID,
    );
  socket.on("update", (_, state) => see(state));
  socket.emit("sync", table.id, playerID, undefined, 2);
  return new Promise((resolve, reject) => {
    socket.on("sync", (_, { state }) => {
      see(state);
      resolve(send);
    });
    socket.on("connect_error", reject);
  });
}
