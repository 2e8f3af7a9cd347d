/** The browser's storage, as JSON. It may be forbidden or full, and nothing here throws. */

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem">} Backing */

export class SafeStorage {
  #open;
  /**
   * What the browser refused to keep, so that it lasts as long as the page at least.
   * @type {Map<string, string>}
   */
  #unsaved = new Map();

  /** @param {() => Backing} open Even naming `localStorage` may throw. */
  constructor(open) {
    this.#open = open;
  }

  keys() {
    try {
      return Object.keys(this.#open());
    } catch {
      return [];
    }
  }

  /**
   * @param {string} key
   * @returns {unknown} Null if it is missing or damaged.
   */
  read(key) {
    try {
      return JSON.parse(this.#unsaved.get(key) ?? this.#open().getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @returns {boolean} Whether it will outlast the page.
   */
  write(key, value) {
    const text = JSON.stringify(value);
    try {
      this.#open().setItem(key, text);
      this.#unsaved.delete(key);
      return true;
    } catch {
      this.#unsaved.set(key, text);
      return false;
    }
  }

  /** @param {string} key */
  remove(key) {
    try {
      this.#open().removeItem(key);
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, "null");
    }
  }
}

/** Shared by every tab of this address. */
export const local = new SafeStorage(() => localStorage);
/** This tab's own, which outlasts a reload. */
export const tab = new SafeStorage(() => sessionStorage);
