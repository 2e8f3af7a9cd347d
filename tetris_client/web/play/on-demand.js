// The parts of the page that a game alone does not need. Leaving them out keeps the first load small.

import { redraw } from "../shared/dom.js";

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

export const ROOM = new OnDemand(() => import("./room/room.js"));
export const LOUNGE = new OnDemand(() => import("./tournament/lounge.js"));
export const ENTRY = new OnDemand(() => import("./tournament/entry.js"));

export function isAnyMissing() {
  return [ROOM, LOUNGE, ENTRY].some((part) => part.hasFailed);
}

/**
 * How an entrant stands, for the pages that they wait on.
 * @param {import("./app.js").App} app
 */
export function tournamentLine(app) {
  return app.tournament && ENTRY.get()?.entryCard(app, app.tournament);
}
