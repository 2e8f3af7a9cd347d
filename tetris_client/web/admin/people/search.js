// Searching all of the server's players, a page at a time.

import { button, h } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { TextField } from "../../shared/ui/controls.js";
import { Polled } from "../polled.js";

const TYPING_MS = 250;
const GOOD_FOR_SECONDS = 10;

export class PlayerSearch {
  /** @type {(() => void) | undefined} Called when other players are wanted. */
  onChange;
  /** What was typed before the last pause, since each search reads every name on the server. */
  #text = "";
  /** @type {string[]} Where each page after the first begins, up to the one that is shown. */
  #starts = [];
  #organiser;
  /** @type {Polled<import("../answers.js").PlayerPage>} */
  #page;

  /**
   * @param {import("../organiser.js").Organiser} organiser
   * @param {string} label
   * @param {() => boolean} isWanted
   */
  constructor(organiser, label, isWanted = () => true) {
    this.#organiser = organiser;
    const query = () =>
      new URLSearchParams({ search: this.#text, after: this.#starts.at(-1) ?? "" });
    const path = () => (isWanted() && this.#text === this.typed ? `players?${query()}` : "");
    this.#page = new Polled(organiser, path, GOOD_FOR_SECONDS);
    this.fetch = this.#page.fetch;
    this.field = new TextField(label, { type: "search", maxLength: 100 });
    let timer = 0;
    this.field.onInput = () => {
      this.rewind();
      clearTimeout(timer);
      timer = setTimeout(() => {
        this.#text = this.typed;
        organiser.refresh();
      }, TYPING_MS);
    };
  }

  /** @returns {string} */
  get typed() {
    return this.field.value.trim();
  }

  /** Undefined until the server has answered. */
  get players() {
    return this.#page.answer?.players;
  }

  rewind() {
    this.#starts = [];
    this.#page.expire();
    this.onChange?.();
  }

  /** The buttons to the other pages, if there are any. */
  pager() {
    const [starts, next] = [this.#starts, this.#page.answer?.next];
    /** @type {(label: string, to: string[] | null) => import("../../shared/dom.js").Child} */
    const turn = (label, to) =>
      button(label, () => to && this.#turnTo(to), "small", { disabled: !to });
    return (
      (Boolean(next) || starts.length > 0) &&
      h(
        "div.row.more",
        null,
        turn(tr("Previous"), starts.length ? starts.slice(0, -1) : null),
        turn(tr("Next"), next ? [...starts, next] : null),
      )
    );
  }

  /** @param {string[]} starts */
  #turnTo(starts) {
    this.#starts = starts;
    this.onChange?.();
    this.#organiser.refresh();
  }
}
