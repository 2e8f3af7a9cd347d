/** A player's running statistics, as they are shown. */

import { TICKS_PER_SECOND } from "../generated/constants.js";

/**
 * @param {import("../generated/events.js").Counts} counts
 * @param {number} pieces
 * @param {number} ticks
 */
export function ratesOf(counts, pieces, ticks) {
  return {
    pps: ticks ? (pieces * TICKS_PER_SECOND) / ticks : 0,
    apm: ticks ? (counts.attack * 60 * TICKS_PER_SECOND) / ticks : 0,
    kpp: pieces ? counts.presses / pieces : 0,
    /** The share of judged placements with no fault, from 0 to 1. */
    finesse: counts.judged ? counts.clean / counts.judged : 1,
    app: pieces ? counts.attack / pieces : 0,
  };
}
