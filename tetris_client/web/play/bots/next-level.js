// Which bot to offer. The first screen says so too, and needs nothing else of the ladder.

import { MOST_STARS } from "../../shared/generated/constants.js";

/**
 * As `next_level` in `tetris_core/player/ladder.py`.
 * @param {readonly number[]} stars From level 1.
 */
export function nextLevel(stars) {
  const highest = Math.max(0, ...stars.map((count, index) => (count ? index + 1 : 0)));
  if (!highest || highest < stars.length) return highest + 1;
  return stars.findIndex((count) => count < MOST_STARS) + 1 || highest;
}
