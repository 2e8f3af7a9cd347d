// Lists whose rows stay where they are, so that a poll never moves a button from under a finger.

/** Past this many rows that have gone, the list starts afresh, or it would grow all evening. */
const MOST_GONE = 200;

/**
 * A new item goes at the end, and one that has gone keeps its place until the list is cleared.
 * @template T
 */
export class SteadyList {
  /** @type {Map<unknown, T>} */
  #items = new Map();
  #keyOf;

  /** @param {(item: T) => unknown} keyOf */
  constructor(keyOf) {
    this.#keyOf = keyOf;
  }

  /**
   * @param {readonly T[]} current In the order that new items are to take.
   * @returns {{item: T, isGone: boolean}[]}
   */
  arrange(current) {
    const present = new Set(current.map(this.#keyOf));
    if (this.#items.size - present.size > MOST_GONE) this.clear();
    for (const item of current) this.#items.set(this.#keyOf(item), item);
    return [...this.#items].map(([key, item]) => ({ item, isGone: !present.has(key) }));
  }

  clear() {
    this.#items.clear();
  }
}
