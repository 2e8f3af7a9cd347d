/** The scenery behind a game. It is a style sheet's background, so a frame draws none of it. */

import { create } from "../../shared/dom.js";
import { levelOf } from "../../shared/engine/gravity.js";
import { FADE_SECONDS, LANDSCAPE_COUNT, ROWS_A_LANDSCAPE } from "./generated/tables.js";

const holder = create("div.landscape");
/** @type {number | null} */
let shown = null;

/**
 * @param {import("../../shared/draw/figures.js").RuleData} data
 * @param {import("../../shared/generated/events.js").Status} status
 */
export function landscapeAt(data, status) {
  const levelsGained = levelOf(data, status) - data.rules.gravity.first_level;
  const byRows = data.versus ? Math.floor(status.lines / ROWS_A_LANDSCAPE) : 0;
  return (levelsGained + byRows) % LANDSCAPE_COUNT;
}

/**
 * This may be called on every frame.
 * @param {number | null} number With null there is none.
 * @param {boolean} [fades]
 */
export function showLandscape(number, fades) {
  if (number === shown) return;
  shown = number;
  if (number === null) {
    holder.replaceChildren();
    holder.remove();
    return;
  }
  const [before, picture] = [[...holder.children], create(`div.landscape-${number}`)];
  const removeOld = () => {
    for (const old of before) old.remove();
  };
  holder.append(picture);
  if (!holder.isConnected) document.body.prepend(holder);
  if (fades) picture.animate({ opacity: [0, 1] }, FADE_SECONDS * 1000).onfinish = removeOld;
  else removeOld();
}
