// usage: node colyseus.mjs PORT [REDIS_PORT]
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { newGame, play } from "../morris.mjs";

const [port, redisPort] = process.argv.slice(2).map(Number);
const redis =
  redisPort && new (await import("ioredis")).Redis(redisPort, "127.0.0.1", { enableAutoPipelining: true });

const State = schema(
  { board: t.array("uint8"), hand0: t.uint8(), hand1: t.uint8(), turn: t.uint8(), ply: t.uint32() },
  "State",
);

class Morris extends Room {
  game = newGame();
  seats = [];
  saving = false;

  onCreate() {
    // Patches go out by hand after each move. `patchRate = null` would start a 60 Hz clock
    // timer in every room, so a very slow tick is the cheaper way to switch the tick off.
    this.patchRate = 60_000;
    this.state = new State({ board: this.game.board.slice() });
    this.show(this.game);
    this.onMessage("move", (client, move) => this.move(this.seats.indexOf(client), move));
  }

  onJoin(client, { seat }) {
    if (seat === 0 || seat === 1) this.seats[seat] ??= client;
  }

  async move(seat, move) {
    const next = !this.saving && play(this.game, seat, move);
    if (!next) return;
    if (redis) {
      this.saving = true;
      await redis.rpush(`moves:${this.roomId}`, `${move.from},${move.to},${move.take}`);
      this.saving = false;
    }
    this.show(next);
    this.broadcastPatch();
  }

  show(next) {
    const { state, game } = this;
    next.board.forEach((man, p) => {
      if (man !== game.board[p]) state.board[p] = man;
    });
    [state.hand0, state.hand1] = next.hand;
    state.turn = next.turn;
    state.ply = next.ply;
    this.game = next;
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("morris", Morris);
await server.listen(port, "127.0.0.1");
console.log("ready");
