// The menus' requests, spaced out. A held key repeats faster than the server's 20 a second.

/** @typedef {import("../shared/generated/requests.js").Request} Request */

export class Outbox {
  /** @type {Map<unknown, Request>} */
  #waiting = new Map();
  #coolingDown = false;
  #transmit;
  #milliseconds;

  /** @param {(request: Request) => void} transmit */
  constructor(transmit, milliseconds = 100) {
    this.#transmit = transmit;
    this.#milliseconds = milliseconds;
  }

  /**
   * A request replaces one of its kind that still waits. Changes to a room or to one player are
   * merged, and every line of chat is sent.
   * @param {Request} request
   */
  send(request) {
    const { type } = request;
    const key = type === "say" ? request : `${type} ${"player" in request ? request.player : ""}`;
    const earlier = type === "configure" || type === "assign" ? this.#waiting.get(key) : null;
    this.#waiting.set(key, /** @type {Request} */ ({ ...earlier, ...request }));
    if (!this.#coolingDown) this.#sendNext();
  }

  clear() {
    this.#waiting.clear();
  }

  #sendNext() {
    const [next] = this.#waiting;
    this.#coolingDown = Boolean(next);
    if (!next) return;
    this.#waiting.delete(next[0]);
    this.#transmit(next[1]);
    setTimeout(() => this.#sendNext(), this.#milliseconds);
  }
}
