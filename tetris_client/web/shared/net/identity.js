/**
 * What shows a server who this is: a token for the browser, and a `resume` for the tab.
 *
 * Storage belongs to one address, so a token is shown only to the server with that address and id.
 */

/** @typedef {import("../storage.js").SafeStorage} SafeStorage */

const VERSION = 1;
const SEAT_KEY = "tetris.seat";
export const TOKEN_PREFIX = "tetris.token.";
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

/**
 * The token of each server that this page has had one for, in case the storage is cleared under it.
 * @type {Map<string, string>}
 */
const remembered = new Map();

/** @param {string} server */
function tokenKey(server) {
  return `${TOKEN_PREFIX}${server}`;
}

/** Thirty-two hexadecimal digits. */
export function randomSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {SafeStorage} local
 * @param {string} server
 */
export function storedToken(local, server) {
  return secretOrNull(fieldsOf(local.read(tokenKey(server))).token);
}

/**
 * What a later release has stored is left alone.
 * @param {SafeStorage} local
 * @param {string} server
 * @param {string} token
 */
export function keepToken(local, server, token) {
  const isNewer = Number(fieldsOf(local.read(tokenKey(server))).version) > VERSION;
  if (!isNewer) local.write(tokenKey(server), { version: VERSION, token });
  remembered.set(server, token);
  return token;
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
    const token =
      this.#tokens.get(server) ??
      storedToken(this.#local, server) ??
      keepToken(this.#local, server, remembered.get(server) ?? randomSecret());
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
