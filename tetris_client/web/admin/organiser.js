// What every page of the console is given: the server's state, and ways to act on it.

import { redraw } from "../shared/dom.js";
import { isLoopback } from "../shared/links.js";
import { Dialogs } from "../shared/ui/dialogs.js";
import { toast } from "../shared/ui/messages.js";
import { confirmDialog } from "../shared/ui/prompts.js";
import { call, errorMessage } from "./api.js";
import { requestForm } from "./forms.js";

/**
 * @typedef {() => Promise<() => void>} Fetch Gets what the overview lacks. The function that it
 *   returns is called to take the answer in, unless the answer is out of date by then.
 */
/**
 * @typedef {object} Page
 * @property {() => import("../shared/dom.js").Child} view
 * @property {Fetch} [fetch]
 * @property {() => void} [open] Called each time that the page is gone to.
 */

export class Organiser {
  dialogs = new Dialogs();
  /** The one of the server's links that is shown to players. */
  chosenLink = "";
  /** Grows when an action begins or ends, so that an answer from before can be dropped. */
  revision = 0;
  acting = 0;
  /** Whether the page should drop the rows of those who have gone, after the next poll. */
  wantsFreshPage = false;
  /** @type {Set<Fetch>} Those of the dialogs that are open. */
  fetches = new Set();
  #refresh;

  /**
   * @param {import("../shared/catalog.js").Catalog} catalog
   * @param {import("./answers.js").Overview} overview
   * @param {() => Promise<void>} refresh
   */
  constructor(catalog, overview, refresh) {
    this.catalog = catalog;
    this.overview = overview;
    this.#refresh = refresh;
  }

  /** The server's own links, and the address of this page if that is another. */
  get links() {
    const links = [...new Set([...this.overview.links, location.origin])];
    return [...links.filter((link) => !isLoopback(link)), ...links.filter(isLoopback)];
  }

  get link() {
    return this.chosenLink || this.links[0];
  }

  /**
   * The badge that a player has chosen, if they are here.
   * @param {string} name
   */
  badgeOf(name) {
    return this.overview.players.find((it) => it.name === name)?.badge;
  }

  /**
   * Throws ApiError.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async send(method, path, body) {
    this.acting += 1;
    this.revision += 1;
    try {
      return await call(method, path, body);
    } finally {
      this.acting -= 1;
      this.revision += 1;
      this.refresh();
    }
  }

  refresh() {
    void this.#refresh();
  }

  /**
   * As `send`, but a refusal is shown in a toast.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  act(method, path, body, done = "") {
    this.send(method, path, body).then(() => done && toast(done), showRefusal);
  }

  /**
   * Change a setting. Its control shows the new value at once, and the old one after a refusal.
   * @template {object} T
   * @param {string} path
   * @param {object} body
   * @param {T} shown The answer from which the control is drawn.
   * @param {Partial<T>} changed
   */
  change(path, body, shown, changed) {
    const before = { ...shown };
    Object.assign(shown, changed);
    this.send("PATCH", path, body).catch((error) => {
      for (const field in changed) shown[field] = before[field];
      redraw();
      showRefusal(error);
    });
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {string} verb
   * @param {() => void} act
   */
  confirm(title, text, verb, act) {
    this.dialogs.open(confirmDialog(title, text, verb, act));
  }

  /**
   * A dialog with an answer of its own, which is kept up to date while it is open.
   * @param {import("../shared/ui/dialogs.js").Dialog} dialog
   * @param {Fetch} [fetch]
   */
  openLive(dialog, fetch) {
    if (fetch) {
      this.fetches.add(fetch);
      dialog.close = () => this.fetches.delete(fetch);
      this.refresh();
    }
    this.dialogs.open(dialog);
  }

  /**
   * A form in a dialog, which closes once the server has agreed.
   * @param {string} title
   * @param {string} verb
   * @param {() => Promise<unknown>} submit
   * @param {() => import("../shared/dom.js").Child} fields
   * @param {{fetch?: Fetch, isReady?: () => boolean}} [options]
   */
  ask(title, verb, submit, fields, { fetch, isReady } = {}) {
    let isDone = false;
    const finish = async () => {
      await submit();
      isDone = true;
    };
    this.openLive(
      { title, view: requestForm(verb, finish, fields, isReady), isOver: () => isDone },
      fetch,
    );
    const first = document.querySelector("dialog:last-of-type :is(input, select, textarea)");
    if (first instanceof HTMLElement) first.focus();
  }
}

/** @param {unknown} error */
export function showRefusal(error) {
  toast(errorMessage(error), 8);
}
