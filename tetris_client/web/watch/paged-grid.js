/** A list that is as large as its box allows, and turns its own pages when that is too small. */

import { fill, h, setText } from "../shared/old/dom.js";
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

/** Counts pages from when it is first asked, so that a list begins at its top. */
export class Pager {
  element = h("p.pager");
  /** @type {number | null} */
  #since = null;

  /** @type {(pages: number, now: number) => number} */
  turn(pages, now) {
    this.#since ??= now;
    const page = Math.floor((now - this.#since) / PAGE_SECONDS) % pages;
    setText(this.element, pages > 1 ? `${page + 1} / ${pages}` : "");
    return page;
  }
}

/** @template T */
export class PagedGrid {
  pages = 1;
  #list = h("ol");
  #pager = new Pager();
  #shape;
  #makeRow;
  #shown = "";

  /**
   * @param {string} label
   * @param {RowShape} shape In rem.
   * @param {(item: T) => HTMLElement} makeRow
   */
  constructor(label, shape, makeRow) {
    this.#shape = shape;
    this.#makeRow = makeRow;
    this.#list.setAttribute("aria-label", label);
    this.element = h("div.paged", null, this.#list, this.#pager.element);
  }

  /** @type {(items: readonly T[], now: number) => void} */
  show(items, now) {
    const [width, height] = [this.element.clientWidth / rem(), this.element.clientHeight / rem()];
    if (!width || !height) return;
    const { pages, perPage, columns, rows, size } = fitRows(
      items.length,
      width,
      height,
      this.#shape,
    );
    const first = this.#pager.turn(pages, now) * perPage;
    const page = items.slice(first, first + perPage);
    const wanted = JSON.stringify([page, columns, size]);
    this.pages = pages;
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    for (const [name, value] of Object.entries({ columns, rows, row: `${size}rem` })) {
      this.#list.style.setProperty(`--${name}`, `${value}`);
    }
    fill(this.#list, ...page.map(this.#makeRow));
  }
}
