// The parts of the page that a game alone does not need. Leaving them out keeps the first load small.

import { create, redraw } from "../shared/dom.js";

/** @template Module */
export class OnDemand {
  hasFailed = false;
  /** @type {Module | null} */
  #module = null;
  /** @type {Promise<void> | null} */
  #fetching = null;
  #fetchModule;

  /** @param {() => Promise<Module>} fetchModule */
  constructor(fetchModule) {
    this.#fetchModule = fetchModule;
  }

  /** Null until the module has come, and then the page is drawn again. */
  get() {
    this.#fetching ??= this.#fetch();
    return this.#module;
  }

  async #fetch() {
    try {
      this.#module = await this.#fetchModule();
    } catch (error) {
      console.error(error);
      this.hasFailed = true;
    }
    redraw();
  }
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} href */
function fetchSheet(href) {
  const sheet =
    sheets.get(href) ??
    new Promise((onload, reject) => {
      const onerror = () => reject(new Error(`Failed to fetch dynamically imported sheet ${href}`));
      document.head.append(create("link", { rel: "stylesheet", href, onload, onerror }));
    });
  sheets.set(href, sheet);
  sheet.catch(() => sheets.delete(href));
  return sheet;
}

/**
 * A module with its style sheets, so that nothing is shown before it has its look.
 * @type {<Module>(module: Promise<Module>, ...hrefs: string[]) => Promise<Module>}
 */
export async function styled(module, ...hrefs) {
  return (await Promise.all([module, ...hrefs.map(fetchSheet)]))[0];
}

const RESULTS_CSS = "/play/results/results.css";
const ROOM_CSS = [RESULTS_CSS, "/play/room/room.css"];

export const RESULTS = new OnDemand(() => styled(import("./results/results.js"), RESULTS_CSS));
export const ROOM = new OnDemand(() => styled(import("./room/room.js"), ...ROOM_CSS));
export const WAITING = new OnDemand(() =>
  styled(import("./waiting/waiting.js"), ...ROOM_CSS, "/play/waiting/waiting.css"),
);
export const PARTY = new OnDemand(() =>
  styled(import("./party/party.js"), ...ROOM_CSS, "/play/party/party.css"),
);
export const LOUNGE = new OnDemand(() => styled(import("./tournament/lounge.js"), ...ROOM_CSS));
export const ENTRY = new OnDemand(() => styled(import("./tournament/entry.js"), ...ROOM_CSS));
/** A game is whole without it, so it is never missed. */
export const AMBIENCE = new OnDemand(() =>
  styled(
    import("./ambience/ambience.js"),
    "/play/ambience/landscape.css",
    "/play/ambience/generated/landscapes.css",
  ),
);
export const PRACTICE_CSS = "/play/practice/practice.css";
export const PRACTICE = new OnDemand(() => styled(import("./practice/screen.js"), PRACTICE_CSS));
export const DAILY_CSS = "/play/daily/daily.css";
export const DAILY = new OnDemand(() => styled(import("./daily/game.js"), RESULTS_CSS, DAILY_CSS));
export const BOTS_CSS = "/play/bots/bots.css";
export const BOT_DUEL = new OnDemand(() => styled(import("./bots/duel.js"), RESULTS_CSS, BOTS_CSS));

export function isAnyMissing() {
  return [RESULTS, ROOM, WAITING, PARTY, LOUNGE, ENTRY, PRACTICE, BOT_DUEL, DAILY].some(
    (part) => part.hasFailed,
  );
}

/**
 * How an entrant stands, for the pages that they wait on.
 * @param {import("./app.js").App} app
 */
export function tournamentLine(app) {
  return app.tournament && ENTRY.get()?.entryCard(app, app.tournament);
}
