// The parts of the page that a game alone does not need. Leaving them out keeps the first load small.

import { create, redraw } from "../shared/dom.js";

/** @template Module */
class OnDemand {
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

/**
 * A module with its style sheet, so that nothing is shown before it has its look.
 * @type {<Module>(module: Promise<Module>, href: string) => Promise<Module>}
 */
async function styled(module, href) {
  const sheet = new Promise((onload, onerror) => {
    document.head.append(create("link", { rel: "stylesheet", href, onload, onerror }));
  });
  return (await Promise.all([module, sheet]))[0];
}

export const ROOM = new OnDemand(() => import("./room/room.js"));
export const WAITING = new OnDemand(() =>
  styled(import("./waiting/waiting.js"), "/play/waiting/waiting.css"),
);
export const PARTY = new OnDemand(() =>
  styled(import("./party/party.js"), "/play/party/party.css"),
);
export const LOUNGE = new OnDemand(() => import("./tournament/lounge.js"));
export const ENTRY = new OnDemand(() => import("./tournament/entry.js"));

export function isAnyMissing() {
  return [ROOM, WAITING, PARTY, LOUNGE, ENTRY].some((part) => part.hasFailed);
}

/**
 * How an entrant stands, for the pages that they wait on.
 * @param {import("./app.js").App} app
 */
export function tournamentLine(app) {
  return app.tournament && ENTRY.get()?.entryCard(app, app.tournament);
}
