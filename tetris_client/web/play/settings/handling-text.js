// The values of handling as they are shown. Other games give times in frames, so these do too.

import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { INSTANT } from "../../shared/settings.js";
import { tr } from "../../shared/translation.js";
import { dotted } from "../../shared/words.js";

/** @param {number} factor */
export function softDropText(factor) {
  return factor < INSTANT ? tr("{factor}× gravity", { factor }) : tr("Instant");
}

/** @param {number} ms */
export function timeText(ms) {
  const frames = ((ms * TICKS_PER_SECOND) / 1000).toFixed(1);
  // Translators: F stands for frames.
  return dotted(tr("{number} ms", { number: ms }), tr("{number} F", { number: frames }));
}
