// usage: node boardgameio.cjs PORT
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

import("../morris.mjs").then(async ({ newGame, play }) => {
  const morris = {
    name: "morris",
    setup: () => newGame(),
    disableUndo: true,
    turn: { minMoves: 1, maxMoves: 1 },
    moves: { move: ({ G, playerID }, move) => play(G, Number(playerID), move) ?? INVALID_MOVE },
  };
  // `port` is handed to net.Server.listen, so an object keeps the server on loopback.
  const port = { port: Number(process.argv[2]), host: "127.0.0.1" };
  await Server({ games: [morris], origins: [] }).run({ port });
  console.log("ready");
});
