// Who played last in this browser, and whom a tab is waiting to be let in as.

import { seatOfTab } from "../../shared/net/identity.js";
import { local, tab } from "../../shared/storage.js";

/** @typedef {import("../../shared/net/protocol.js").Who} Who */
/** @typedef {import("../../shared/settings.js").Settings} Settings */

const VERSION = 1;
const PLAYER_KEY = "tetris.player";
const WAITING_KEY = "tetris.waiting";
/** After this long, whoever picks up a shared device is as likely to be any of its players. */
const TURN_MS = 3 * 60 * 60 * 1000;

/** @param {unknown} value */
function textOf(value) {
  return typeof value === "string" ? value : "";
}

/** @type {(storage: typeof local, key: string) => Record<string, unknown>} */
function recordAt(storage, key) {
  const stored = storage.read(key);
  return typeof stored === "object" ? { ...stored } : {};
}

/** @type {(stored: Record<string, unknown>) => Who} */
function whoIn({ name, player }) {
  return { name: textOf(name), player: textOf(player), if_owned: "refuse" };
}

export class Memory {
  #settings;

  /** @param {Settings} settings The last release kept the name there, and had no id. */
  constructor(settings) {
    this.#settings = settings;
  }

  /** Whether the page may take a device's only player for the one who is holding it. */
  get isBlank() {
    return !recordAt(local, PLAYER_KEY).version;
  }

  /**
   * Two tabs can be two players, and each stays its own through a reload.
   * @param {boolean} isReload
   * @returns {Who} With no name if it is nobody.
   */
  recall(isReload) {
    const [waiting, seat] = [recordAt(tab, WAITING_KEY), seatOfTab(tab)];
    if (isReload && waiting.version === VERSION) {
      return { ...whoIn(waiting), typed: true, if_owned: waiting.asks ? "ask" : "refuse" };
    }
    if (isReload && seat) return whoIn(seat);
    const last = recordAt(local, PLAYER_KEY);
    if (Date.now() > Number(last.until)) return whoIn({});
    return whoIn(this.isBlank ? this.#settings.values : last);
  }

  /** @param {Who} who Whether no other player has come in this browser since. */
  isLast({ player }) {
    return this.isBlank || recordAt(local, PLAYER_KEY).player === player;
  }

  /**
   * What a later release has stored is left alone.
   * @param {{name: string, player?: string, players?: readonly unknown[]}} who
   */
  remember({ name, player = "", players = [] }) {
    if (Number(recordAt(local, PLAYER_KEY).version) > VERSION) return;
    const until = players.length > 1 ? Date.now() + TURN_MS : undefined;
    const isKept = local.write(PLAYER_KEY, { version: VERSION, player, name, until });
    if (isKept && this.#settings.values.name) this.#settings.reset((key) => key === "name");
  }

  /** @param {Who} who Another tab's player is not forgotten with them. */
  forget({ player }) {
    const last = recordAt(local, PLAYER_KEY).player;
    if (!last || last === player) this.remember({ name: "" });
  }

  /** @param {Who | null} who A phone that is put down may load the page again. */
  noteWaiting(who) {
    const { name, player, if_owned } = who ?? {};
    if (who) tab.write(WAITING_KEY, { version: VERSION, name, player, asks: if_owned === "ask" });
    else tab.remove(WAITING_KEY);
  }
}
