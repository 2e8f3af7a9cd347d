/** A player's badge: a piece that they have chosen, or else one that follows from their name. */

import { h } from "../dom.js";
import { SHAPES } from "../generated/tables.js";
import { drawPiece } from "./pieces.js";
import { contextOf, pixelRatio, tile } from "./tiles.js";

/**
 * The kind of piece. A test holds it equal to the window's.
 * @param {string} name
 */
export function badgeKind(name) {
  let hash = 0;
  for (const letter of name) hash = (hash * 31 + (letter.codePointAt(0) ?? 0)) % 1000003;
  return /** @type {keyof typeof SHAPES} */ (Object.keys(SHAPES)[hash % 7]);
}

/**
 * The piece whose shape a badge has, and the one whose colour.
 * @param {string} name
 * @param {string} chosen
 */
export function badgeKinds(name, chosen) {
  return /** @type {(keyof typeof SHAPES)[]} */ ([...(chosen || badgeKind(name).repeat(2))]);
}

/**
 * A square canvas of the class `badge`, whose size and corners are left to a style sheet.
 * @param {string} name
 * @param {import("../generated/tables.js").Palette} palette
 * @param {number} [side] About how large it will be shown, in CSS pixels.
 * @param {string} [chosen] The piece whose shape it has and the one whose colour, as in "TZ".
 */
export function badge(name, palette, side = 36, chosen = "") {
  const [shape, kind] = badgeKinds(name, chosen);
  const size = Math.round(side * pixelRatio());
  /** @param {HTMLCanvasElement} canvas */
  const created = (canvas) => {
    /** @type {[number, number][]} */
    const cells = [...SHAPES[shape]].map(Number).map((place) => [place >> 2, place & 3]);
    const context = contextOf(canvas);
    context.fillStyle = `${palette.cells[kind]}30`;
    context.fillRect(0, 0, size, size);
    // A badge is how others know a player, so it looks the same whatever the skin.
    const picture = tile(kind, Math.round(size / 5), { ...palette, skin: undefined });
    drawPiece(context, picture, cells, size / 2, size / 2);
  };
  const key = `${shape} ${kind} ${palette.cells[kind]} ${size}`;
  return h("canvas.badge", { key, width: size, height: size, "aria-hidden": "true", created });
}
