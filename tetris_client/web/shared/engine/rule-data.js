/** What follows from a match's rule data, which docs/rules.md explains. */

/** @typedef {import("../generated/events.js").RuleData} RuleData */

/** @param {RuleData} data */
export function hasHalfTurn(data) {
  return Object.values(data.rules.rotation.pieces).some((piece) => piece.kicks[0][1].length > 0);
}

/**
 * Whether a mode's result is a time, and not a score.
 * @param {{ranked_by: string | null}} mode
 */
export function isTimed({ ranked_by }) {
  return ranked_by === "time" || ranked_by === "survival";
}

/**
 * The tick on which a game ends, or 0. A time limit can also lengthen a party mode.
 * @param {import("../generated/events.js").RuleData} data
 */
export function lastTick({ mode, rules }) {
  if (!mode.ticks || !rules.time_limit) return mode.ticks || rules.time_limit;
  return mode.party ? rules.time_limit : Math.min(mode.ticks, rules.time_limit);
}
