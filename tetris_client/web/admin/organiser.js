// What every view of the console is given: the server's state, and ways to act on it.

import { isLoopback } from "../shared/links.js";
import { form } from "../shared/old/controls.js";
import { Dialogs } from "../shared/old/dialogs.js";
import { h } from "../shared/old/dom.js";
import { confirmDialog } from "../shared/old/prompts.js";
import { toast } from "../shared/ui/messages.js";
import { call, errorMessage } from "./api.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => void} update
 * @property {() => Promise<() => void>} [fetch] Gets what the overview lacks. What it returns is
 *   called to take that in, unless it is out of date by then.
 */

export class Organiser {
  dialogs = new Dialogs(() => {});
  /** The one of the server's links that is shown to players. */
  chosenLink = "";
  /** It grows when an action begins or ends, so that an answer from before can be dropped. */
  revision = 0;
  acting = 0;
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
   * The same, but a refusal is shown in a toast.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  act(method, path, body, done = "") {
    this.send(method, path, body).then(() => done && toast(done), showRefusal);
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
   * A form that shows a refusal, and keeps what was typed.
   * @param {string} verb
   * @param {() => Promise<unknown>} submit
   * @param {import("../shared/old/dom.js").Child[]} children
   */
  form(verb, submit, ...children) {
    const problem = h("p.problem", { role: "alert" });
    let isSending = false;
    async function send() {
      if (isSending) return;
      isSending = true;
      problem.textContent = "";
      await submit().catch((error) => {
        problem.textContent = errorMessage(error);
      });
      isSending = false;
    }
    return form(send, ...children, h("button.primary.small", null, verb), problem);
  }

  /**
   * Such a form of one text field, which is emptied once the server has agreed.
   * @param {string} verb
   * @param {{element: HTMLElement, input: HTMLInputElement}} field
   * @param {(text: string) => Promise<unknown>} submit
   */
  textForm(verb, { element, input }, submit) {
    const send = async () => {
      await submit(input.value);
      input.value = "";
    };
    return this.form(verb, send, element);
  }

  /**
   * Such a form in a dialog, which closes once the server has agreed.
   * @param {string} title
   * @param {string} verb
   * @param {() => Promise<unknown>} submit
   * @param {import("../shared/old/dom.js").Child[]} children
   */
  ask(title, verb, submit, ...children) {
    let isDone = false;
    const finish = async () => {
      await submit();
      isDone = true;
      this.dialogs.update();
    };
    const element = this.form(verb, finish, ...children);
    this.dialogs.open({ title, element, isOver: () => isDone });
    const first = element.querySelector("input, select");
    if (first instanceof HTMLElement) first.focus();
  }
}

/** @param {unknown} error */
export function showRefusal(error) {
  toast(errorMessage(error), 8);
}
