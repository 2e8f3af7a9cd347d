/**
 * Moving the page from the server's address to its lasting name, where the browser's storage
 * outlasts a change of that address. The server's `web/devices/moves.py` describes the steps.
 */

import { readLink } from "../shared/links.js";
import { randomSecret, TOKEN_PREFIX } from "../shared/net/identity.js";
import { local } from "../shared/storage.js";

/** A device that cannot find the name may take many seconds to say so. */
const QUICK_MS = 300;

/**
 * @param {string} path
 * @param {object} [body] With one, it is a POST.
 */
export async function askServer(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

/** @param {string} key */
function isCarried(key) {
  return key.startsWith("tetris.") && !key.startsWith(TOKEN_PREFIX);
}

/** @type {(value: unknown) => value is object} */
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function pack() {
  const keys = local.keys().filter(isCarried);
  return Object.fromEntries(keys.map((key) => [key, JSON.stringify(local.read(key))]));
}

/**
 * Store what a move has brought. Whatever was set here already wins, a setting at a time.
 * @param {Record<string, string>} storage
 */
export function unpack(storage) {
  for (const key of Object.keys(storage).filter(isCarried)) {
    const [brought, here] = [JSON.parse(storage[key]), local.read(key)];
    const isBoth = isRecord(brought) && isRecord(here);
    local.write(key, isBoth ? { ...brought, ...here } : (here ?? brought));
  }
}

export class Move {
  #origin;
  #nonce = randomSecret();
  #link = new URL(location.href);
  /** @type {Promise<boolean>} */
  #reached;
  #isTouched = false;
  #wasTried = false;

  /**
   * @param {string | null} origin
   * @returns {Move | null} Null if the page is to stay.
   */
  static towards(origin) {
    // A page that is loaded again in a room or a game has a seat to take back.
    const hasSeat = history.state !== null && readLink(location).entry;
    const isSentBack = new URLSearchParams(location.search).has("stay");
    return origin && !hasSeat && !isSentBack ? new Move(origin) : null;
  }

  /** @param {string} origin */
  constructor(origin) {
    this.#origin = origin;
    this.#reached = fetch(`${origin}/device/reach/${this.#nonce}`, { mode: "no-cors" }).then(
      () => true,
      () => false,
    );
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => (this.#isTouched = true), { capture: true, once: true });
    }
  }

  /** Resolves to whether the page is leaving. */
  async goIfQuick() {
    const timeUp = new Promise((resolve) => setTimeout(resolve, QUICK_MS, false));
    return (await Promise.race([this.#reached, timeUp])) ? this.#go(() => true) : false;
  }

  /**
   * The page has started. If the name answers after all, go only if that interrupts nothing.
   * @param {{name: string, match: unknown}} app
   */
  async goLater(app) {
    // By now a code in the link may have been spent, and a solo game is about to begin.
    const { entry } = readLink(this.#link);
    if (this.#link.hash || (entry && entry.type !== "join")) return;
    // Someone who has yet to give a name may well have one there.
    const isIdle = () => !app.match && !(app.name && this.#isTouched);
    if (await this.#reached) await this.#go(isIdle);
  }

  /** @param {() => boolean} isIdle */
  async #go(isIdle) {
    if (this.#wasTried || !isIdle()) return false;
    this.#wasTried = true;
    const departure = { nonce: this.#nonce, storage: pack() };
    const { ticket } = await askServer("/device/move", departure).catch(() => ({}));
    if (!ticket || !isIdle()) return false;
    const { pathname, search, hash } = this.#link;
    const query = new URLSearchParams({ link: pathname + search });
    location.replace(`${this.#origin}/device/arrive/${ticket}?${query}${hash}`);
    return true;
  }
}
