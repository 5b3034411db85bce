import { Component, define } from "../lib/dom.js";
import { clockFace } from "../lib/format.js";

const LOW_MS = 20_000;

/** @typedef {{ remainingMs: number, running: boolean }} ClockProps */

/** @extends {Component<ClockProps>} */
class TurnClock extends Component {
  #timer = 0;
  #zeroAt = 0;

  /** @override @param {ClockProps} props */
  show(props) {
    this.#zeroAt = performance.now() + props.remainingMs;
    super.show(props);
  }

  /** @override */
  view() {
    const { running, remainingMs } = this.props;
    const left = Math.max(0, running ? this.#zeroAt - performance.now() : remainingMs);
    this.toggleAttribute("data-running", running);
    this.toggleAttribute("data-low", left < LOW_MS);
    clearTimeout(this.#timer);
    if (running && left > 0)
      this.#timer = setTimeout(() => this.draw(), (left % (left <= 10_000 ? 100 : 1000)) + 1);
    return clockFace(left);
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }
}

export const turnClock = define("turn-clock", TurnClock);
