import { setTimeout as pause } from "node:timers/promises";

import { until } from "../../support/wait.js";
import { Client } from "./client.js";

/** Less than the longer outages, so a table that charged a player for one would show a flag. */
export const CLOCK = { initial_ms: 6_000, increment_ms: 100 };
const THINKING_MS = 80;

/** A table whose two players play timed morris round after round, while two more watch. */
export class Game {
  /** `{seat, command, seq, tookMs}` for each command that got its `ok`. */
  acknowledged = [];
  #held = false;
  #busy = false;
  #closed = false;
  #fault = null;

  static async start({ gateways }, seed) {
    const game = new Game();
    game.table = await gateways[0].api.playing({ clock: CLOCK });
    // A player and a spectator on each gateway.
    const client = (who, place) => new Client(game.table, who, gateways, seed + place);
    game.clients = [0, 1, undefined, undefined].map(client);
    await Promise.all(game.clients.map((one) => one.reach(1)));
    game.#play(seed).catch((error) => (game.#fault = error));
    return game;
  }

  async #play(seed) {
    while (!this.#closed) {
      await pause(THINKING_MS);
      if (this.#held) continue;
      this.#busy = true;
      seed = (seed * 48_271 + 11) % 2_147_483_647;
      const [seat, command] = choose(this.clients[0].state, seed);
      const sent = performance.now();
      const reply = await this.clients[seat].command(command);
      if (reply.type !== "ok") throw new Error(`${JSON.stringify(command)} got ${JSON.stringify(reply)}`);
      await this.clients[0].reach(reply.seq);
      this.acknowledged.push({ seat, command, seq: reply.seq, tookMs: performance.now() - sent });
      this.#busy = false;
    }
  }

  progress(commands) {
    const goal = this.acknowledged.length + commands;
    return this.#until("to go on", () => this.acknowledged.length >= goal);
  }

  hold() {
    this.#held = true;
    return this.#until("to have its last command answered", () => !this.#busy);
  }

  release() {
    this.#held = false;
  }

  #until(what, probe) {
    return until(`table ${this.table.code} ${what}`, () => {
      if (this.#fault) throw this.#fault;
      return probe();
    });
  }

  close() {
    this.#closed = true;
    this.clients.forEach((client) => client.close());
  }
}

function choose({ status, turn, legal, offer }, random) {
  if (status === "playing") return [turn, { type: "move", move: legal[random % legal.length] }];
  return offer ? [1, { type: "answer", offer, accept: true }] : [0, { type: "offer", proposal: "rematch" }];
}
