/** The reviews that a server makes, as `tetris_server/web/replay_review.py` gives them out. */

import { tr } from "../shared/translation.js";

/** @typedef {NonNullable<import("./review.js").SeatReview>} SeatReview */

const UNREACHABLE = tr("The server cannot be reached.");

/** It asks only for the seat that is being looked at, since the server stops once nobody asks. */
export class ServedReviews {
  /** @type {SeatReview[]} */
  seats;
  #address;
  #onChange;
  /** @type {number | null} */
  #wanted = null;
  #isAsking = false;

  /**
   * @param {string} address The replay's.
   * @param {number} seats
   * @param {() => void} onChange
   */
  constructor(address, seats, onChange) {
    this.seats = Array.from({ length: seats }, () => ({ mistakes: [], isWorking: true }));
    this.#address = address;
    this.#onChange = onChange;
  }

  /** @param {number | null} seat A review that failed is asked for again when it is next opened. */
  want(seat) {
    if (seat === this.#wanted) return;
    this.#wanted = seat;
    if (seat !== null && this.seats[seat].problem) this.#note(seat, { isWorking: true });
    if (!this.#isAsking) this.#keepAsking();
  }

  async #keepAsking() {
    this.#isAsking = true;
    while (this.#wanted !== null && this.seats[this.#wanted].isWorking) {
      const seat = this.#wanted;
      const seconds = await this.#ask(seat).catch(() => this.#note(seat, { problem: UNREACHABLE }));
      if (seconds) await new Promise((wake) => setTimeout(wake, seconds * 1000));
    }
    this.#isAsking = false;
  }

  /**
   * Returns the seconds after which to ask again, or 0.
   * @param {number} seat
   */
  async #ask(seat) {
    const response = await fetch(`${this.#address}.review?seat=${seat}`);
    const seconds = Number(response.headers.get("Retry-After"));
    const news = response.ok ? await response.json() : { problem: await response.text() };
    this.#note(seat, { ...news, isWorking: seconds > 0 });
    return seconds;
  }

  /** @type {(seat: number, news: Partial<SeatReview>) => void} */
  #note(seat, news) {
    // A mistake stays the same object, so that the one on show is not lost.
    const known = new Map(this.seats[seat].mistakes.map((it) => [it.piece, it]));
    for (const it of news.mistakes ?? []) known.set(it.piece, known.get(it.piece) ?? it);
    const mistakes = [...known.values()].sort((one, other) => one.piece - other.piece);
    this.seats[seat] = { ...news, mistakes };
    this.#onChange();
  }
}
