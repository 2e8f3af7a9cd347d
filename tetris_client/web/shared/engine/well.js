/**
 * The well: the cells that have locked.
 *
 * Row 0 is the top visible row and rows grow downward, so the hidden rows are negative.
 */

import { EMPTY, GARBAGE } from "../generated/constants.js";

/** @typedef {readonly string[]} Well Rows of letters, top first, resting on the floor. */
/** @typedef {{columns: number, visible_rows: number, hidden_rows: number}} WellSize */
/** @typedef {import("../generated/events.js").Cells} Cells */
/**
 * @typedef {object} BoardView All that is drawn of one board.
 * @property {Well} well
 * @property {import("../generated/events.js").Status} status
 * @property {import("../generated/events.js").Counts} counts
 * @property {number | null} target The seat that the board's latest attack went to.
 * @property {number | null} [knocked_out_by]
 */

/**
 * Whether this is a locked cell, a wall or the floor.
 * @param {Well} well
 * @param {number} row
 * @param {number} column
 * @param {WellSize} size
 */
export function isSolid(well, row, column, size) {
  if (row >= size.visible_rows || column < 0 || column >= size.columns) return true;
  const index = row - size.visible_rows + well.length;
  return index >= 0 && well[index][column] !== EMPTY;
}

/**
 * Whether cells are free once they are moved `down` and `right`.
 * @param {Well} well
 * @param {Cells} cells
 * @param {number} down
 * @param {number} right
 * @param {WellSize} size
 */
export function fits(well, cells, down, right, size) {
  for (const cell of cells) {
    const row = cell[0] + down;
    if (row < -size.hidden_rows || isSolid(well, row, cell[1] + right, size)) return false;
  }
  return true;
}

/**
 * How many rows below a piece its ghost is.
 * @param {Well} well
 * @param {Cells} cells
 * @param {WellSize} size
 */
export function dropDistance(well, cells, size) {
  let rows = 0;
  while (fits(well, cells, rows + 1, 0, size)) rows += 1;
  return rows;
}

/**
 * The well with a piece added and its full rows deleted; those rows; and whether any held garbage.
 * @param {Well} well
 * @param {Cells} cells
 * @param {string} kind
 * @param {WellSize} size
 */
export function placeAndClear(well, cells, kind, size) {
  const top = Math.min(size.visible_rows - well.length, ...cells.map(([row]) => row));
  const rows = [...well];
  while (rows.length < size.visible_rows - top) rows.unshift(EMPTY.repeat(size.columns));
  for (const [row, column] of cells) {
    const line = rows[row - top];
    rows[row - top] = line.slice(0, column) + kind + line.slice(column + 1);
  }
  const cleared = rows.flatMap((line, index) => (line.includes(EMPTY) ? [] : [top + index]));
  return {
    well: trimmed(rows.filter((line) => line.includes(EMPTY))),
    cleared,
    hadGarbage: cleared.some((row) => rows[row - top].includes(GARBAGE)),
  };
}

/**
 * The well pushed up by garbage rows. It may then be taller than its size allows.
 * @param {Well} well
 * @param {number} rows
 * @param {number} hole
 * @param {WellSize} size
 * @returns {Well}
 */
export function raised(well, rows, hole, size) {
  const line = GARBAGE.repeat(hole) + EMPTY + GARBAGE.repeat(size.columns - hole - 1);
  return [...well, ...Array(rows).fill(line)];
}

/** @param {Well} well */
export function garbageRows(well) {
  return well.filter((line) => line.includes(GARBAGE)).length;
}

/**
 * The well without the empty rows at its top.
 * @param {Well} well
 * @returns {Well}
 */
export function trimmed(well) {
  const first = well.findIndex((line) => line !== EMPTY.repeat(line.length));
  return first < 0 ? [] : well.slice(first);
}

/**
 * @param {Well} one
 * @param {Well} other
 */
export function sameWell(one, other) {
  return one.length === other.length && one.every((line, index) => line === other[index]);
}
