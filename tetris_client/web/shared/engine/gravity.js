/** Levels, and how fast a piece falls at each. */

/** @typedef {import("../generated/events.js").RuleData} RuleData */
/** @typedef {Pick<Status, "tick" | "score" | "lines" | "speed" | Slowing>} Progress */
/** @typedef {"lines_at_fall" | "gravity_percent"} Slowing */
/** @typedef {import("../generated/events.js").Status} Status */

/**
 * How often a versus match has sped up.
 * @param {RuleData} data
 * @param {number} tick
 */
function steps(data, tick) {
  const { margin_time, every } = data.rules.gravity.speed_up;
  return tick > margin_time ? Math.floor((tick - margin_time) / every) : 0;
}

/**
 * @param {RuleData} data
 * @param {Progress} progress A status will do.
 */
export function levelOf(data, { tick, score, lines, lines_at_fall }) {
  const { gravity } = data.rules;
  const { party } = data.mode;
  let level = gravity.first_level;
  if (party) {
    level += Math.floor((lines - lines_at_fall) / party.rows_per_level);
  } else {
    if (gravity.points_per_level) level += Math.floor(score / gravity.points_per_level);
    if (data.versus) level += steps(data, tick) * gravity.speed_up.levels;
    else if (gravity.lines_per_level) level += Math.floor(lines / gravity.lines_per_level);
  }
  return Math.min(level, gravity.last_level ?? level);
}

/**
 * What a piece gains a tick. It falls a row for each `gravity.row` gained.
 * @param {RuleData} data
 * @param {Progress} progress
 */
export function gainOf(data, progress) {
  if (!data.mode.gravity) return 0;
  const { row, gains, first_level, speed_up } = data.rules.gravity;
  const gain =
    data.versus && speed_up.first_gain
      ? speed_up.first_gain + steps(data, progress.tick) * speed_up.gain
      : gains[Math.min(levelOf(data, progress) - first_level, gains.length - 1)];
  const least = Math.floor((progress.speed * row) / data.ticks_per_second);
  return Math.floor((Math.max(gain, least) * progress.gravity_percent) / 100);
}

/**
 * @param {RuleData} data
 * @param {Progress} progress
 */
export function rowsPerSecond(data, progress) {
  return (gainOf(data, progress) * data.ticks_per_second) / data.rules.gravity.row;
}
