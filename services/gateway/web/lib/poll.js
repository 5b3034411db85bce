import { Refusal } from "./api.js";

/** Runs a task again and again, with a pause between. */
export class Poll {
  /** Whether the server failed the last attempt. */
  failing = false;
  /** Tells the latest run from those that it replaced. */
  #run = 0;
  #timer = 0;
  #task;
  #pauseMs;
  #done;

  /** @param {() => Promise<unknown>} task @param {number} pauseMs @param {() => void} done */
  constructor(task, pauseMs, done) {
    this.#task = task;
    this.#pauseMs = pauseMs;
    this.#done = done;
  }

  async now() {
    this.stop();
    const run = this.#run;
    try {
      await this.#task();
      this.failing = false;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.failing = true;
    }
    if (run !== this.#run) return;
    this.#timer = setTimeout(() => this.now(), this.#pauseMs);
    this.#done();
  }

  stop() {
    this.#run += 1;
    clearTimeout(this.#timer);
  }
}
