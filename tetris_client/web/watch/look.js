/** How the projector draws, whatever a player has chosen in the same browser. */

import { bdi, h } from "../shared/dom.js";
import { badge } from "../shared/draw/badge.js";
import { contextOf } from "../shared/draw/tiles.js";
import { PALETTES } from "../shared/generated/tables.js";
import { splitNumber } from "../shared/words.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const chosen = new URLSearchParams(location.search).get("palette") ?? "";

export const look = {
  palette: PALETTES[Object.hasOwn(PALETTES, chosen) ? chosen : "standard"],
  get reducedMotion() {
    return still.matches;
  },
};

/** The page's unit of length, in CSS pixels. It grows with the screen. */
export function rem() {
  return Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
}

export const { fontFamily } = getComputedStyle(document.documentElement);
const ruler = contextOf(document.createElement("canvas"));

/**
 * The width of a name in bold, in CSS pixels.
 * @type {(text: string, font: number) => number}
 */
export function textWidth(text, font) {
  ruler.font = `700 ${font}px ${fontFamily}`;
  return ruler.measureText(text).width;
}

/**
 * The style with which the style sheets set longer text smaller.
 * @param {number} letters
 */
export function sizedFor(letters) {
  return { "--letters": `${letters}` };
}

/**
 * A badge and a name.
 * @param {string} name
 * @param {string} chosen The badge that the player has chosen, if any.
 * @param {number} [side] The most that the badge will measure, in CSS pixels.
 */
export function nameTag(name, chosen, side = 64) {
  const [stem, number] = splitNumber(name);
  const tag = h(
    "span.name",
    { style: sizedFor(name.length) },
    bdi(stem),
    number && h("span", null, number),
  );
  return h("span.name-tag", null, badge(name, look.palette, side, chosen), tag);
}
