/** What stands over the well while play waits: the countdown, or a pause. */

import { button, h } from "../dom.js";
import { tr } from "../translation.js";

/** @typedef {import("../net/client-match.js").ClientMatch} ClientMatch */

/**
 * 3, 2 or 1, or 0 when there is no count to show.
 * @param {ClientMatch} match
 */
export function countOf({ phase, serverClock, timeline, time }) {
  if (phase !== "countdown" || !serverClock?.countdown || !timeline) return 0;
  return Math.max(1, Math.min(3, Math.ceil((3 * (timeline.at - time)) / serverClock.countdown)));
}

/** @param {number} count As from `countOf`. */
export function countOverlay(count) {
  return count > 0 && h("div.overlay.count", null, h("b", null, String(count)));
}

/**
 * @param {string} detail
 * @param {(() => void) | null} onResume Null for a player who may not resume.
 */
export function pauseOverlay(detail, onResume) {
  const resume = onResume && button(tr("Resume"), onResume, "primary");
  return h("div.overlay.paused", null, h("b", null, tr("Paused")), h("p", null, detail), resume);
}
