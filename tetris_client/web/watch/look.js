/** How the projector draws, whatever a player has chosen in the same browser. */

import { badge } from "../shared/old/badge.js";
import { bdi, h } from "../shared/old/dom.js";
import { PALETTES } from "../shared/palette.js";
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

/**
 * A badge and a name.
 * @param {string} name
 * @param {number} [side] The most that the badge will measure, in CSS pixels.
 */
export function nameTag(name, side = 64) {
  const [stem, number] = splitNumber(name);
  const tag = h("span.name", null, bdi(stem), number && h("span", null, number));
  tag.style.setProperty("--letters", `${name.length}`);
  return h("span.name-tag", null, badge(name, look.palette, side), tag);
}
