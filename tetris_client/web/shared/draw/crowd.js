/** Many small boards in a grid. */

import { COLUMNS, VISIBLE_ROWS } from "./well.js";

/** A board's width and height in cells, with its meter and the room where pieces appear. */
const ACROSS = COLUMNS + 1.2;
const DOWN = VISIBLE_ROWS + 1.4;
const GAP = 4;
const LARGEST_CELL = 34;

/** Sizes of a name, each with the smallest cell that is worth giving one so large. */
const NAME_SIZES = [
  [20, 16],
  [15, 10],
  [12, 6],
  [11, 3.6],
  [0, 0],
];

/**
 * The largest equal wells that fit, and the size of their names: 0 if there is no room.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
export function arrange(count, width, height) {
  let best = { columns: 1, cell: 0, nameSize: 0 };
  for (const [nameSize, least] of NAME_SIZES) {
    best = { columns: 1, cell: 0, nameSize };
    for (let columns = 1; columns <= count; columns++) {
      const across = (width / columns - GAP) / ACROSS;
      const down = (height / Math.ceil(count / columns) - GAP - nameSize * 1.6) / DOWN;
      const cell = Math.min(across, down, LARGEST_CELL);
      if (cell > best.cell) best = { columns, cell, nameSize };
    }
    if (best.cell >= least) break;
  }
  return { ...best, columns: Math.ceil(count / Math.ceil(count / best.columns)) };
}
