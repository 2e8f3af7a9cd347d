// Modal dialogs, stacked over the screen. The browser keeps the focus in them and gives it back.

import { LOAD_FAILED, raiseMessages, toast } from "../ui/messages.js";
import { newId } from "./controls.js";
import { bdi, button, h } from "./dom.js";

/**
 * @typedef {{element: HTMLElement, update?: () => void, close?: () => void, title: string, wide?: boolean, isOver?: () => boolean}} DialogView
 * It closes by itself once `isOver`. So does it when a button of the class `closes` is pressed.
 */

export class Dialogs {
  /** @type {{view: DialogView, dialog: HTMLDialogElement}[]} */
  #stack = [];
  /** @type {unknown} What fetches the dialog that is on its way. */
  #loading = null;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get count() {
    return this.#stack.length;
  }

  /** @param {DialogView} view */
  open(view) {
    const heading = h("h2", { id: newId() }, bdi(view.title));
    const bar = h(
      "div.bar",
      null,
      heading,
      button("Close", () => this.#close(dialog), "small"),
    );
    const dialog = h("dialog.sheet", { "aria-labelledby": heading.id }, bar, view.element);
    dialog.classList.toggle("wide", Boolean(view.wide));
    dialog.onclose = () => this.#close(dialog);
    dialog.onclick = ({ target }) => {
      if (target instanceof Element && target.closest(".closes")) this.#close(dialog);
    };
    this.#stack.push({ view, dialog });
    document.body.append(dialog);
    view.update?.();
    dialog.showModal();
    raiseMessages();
    this.#onChange();
  }

  /**
   * Open one whose module is fetched when it is first wanted, which keeps the first load small.
   * @param {() => Promise<DialogView>} fetchView
   */
  async load(fetchView) {
    this.#loading = fetchView;
    const view = await fetchView().catch((error) => {
      console.error(error);
      toast(LOAD_FAILED);
    });
    // A second click, or the start of a match, may have come meanwhile.
    if (!view || this.#loading !== fetchView) return;
    this.#loading = null;
    this.open(view);
  }

  update() {
    for (const { view, dialog } of [...this.#stack]) {
      if (view.isOver?.()) this.#close(dialog);
      else view.update?.();
    }
  }

  closeTop() {
    const top = this.#stack.at(-1);
    if (top) this.#close(top.dialog);
  }

  closeAll() {
    this.#loading = null;
    while (this.count) this.closeTop();
  }

  /** @param {HTMLDialogElement} dialog */
  #close(dialog) {
    const index = this.#stack.findIndex((each) => each.dialog === dialog);
    if (index < 0) return;
    this.#stack.splice(index, 1)[0].view.close?.();
    dialog.close();
    dialog.remove();
    raiseMessages();
    this.#onChange();
  }
}
