// A move as a small picture: the rows around it, the piece outlined, and the holes that it makes.

import { h } from "../../shared/dom.js";
import { COLUMNS, VISIBLE_ROWS, WellCanvas } from "../../shared/draw/well.js";
import { EMPTY } from "../../shared/generated/constants.js";

/** @typedef {import("../../shared/generated/events.js").Sketch} Sketch */
/** @typedef {import("../../shared/generated/events.js").Cells} Cells */

const CELL = 18;
const LEAST_ROWS = 7;
const SIDES = { top: [-1, 0], right: [0, 1], bottom: [1, 0], left: [0, -1] };

/**
 * A box on each cell, which together have one line round them.
 * @type {(cells: Cells, className: string, top?: number) => import("../../shared/dom.js").Child}
 */
export function cellMarks(cells, className, top = 0) {
  return cells.map(([row, column]) => {
    /** @type {Record<string, string>} */
    const style = { "--row": `${row - top}`, "--column": `${column}` };
    for (const [side, [down, across]] of Object.entries(SIDES)) {
      const joined = cells.some((it) => it[0] === row + down && it[1] === column + across);
      if (joined) style[`border-${side}-width`] = "0";
    }
    return h("i.cell-mark", { className, style });
  });
}

/**
 * The rows to draw, so that all these cells show.
 * @param {readonly (readonly number[])[]} cells
 */
export function rowsAround(cells) {
  const used = cells.map(([row]) => row);
  const top = Math.min(...used) - 1;
  const bottom = Math.min(VISIBLE_ROWS, Math.max(Math.max(...used) + 2, top + LEAST_ROWS));
  const rows = Math.max(LEAST_ROWS, bottom - top);
  return { top: bottom - rows, rows };
}

/**
 * @param {Sketch} move
 * @param {"bad" | "good"} tone
 * @param {{top: number, rows: number}} part
 * @param {import("../../shared/generated/tables.js").Palette} palette
 */
export function sketchView({ stack, kind, cells, holes }, tone, { top, rows }, palette) {
  const letters = Array.from({ length: rows }, (_, n) => [
    ...(stack[stack.length - VISIBLE_ROWS + top + n] ?? EMPTY.repeat(COLUMNS)),
  ]);
  for (const [row, column] of cells) letters[row - top][column] = kind;
  const lines = letters.map((line) => line.join(""));
  /** @param {HTMLElement} holder */
  function draw(holder) {
    const canvas = new WellCanvas(rows);
    canvas.resize(CELL);
    canvas.draw(lines, null, { palette });
    holder.append(canvas.element);
  }
  const shown = holes.filter(([row]) => row < top + rows);
  return h(
    "span.sketch",
    { style: { "--rows": `${rows}` }, "aria-hidden": "true" },
    h("span", { key: lines.join(), created: draw }),
    cellMarks(cells, tone, top),
    shown.map((cell) => cellMarks([cell], "hole", top)),
  );
}
