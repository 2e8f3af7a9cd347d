/** How the room on a screen is shared out among the boards. Lengths are in cells unless said. */

/** A well with its rim and its meter. */
const BOARD = 11;
const NARROW_SIDE = 2.9;
const WIDE_SIDE = 4.4;
const NARROW = BOARD + NARROW_SIDE + 0.2;
const WIDE = BOARD + 2 * WIDE_SIDE + 1;
/** A well, with the row above its rim in which a piece is seen first. */
const HEIGHT = 21.2;
/** In CSS pixels. */
const CAPTION = 26;
const LARGEST_CELL = 52;
const LARGE_CROWD = 30;

/**
 * @typedef {object} Layout
 * @property {number} cell Of a full-sized board, in CSS pixels.
 * @property {number} side The width of a column beside it.
 * @property {boolean} wide Whether it has two such columns.
 * @property {"none" | "panel" | "crowd" | "inset"} others Where the other boards go: a second
 *   full-sized board, a grid, or one small board in the side column.
 * @property {number} spare The width that is left for a grid, in CSS pixels.
 */

/**
 * @param {number} seats
 * @param {boolean} equal Whether a duel's boards must be of one size, as for a spectator.
 * @param {boolean} named Whether a lone full-sized board has its name under it.
 * @param {number} width In CSS pixels.
 * @param {number} height In CSS pixels.
 * @returns {Layout}
 */
export function layOut(seats, equal, named, width, height) {
  /** @type {(across: number, caption?: number) => number} */
  const cellFor = (across, caption = named ? CAPTION : 0) =>
    Math.min(width / across, (height - caption) / HEIGHT, LARGEST_CELL);
  const most = cellFor(NARROW);
  /** @type {(cell: number, wide: boolean, others: Layout["others"]) => Layout} */
  const layout = (cell, wide, others) => {
    const spare = width - cell * (wide ? WIDE : NARROW);
    const extra = others === "none" || others === "inset" ? Math.min(1.3, spare / cell) : 0;
    return { cell, side: wide ? WIDE_SIDE : NARROW_SIDE + extra, wide, others, spare };
  };
  // A better arrangement is worth a slightly smaller well, but no more than that.
  const least = 0.86 * most;
  if (seats === 1) {
    const wide = cellFor(WIDE) >= least;
    return layout(wide ? cellFor(WIDE) : most, wide, "none");
  }
  if (seats === 2) {
    const [wide, narrow] = [cellFor(2 * WIDE + 1, CAPTION), cellFor(2 * NARROW + 1, CAPTION)];
    if (wide >= least) return layout(wide, true, "panel");
    if (narrow >= least || equal) return layout(narrow, false, "panel");
  }
  const roomy = cellFor(WIDE + (seats > LARGE_CROWD ? 28 : 14));
  if (roomy >= least) return layout(roomy, true, "crowd");
  if (cellFor(NARROW + 6) >= least) return layout(cellFor(NARROW + 6), false, "crowd");
  return layout(most, false, "inset");
}
