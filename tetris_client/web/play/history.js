// The browser's Back and Forward buttons.

import { redraw } from "../shared/dom.js";

/**
 * Keeps one entry in the browser's history for each step from the first screen: a page, a room or
 * a game, and each dialog. So Back undoes one step, and the address is always one to reload.
 */
export class HistorySteps {
  /** @type {number} */
  #depth = history.state?.depth ?? 0;
  #rewinding = false;

  /**
   * @param {() => void} onBack Called once for each step back.
   * @param {() => void} onForward
   */
  constructor(onBack, onForward) {
    addEventListener("popstate", () => {
      const before = this.#depth;
      this.#depth = history.state?.depth ?? before + 1;
      if (this.#rewinding) this.#rewinding = false;
      else if (this.#depth > before) onForward();
      else for (let depth = before; depth > this.#depth; depth--) onBack();
      // `show` does nothing during a rewind, so it may have steps to make up.
      redraw();
    });
  }

  get isRewinding() {
    return this.#rewinding;
  }

  /** @param {string[]} links The address at each step, from the first screen's. */
  show(links) {
    if (this.#rewinding) return;
    const depth = links.length - 1;
    if (depth < this.#depth) {
      this.#rewinding = true;
      history.go(depth - this.#depth);
      return;
    }
    const address = location.href.slice(location.origin.length);
    if (address !== links[this.#depth] || !history.state) {
      history.replaceState({ depth: this.#depth }, "", links[this.#depth]);
    }
    while (this.#depth < depth) {
      this.#depth += 1;
      history.pushState({ depth: this.#depth }, "", links[this.#depth]);
    }
  }
}
