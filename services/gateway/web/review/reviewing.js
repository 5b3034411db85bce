import { complain, notify } from "../lib/announce.js";
import { api, explain, pause, refusedAs } from "../lib/api.js";
import { t } from "../lib/i18n.js";

/** @import { Progress, Review } from "protocol" */
/** @import { Reader } from "../lib/api.js" */

const [FIRST_POLL_MS, SLOWEST_POLL_MS] = [200, 2000];

/** A round's review, from asking for it to deleting it. */
export class Reviewing {
  /** @type {Review | undefined} */
  review;
  /** From 0 to 1, while the engine works. @type {number | undefined} */
  progress;
  problem = "";
  #path;
  #changed;

  /** @param {string} roundPath @param {Reader} reader @param {() => void} changed */
  constructor(roundPath, reader, changed) {
    this.#path = `${roundPath}/review`;
    this.reader = reader;
    this.#changed = changed;
  }

  async ask() {
    history.replaceState({ ...history.state, reviewDeleted: false }, "");
    [this.progress, this.problem] = [0, ""];
    this.#changed();
    try {
      /** @type {Review | Progress} */
      let answer = await api("POST", this.#path, { ...this.reader, attempts: 3 });
      for (let wait = FIRST_POLL_MS; "progress" in answer; wait = Math.min(SLOWEST_POLL_MS, wait * 1.3)) {
        this.progress = answer.progress;
        this.#changed();
        await pause(wait);
        answer = await api("GET", this.#path, this.reader);
      }
      this.review = answer;
    } catch (error) {
      this.problem = refusedAs(error, "not_seated", "not_found") ? t("review.players_only") : explain(error);
    }
    this.progress = undefined;
    this.#changed();
  }

  async delete() {
    try {
      await api("DELETE", this.#path, this.reader);
    } catch (error) {
      return complain(error);
    }
    // Or loading the page again would bring it back.
    history.replaceState({ ...history.state, reviewDeleted: true }, "");
    this.review = undefined;
    this.#changed();
    notify(t("review.deleted"));
  }
}
