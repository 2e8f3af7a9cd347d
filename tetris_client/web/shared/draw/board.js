/** One board of any size: its well, its garbage meter, its name and its call-outs. */

import { bdi, create, h, patch } from "../dom.js";
import { ordinal, splitNumber } from "../words.js";
import { callOuts, Effects, inDanger } from "./effects.js";
import { WellCanvas } from "./well.js";

/** @typedef {import("../engine/well.js").BoardView} View */
/**
 * @typedef {object} Look
 * @property {import("../generated/tables.js").Palette} palette
 * @property {boolean} ghost
 * @property {boolean} reducedMotion
 * @property {boolean} [plain] Whether the rates and a sprint's splits are left out.
 * @property {boolean} [hidden] Whether wells, held pieces and previews are drawn empty.
 */

const OUT = ["topped_out", "left", "restarted"];
/** The smallest cell, in CSS pixels, at which effects can be made out. */
const LEAST_FOR_EFFECTS = 9;
const CALL_OUT_MS = 1500;

export class Board {
  #well = new WellCanvas();
  #effects = new Effects();
  #meter = create("div.meter");
  #callOut = create("div.call-out", { "aria-hidden": "true" });
  #place = create("b.rank");
  #caption = create("div.caption");
  #chains;
  #cell = 0;
  #batches = "";
  #labelled = "";
  /** @type {View | null} */
  #view = null;
  /** @type {unknown[]} What the canvas shows, to tell when it need not be drawn again. */
  #drawn = [];

  /** @param {boolean} chains Whether the rule set rewards combos and perfect clears. */
  constructor(chains) {
    this.#chains = chains;
    // The call-out lies under the canvas, so it can never hide a cell.
    this.frame = create("div.frame", null, this.#callOut, this.#well.element, this.#place);
    this.element = create("div.board", null, this.#meter, this.frame, this.#caption);
  }

  /** @param {number} cell In CSS pixels. */
  resize(cell) {
    this.#cell = cell;
    this.#drawn = [];
    this.element.style.setProperty("--cell", `${cell}px`);
    this.element.classList.toggle("large", cell > 13);
    this.#well.resize(cell);
  }

  /** For when the next view does not follow from the last, as after a seek. */
  forgetEffects() {
    this.#effects = new Effects();
    this.#view = null;
    patch(this.#callOut);
  }

  /**
   * @param {string} name
   * @param {string} note A word after the name.
   * @param {number} [place] Written over the well.
   */
  label(name, note, place) {
    const wanted = `${name}\n${note}\n${place}`;
    if (wanted === this.#labelled) return;
    this.#labelled = wanted;
    const [stem, number] = splitNumber(name);
    patch(
      this.#caption,
      bdi(stem),
      h("span", null, number),
      h("span.note", null, note && [h("span", null, " · "), note]),
    );
    patch(this.#place, place ? ordinal(place) : "");
  }

  /**
   * Returns the sounds that the change calls for, and the lock if there was one.
   * @param {View} view
   * @param {number} tick
   * @param {number} now
   * @param {Look} look
   */
  update(view, tick, now, look) {
    const changed = view !== this.#view;
    const news = changed ? this.#effects.update(view, now) : null;
    this.#view = view;
    if (!this.element.isConnected) return news;
    const { well, status } = view;
    const { palette, ghost, hidden } = look;
    const spent = OUT.includes(status.outcome ?? "");
    const drawn = [
      well,
      status.piece?.kind,
      `${status.piece?.cells}`,
      palette,
      ghost,
      hidden,
      spent,
    ];
    if (drawn.some((part, index) => part !== this.#drawn[index])) {
      this.#drawn = drawn;
      this.#well.draw(hidden ? [] : well, hidden ? null : status.piece, { palette, ghost, spent });
    }
    const roomy = this.#cell >= LEAST_FOR_EFFECTS;
    if (roomy && !look.reducedMotion && !hidden && this.#effects.draw(this.#well, palette, now)) {
      this.#well.invalidate();
      this.#drawn = [];
    }
    if (roomy && news?.lock) this.#announce(callOuts(news.lock, this.#chains), look.reducedMotion);
    this.element.classList.toggle("in-danger", inDanger(view));
    this.element.classList.toggle("out", spent);
    this.element.classList.toggle("fallen", status.back_at > 0 && !status.outcome);
    this.#showGarbage(status.garbage, tick);
    return news;
  }

  /**
   * Waiting garbage, oldest lowest. Rows that can rise are solid.
   * @param {View["status"]["garbage"]} garbage
   * @param {number} tick
   */
  #showGarbage(garbage, tick) {
    const batches = garbage.map(([rows, readyAt]) => (readyAt <= tick ? rows : -rows));
    if (`${batches}` === this.#batches) return;
    this.#batches = `${batches}`;
    const bars = batches.map((rows) =>
      h(rows > 0 ? "i.ready" : "i", { style: { height: `${Math.abs(rows) * 5}%` } }),
    );
    patch(this.#meter, bars);
  }

  /**
   * @param {[string, string][]} lines
   * @param {boolean} still
   */
  #announce(lines, still) {
    if (!lines.length) return;
    patch(
      this.#callOut,
      lines.map(([text, tone]) => h("b", { className: tone }, text)),
    );
    for (const animation of this.#callOut.getAnimations()) animation.cancel();
    const frames = [
      { opacity: 1, scale: still ? 1 : 1.25 },
      { opacity: 1, scale: 1, offset: 0.08 },
      { opacity: 0.9, scale: 1, offset: 0.65 },
      { opacity: 0, scale: 1 },
    ];
    this.#callOut.animate(frames, CALL_OUT_MS);
  }
}
