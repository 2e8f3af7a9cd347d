/** The mapping from the server's clock to a match's ticks. */

import { TICKS_PER_SECOND } from "../generated/constants.js";

/**
 * The match stands on `tick` until the time `at`, and then runs, as far as `until` if that is set.
 * @typedef {import("../generated/events.js").Timeline} Timeline
 */

/**
 * The tick that is open for keystrokes at this time.
 * @param {Timeline} timeline
 * @param {number} time
 */
export function tickAt({ tick, at, until }, time) {
  // The hair added makes `tickAt(timeOf(n))` equal n despite rounding.
  const open = tick + Math.max(0, Math.floor((time - at) * TICKS_PER_SECOND + 1e-6));
  return Math.min(open, until ?? open);
}

/**
 * When a tick opens, were there no pause.
 * @param {Timeline} timeline
 * @param {number} tick
 */
export function timeOf(timeline, tick) {
  return timeline.at + (tick - timeline.tick) / TICKS_PER_SECOND;
}
