/**
 * What shows a server who this is: a token for the browser, and a `resume` for the tab.
 *
 * Storage belongs to one address, so a token is shown only to the server with that address and id.
 */

/** @typedef {import("../storage.js").SafeStorage} SafeStorage */

const VERSION = 1;
const SEAT_KEY = "tetris.seat";
const SECRET = /^[!-~]{16,128}$/;

/**
 * @param {unknown} stored
 * @returns {Record<string, unknown>}
 */
function fieldsOf(stored) {
  return typeof stored === "object" ? { ...stored } : {};
}

/** @param {unknown} value */
function secretOrNull(value) {
  return typeof value === "string" && SECRET.test(value) ? value : null;
}

export class Identity {
  #local;
  #tab;
  #name;
  /** @type {Record<string, unknown>} */
  #seat = {};
  /** @type {Map<string, string>} */
  #tokens = new Map();

  /**
   * @param {SafeStorage} local
   * @param {SafeStorage} tab
   * @param {string} name The one asked for. A seat is not taken back under another.
   */
  constructor(local, tab, name) {
    this.#local = local;
    this.#tab = tab;
    this.#name = name;
    const seat = fieldsOf(tab.read(SEAT_KEY));
    if (seat.version === VERSION && seat.name === name) this.#seat = seat;
    this.onPageShown();
  }

  /** @param {string} server */
  tokenFor(server) {
    const key = `tetris.token.${server}`;
    const stored = fieldsOf(this.#local.read(key));
    let token = this.#tokens.get(server) ?? secretOrNull(stored.token);
    if (!token) {
      const bytes = crypto.getRandomValues(new Uint8Array(16));
      token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
      const isNewer = Number(stored.version) > VERSION;
      if (!isNewer) this.#local.write(key, { version: VERSION, token });
    }
    this.#tokens.set(server, token);
    return token;
  }

  /** @param {string} server */
  resumeFor(server) {
    return this.#seat.server === server ? secretOrNull(this.#seat.resume) : null;
  }

  /** @param {import("../generated/events.js").Welcome} welcome */
  keepSeat({ server, resume, name, renamed }) {
    if (renamed) this.#name = name;
    this.#seat = { version: VERSION, name: this.#name, server, resume };
  }

  forgetSeat() {
    this.#seat = {};
  }

  /**
   * The `resume` is in storage only between one page and the next. A duplicated tab gets a copy of
   * the storage, and would otherwise take the seat from the first.
   */
  onPageHidden() {
    this.#tab.write(SEAT_KEY, this.#seat);
  }

  onPageShown() {
    this.#tab.remove(SEAT_KEY);
  }
}
