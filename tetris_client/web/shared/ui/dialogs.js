// Modal dialogs, stacked over the screen. The browser keeps the focus in them and gives it back.

import { bdi, button, create, h, mount, redraw } from "../dom.js";
import { tr } from "../translation.js";
import { newId } from "./controls.js";
import { LOAD_FAILED, raiseMessages, toast } from "./messages.js";

/**
 * @typedef {object} Dialog A dialog closes when a button of the class `closes` is pressed.
 * @property {string} title
 * @property {() => import("../dom.js").Child} view If it returns null, what is shown stays.
 * @property {boolean} [wide]
 * @property {() => boolean} [isOver] Asked at each redraw, and closes the dialog when true.
 * @property {() => void} [close] Called when the dialog closes.
 */

export class Dialogs {
  /** @type {(() => void)[]} The function that closes each. */
  #stack = [];
  /** @type {unknown} What fetches the dialog that is on its way. */
  #loading = null;

  get count() {
    return this.#stack.length;
  }

  /** @param {Dialog} dialog */
  open(dialog) {
    const id = newId();
    const className = dialog.wide ? "wide" : "";
    const element = create("dialog.sheet", { className, "aria-labelledby": id });
    const close = () => {
      if (!this.#stack.includes(close)) return;
      this.#stack = this.#stack.filter((each) => each !== close);
      unmount();
      dialog.close?.();
      element.close();
      element.remove();
      raiseMessages();
      redraw();
    };
    /** @type {import("../dom.js").Child} */
    let shown = null;
    const view = () => {
      if (dialog.isOver?.()) queueMicrotask(close);
      else shown = dialog.view() ?? shown;
      const heading = h("h2", { id }, bdi(dialog.title));
      return [h("div.bar", null, heading, button(tr("Close"), close, "small")), shown];
    };
    // A view's handler would redraw between a checkbox's click and its change, and so undo it.
    element.onclick = ({ target }) => {
      if (target instanceof Element && target.closest(".closes")) close();
    };
    element.onclose = close;
    this.#stack.push(close);
    document.body.append(element);
    const unmount = mount(element, view);
    element.showModal();
    raiseMessages();
    redraw();
  }

  /**
   * Open a dialog whose module is fetched when it is first wanted, to keep the first load small.
   * @param {() => Promise<Dialog>} fetchDialog
   */
  async load(fetchDialog) {
    this.#loading = fetchDialog;
    const dialog = await fetchDialog().catch((error) => {
      console.error(error);
      toast(LOAD_FAILED);
    });
    // A second click, or the start of a match, may have come meanwhile.
    if (!dialog || this.#loading !== fetchDialog) return;
    this.#loading = null;
    this.open(dialog);
  }

  closeTop() {
    this.#stack.at(-1)?.();
  }

  closeAll() {
    this.#loading = null;
    while (this.count) this.closeTop();
  }
}
