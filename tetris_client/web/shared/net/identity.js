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

/**
 * What this tab last held. A duplicated tab has a copy, and takes the seat as a reload does.
 * @param {SafeStorage} tab
 */
export function seatOfTab(tab) {
  const seat = fieldsOf(tab.read(SEAT_KEY));
  return seat.version === VERSION ? seat : null;
}

export class Identity {
  #local;
  #tab;
  /** @type {Record<string, unknown>} */
  #seat = {};
  #yields;
  /** @type {Map<string, string>} */
  #tokens = new Map();

  /**
   * @param {SafeStorage} local
   * @param {SafeStorage} tab
   * @param {import("./protocol.js").Who} who A seat is not taken back under another name.
   */
  constructor(local, tab, { name, returning = false }) {
    this.#local = local;
    this.#tab = tab;
    this.#yields = returning;
    const seat = seatOfTab(tab);
    if (returning && seat?.name === name) this.#seat = seat;
  }

  /** What this tab was told when its player went elsewhere. Empty if they have not. */
  get moved() {
    return typeof this.#seat.moved === "string" ? this.#seat.moved : "";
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

  /** From now on nobody may be at the page, so it must take the player from no other. */
  yieldToOthers() {
    this.#yields = true;
  }

  /**
   * Any `resume` that is no good has the server say `moved` if the player is elsewhere.
   * @param {string} server
   */
  resumeFor(server) {
    const resume = this.#seat.server === server ? secretOrNull(this.#seat.resume) : null;
    return resume ?? (this.#yields ? randomSecret() : null);
  }

  /** @type {(who: import("./protocol.js").Who, server: string, resume: string | null) => void} */
  keepSeat({ name, player }, server, resume) {
    this.#seat = { version: VERSION, name, player, server, resume };
    this.store();
  }

  /** @type {(who: import("./protocol.js").Who, why: string) => void} */
  noteMove({ name, player }, why) {
    this.#seat = { version: VERSION, name, player, moved: why };
    this.store();
  }

  forgetSeat() {
    this.#seat = {};
    this.store();
  }

  /** This is done at each change, because a browser may discard a tab without telling it. */
  store() {
    this.#tab.write(SEAT_KEY, this.#seat);
  }
}
