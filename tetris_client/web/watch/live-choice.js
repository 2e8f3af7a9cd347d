/** Which of a tournament's sets to show. */

/** @typedef {import("./state.js").SetInPlay} SetInPlay */

/** How long a set stays up once it is decided. */
const RESULT_SECONDS = 3;

export class LiveChoice {
  /** @type {SetInPlay | null} */
  set = null;
  #listedAt = 0;
  /** @type {Map<number, number>} How many of each entrant's sets have been shown. */
  #shown = new Map();

  /**
   * A set is followed to its end, unless it is waiting for someone while another is not. The next
   * is one that is being played, by those who have been shown least.
   * @param {readonly SetInPlay[]} live Best seeds first.
   * @param {number} now
   */
  update(live, now) {
    const same = live.find(({ room }) => room === this.set?.room);
    if (same) [this.set, this.#listedAt] = [same, now];
    else if (this.set && now < this.#listedAt + RESULT_SECONDS) return;
    if (same && !(same.missing.length && live.some(({ missing }) => !missing.length))) return;
    /** @param {SetInPlay} set */
    const cost = ({ players, playing, missing }) =>
      (missing.length ? 1e6 : playing ? 0 : 1e3) +
      players.reduce((sum, entrant) => sum + (this.#shown.get(entrant) ?? 0), 0);
    this.set = [...live].sort((one, other) => cost(one) - cost(other))[0] ?? null;
    this.#listedAt = now;
    for (const entrant of this.set?.players ?? []) {
      this.#shown.set(entrant, (this.#shown.get(entrant) ?? 0) + 1);
    }
  }
}
