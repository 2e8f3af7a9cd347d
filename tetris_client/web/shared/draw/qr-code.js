/** A QR code, from the rows that the server has worked out. */

import { h } from "../dom.js";
import { tr } from "../translation.js";
import { contextOf } from "./tiles.js";

/** The white border that a scanner needs, in squares. */
const QUIET_ZONE = 3;

/**
 * A canvas of the class `code`, with a pixel for each square. A style sheet makes it large.
 * @param {string} link
 * @param {string[]} rows Of "0" and "1".
 */
export function qrCode(link, rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  /** @param {HTMLCanvasElement} canvas */
  const created = (canvas) => {
    const context = contextOf(canvas);
    // A dark mode may change a background, but not a picture.
    context.fillStyle = "#fff";
    context.fillRect(0, 0, side, side);
    context.fillStyle = "#000";
    rows.forEach((row, y) => {
      [...row].forEach((square, x) => {
        if (square === "1") context.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
      });
    });
  };
  const size = { width: side, height: side };
  const label = tr("A QR code of the link");
  return h("canvas.code", { key: link, ...size, role: "img", "aria-label": label, created });
}
