/** A picture that is made of cells, for a menu. */

import { h } from "../dom.js";
import { contextOf, tile } from "./tiles.js";

/** In the canvas's own pixels, which is enough for the largest that any screen shows. */
const CELL = 40;

/**
 * A canvas of the class `cells`, which fits whatever box a style sheet gives it.
 * @param {readonly string[]} rows Cells by their letters. A dot is empty, and lower case a ghost.
 * @param {import("../generated/tables.js").Palette} palette
 */
export function picture(rows, palette) {
  /** @param {HTMLCanvasElement} canvas */
  const created = (canvas) => {
    const context = contextOf(canvas);
    for (const [y, row] of rows.entries()) {
      for (const [x, letter] of [...row].entries()) {
        if (letter !== ".") context.drawImage(tile(letter, CELL, palette), x * CELL, y * CELL);
      }
    }
  };
  const size = { width: CELL * rows[0].length, height: CELL * rows.length };
  const key = `${rows} ${JSON.stringify(palette)}`;
  return h("canvas.cells", { key, ...size, "aria-hidden": "true", created });
}
