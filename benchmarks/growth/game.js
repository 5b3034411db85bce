/** A morris table with both players connected, for benchmarks that keep their tables. */
export class Game {
  /** @param {import("../../tests/support/api.js").Table} table with a round running */
  static async at(table) {
    return Object.assign(new Game(), { table, sockets: [await table.connect(0), await table.connect(1)] });
  }

  /** Plays random moves until the round ends or `limit` is reached, and says how many. */
  async play(limit = Infinity) {
    let plies = 0;
    for (; plies < limit && this.#board.turn !== null; plies++) {
      const { turn, legal } = this.#board;
      await this.#do(turn, { type: "move", move: legal[Math.floor(Math.random() * legal.length)] });
    }
    return plies;
  }

  async nextRound() {
    if (this.#board.turn !== null) await this.#do(0, { type: "resign" });
    await this.#do(0, { type: "start" });
  }

  leave() {
    for (const socket of this.sockets) socket.close();
  }

  /** @returns {{turn: number | null, legal: string[]}} */
  get #board() {
    const latest = this.sockets[0].messages.findLast((message) => message.legal ?? message.view);
    return latest.view ?? latest;
  }

  /**
   * @param {number} seat
   * @param {object} command
   */
  async #do(seat, command) {
    const reply = await this.sockets[seat].command(command);
    if (reply.type !== "ok") throw new Error(`${command.type}: ${reply.message}`);
    await this.sockets[0].reach(reply.seq);
  }
}
