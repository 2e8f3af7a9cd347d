// Answers that the overview lacks, and that are too costly to fetch at every poll.

import { ApiError, call } from "./api.js";

/**
 * It is fetched again after each action, when its path changes, and when it is old.
 * @template T
 */
export class Polled {
  /** @type {{path: string, revision: number, at: number, answer: T | null} | null} */
  #latest = null;
  #organiser;
  #path;
  #seconds;

  /**
   * @param {import("./organiser.js").Organiser} organiser
   * @param {() => string} path Empty while nothing is wanted.
   * @param {number} seconds How long an answer is good for.
   */
  constructor(organiser, path, seconds) {
    this.#organiser = organiser;
    this.#path = path;
    this.#seconds = seconds;
  }

  /** Undefined until it has come, and null if there is no such thing. */
  get answer() {
    return this.#latest?.path === this.#path() ? this.#latest.answer : undefined;
  }

  /** The next poll fetches it again. */
  expire() {
    if (this.#latest) this.#latest.at = 0;
  }

  /** @type {import("./organiser.js").Fetch} */
  fetch = async () => {
    const [path, { revision }, at] = [this.#path(), this.#organiser, Date.now()];
    const latest = this.#latest;
    const isSame = latest?.path === path && latest.revision === revision;
    if (!path || (isSame && at < latest.at + this.#seconds * 1000)) return () => {};
    const answer = await call("GET", path).catch((error) => {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      return null;
    });
    return () => {
      this.#latest = { path, revision, at, answer };
    };
  };
}

/**
 * @param {(import("./organiser.js").Fetch | undefined)[]} fetches
 * @returns {Promise<() => void>}
 */
export async function fetchAll(...fetches) {
  const takers = await Promise.all(fetches.map((fetch) => fetch?.()));
  return () => {
    for (const take of takers) take?.();
  };
}
