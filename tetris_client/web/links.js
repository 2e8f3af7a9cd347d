// The game's links, which take the flags of `tetris-client`, and the browser's Back button.

/** @typedef {import("./net/requests.js").Solo | import("./net/requests.js").Join} Entry */

/**
 * @param {URL | Location} url
 * @returns {{name: string, page: string, entry: Entry | null}}
 */
export function readLink(url) {
  const query = new URLSearchParams(url.search);
  const text = (/** @type {string} */ key) => query.get(key)?.trim().slice(0, 100) ?? "";
  const isOn = (/** @type {string} */ key) => query.has(key) && !/^(0|false)$/.test(text(key));
  const rules = text("rules").toLowerCase() || undefined;
  /** @type {Entry | null} */
  let entry = null;
  if (text("room")) entry = { type: "join", room: text("room"), rules, watch: isOn("watch") };
  else if (isOn("solo"))
    entry = { type: "solo", rules, mode: text("mode").toLowerCase() || undefined };
  return { name: text("name"), page: url.hash.slice(1), entry };
}

/**
 * It has the rules, so that it can make the room again if that has closed.
 * @param {{room?: string | null, rules?: string, watch?: boolean}} join
 */
export function roomLink({ room, rules, watch }) {
  const query = new URLSearchParams({ room: room ?? "" });
  if (rules) query.set("rules", rules);
  if (watch) query.set("watch", "1");
  return `/?${query}`;
}

/** @param {{rules: string, mode: string}} game */
export function soloLink({ rules, mode }) {
  return `/?${new URLSearchParams({ solo: "1", rules, mode })}`;
}

/** @param {string} match */
export function replayLink(match) {
  return `/replay/${encodeURIComponent(match)}`;
}

/**
 * Keeps one entry in the browser's history for each step from the first screen: a page, a room or
 * a game, and each dialog. So Back undoes one step, and the address is always one to reload.
 */
export class Steps {
  /** @type {number} */
  #depth = history.state?.depth ?? 0;
  #rewinding = false;

  /**
   * @param {() => void} onBack Called once for each step back.
   * @param {() => void} onForward
   */
  constructor(onBack, onForward) {
    addEventListener("popstate", () => {
      const before = this.#depth;
      this.#depth = history.state?.depth ?? before + 1;
      if (this.#rewinding) this.#rewinding = false;
      else if (this.#depth > before) onForward();
      else for (let depth = before; depth > this.#depth; depth--) onBack();
    });
  }

  /** @param {string[]} links The address at each step, from the first screen's. */
  show(links) {
    if (this.#rewinding) return;
    const depth = links.length - 1;
    if (depth < this.#depth) {
      this.#rewinding = true;
      history.go(depth - this.#depth);
      return;
    }
    const address = location.href.slice(location.origin.length);
    if (address !== links[this.#depth] || !history.state) {
      history.replaceState({ depth: this.#depth }, "", links[this.#depth]);
    }
    while (this.#depth < depth) {
      this.#depth += 1;
      history.pushState({ depth: this.#depth }, "", links[this.#depth]);
    }
  }
}
