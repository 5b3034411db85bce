import { setTimeout as pause } from "node:timers/promises";

/** Generous, since it only bounds how long a failing test takes. */
export const PATIENCE_MS = 30_000;

/** Polls until `probe` gives something truthy, and returns that. */
export async function until(what, probe, patienceMs = PATIENCE_MS) {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await pause(20);
  }
}

/** Lets conditions be checked whenever something has happened, with no polling. */
export class Conditions {
  #waiting = new Set();

  until(what, probe, patienceMs = PATIENCE_MS) {
    return new Promise((resolve, reject) => {
      const end = (settle, value) => {
        clearTimeout(timer);
        this.#waiting.delete(check);
        settle(value);
      };
      const check = () => {
        try {
          const found = probe();
          if (found) end(resolve, found);
        } catch (error) {
          end(reject, error);
        }
      };
      const late = new Error(`gave up waiting for ${what}`);
      const timer = setTimeout(() => end(reject, late), patienceMs);
      this.#waiting.add(check);
      check();
    });
  }

  recheck() {
    for (const check of [...this.#waiting]) check();
  }
}
