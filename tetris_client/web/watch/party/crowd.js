/** Everyone's small board under the boss, with a shield on those who have blocked. */

import { h, memo, redraw } from "../../shared/dom.js";
import { wholePixels } from "../../shared/draw/tiles.js";
import { COLUMNS, VISIBLE_ROWS, WellCanvas } from "../../shared/draw/well.js";
import { tr } from "../../shared/translation.js";
import { hidesBoards } from "../../shared/ui/pause.js";
import { look, rem, textWidth } from "../look.js";
import { LEAST_FONT } from "./mountain-layout.js";
import { shortName } from "./short-name.js";

const GAP = 6;
/** In ems: the least width that is worth a name, and the height of its line. */
const [NAME_WIDTH, NAME_LINE] = [4.2, 1.4];

/**
 * The largest wells that fit, with names if those can be read. Lengths are in CSS pixels.
 * @type {(count: number, width: number, height: number, font: number) => {cell: number, seat: number, hasNames: boolean}}
 */
function fitWells(count, width, height, font) {
  let best = { cell: 0, seat: 0, hasNames: false };
  for (const hasNames of [true, false]) {
    for (let rows = 1; rows <= count; rows++) {
      const seat = Math.floor(width / Math.ceil(count / rows));
      const tall = height / rows - GAP - (hasNames ? NAME_LINE * font : 0);
      const cell = Math.min((seat - GAP) / COLUMNS, tall / VISIBLE_ROWS);
      const isLegible = !hasNames || (seat >= NAME_WIDTH * font && cell >= 3);
      if (isLegible && cell > best.cell) best = { cell, seat, hasNames };
    }
    if (best.cell) break;
  }
  return best;
}

export class Crowd {
  #match;
  /** @type {{well: WellCanvas, drawn: unknown, cell: number}[]} */
  #seats = [];
  #size = { width: 0, height: 0 };
  #cell = 0;
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
    redraw();
  });

  /** @param {import("../../shared/net/client-match.js").ClientMatch} match */
  constructor(match) {
    this.#match = match;
  }

  close() {
    this.#observer.disconnect();
  }

  /** @param {number} seat */
  wellOf(seat) {
    this.#seats[seat] ??= { well: new WellCanvas(VISIBLE_ROWS), drawn: null, cell: 0 };
    return this.#seats[seat].well.element;
  }

  /** @param {readonly number[]} blockers */
  view(blockers) {
    const { names } = this.#match;
    const font = Math.max(LEAST_FONT, Math.floor((names.length > 12 ? 1 : 1.4) * rem()));
    const fit = fitWells(names.length, this.#size.width, this.#size.height, font);
    this.#cell = wholePixels(fit.cell);
    const style = {
      "--seat": `${fit.seat}px`,
      "--cell": `${this.#cell}px`,
      "font-size": `${font}px`,
    };
    const rows = names.map((name, seat) => {
      const hasLeft = this.#match.confirmed(seat)?.status.outcome === "left";
      const className = hasLeft ? "left" : blockers.includes(seat) ? "blocked" : "";
      return memo("li", { className }, [name, names.length, fit.seat, fit.hasNames, font], () => [
        h("div", null, this.wellOf(seat), h("i.shield")),
        fit.hasNames &&
          h(
            "bdi",
            null,
            shortName(names, seat, (text) => textWidth(text, font) < fit.seat - 4),
          ),
      ]);
    });
    const created = (/** @type {HTMLElement} */ box) => this.#observer.observe(box);
    return h("ol.small-boards", { "aria-label": tr("Players"), style, created }, rows);
  }

  frame() {
    const hidden = hidesBoards(this.#match);
    this.#seats.forEach((seat, number) => {
      const view = hidden ? null : this.#match.confirmed(number);
      if (view === seat.drawn && seat.cell === this.#cell) return;
      if (seat.cell !== this.#cell) seat.well.resize(this.#cell);
      [seat.drawn, seat.cell] = [view, this.#cell];
      // A fall is not put on show: the well is simply empty a little early.
      seat.well.draw(view && !view.status.back_at ? view.well : [], view?.status.piece, look);
    });
  }
}
