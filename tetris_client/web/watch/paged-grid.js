/** A list that is as large as its box allows, and turns its own pages when that is too small. */

import { h, memo, redraw, redrawIn } from "../shared/dom.js";
import { rem } from "./look.js";

export const PAGE_SECONDS = 7;

/**
 * @typedef {object} RowShape Lengths include the gap between rows.
 * @property {number} aspect The least width, in heights.
 * @property {number} least The least height that can be read from afar.
 * @property {number} most
 */

/**
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @param {RowShape} shape
 */
function fitRows(count, width, height, { aspect, least, most }) {
  const mostColumns = Math.max(1, Math.floor(width / (aspect * least)));
  const pages = Math.ceil(count / (mostColumns * Math.max(1, Math.floor(height / least)))) || 1;
  const perPage = Math.ceil(count / pages) || 1;
  let best = { pages, perPage, columns: 1, rows: 1, size: 0 };
  for (let columns = 1; columns <= mostColumns; columns++) {
    const rows = Math.ceil(perPage / columns);
    const size = Math.min(most, height / rows, width / columns / aspect);
    if (size > best.size) best = { pages, perPage, columns, rows, size };
  }
  return best;
}

/** Turns pages from when it is first asked, so that a list begins at its top. */
export class Pager {
  /** @type {number | null} */
  #since = null;

  /**
   * The index of the page to show, and a label that says which it is.
   * @param {number} pages
   * @param {number} now
   * @param {number} seconds For which a page stays.
   */
  turn(pages, now, seconds = PAGE_SECONDS) {
    this.#since ??= now;
    const age = now - this.#since;
    const page = Math.floor(age / seconds) % pages;
    if (pages > 1) redrawIn(seconds - (age % seconds));
    return { page, label: h("p.pager", null, pages > 1 && `${page + 1} / ${pages}`) };
  }
}

/** @template T */
export class PagedGrid {
  pages = 1;
  #pager = new Pager();
  #label;
  #shape;
  #rowView;
  /** The size of the box, in rem. */
  #size = { width: 0, height: 0 };
  #observer = new ResizeObserver(([{ target }]) => {
    this.#size = { width: target.clientWidth / rem(), height: target.clientHeight / rem() };
    redraw();
  });

  /**
   * @param {string} label
   * @param {RowShape} shape In rem.
   * @param {(item: T) => import("../shared/dom.js").Child} rowView
   */
  constructor(label, shape, rowView) {
    this.#label = label;
    this.#shape = shape;
    this.#rowView = rowView;
  }

  /**
   * @param {readonly T[]} items
   * @param {number} now
   */
  view(items, now) {
    /** @param {HTMLElement} box */
    const created = (box) => {
      this.#observer.disconnect();
      this.#observer.observe(box);
    };
    const { width, height } = this.#size;
    if (!width || !height) return h("div.paged", { created });
    const { pages, perPage, columns, rows, size } = fitRows(
      items.length,
      width,
      height,
      this.#shape,
    );
    this.pages = pages;
    const { page, label } = this.#pager.turn(pages, now);
    const shown = items.slice(page * perPage, (page + 1) * perPage);
    const style = { "--columns": `${columns}`, "--rows": `${rows}`, "--row": `${size}rem` };
    const list = memo("ol", { "aria-label": this.#label, style }, shown, () =>
      shown.map(this.#rowView),
    );
    return h("div.paged", { created }, list, label);
  }
}
