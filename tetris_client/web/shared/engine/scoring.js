/** What a lock is worth: its points and its attack. */

/** @typedef {import("../generated/events.js").Scoring} Scoring */
/**
 * @typedef {object} Clear
 * @property {number} rows
 * @property {import("../generated/events.js").Spin} spin
 * @property {boolean} perfect Whether the well is left empty.
 * @property {boolean} hadGarbage Whether a cleared row held any.
 */

/**
 * A table's last entry stands for more.
 * @param {readonly number[]} table
 * @param {number} index
 */
function entry(table, index) {
  return table[Math.min(index, table.length - 1)];
}

/**
 * The rows that ending this back-to-back streak would add to an attack.
 * @param {Scoring} scoring
 * @param {number} streak
 */
export function surgeRows({ attack: { surge } }, streak) {
  return surge && streak >= surge.streak ? streak - surge.less : 0;
}

/**
 * What a lock earns before the level and any scaling, and the streak that it leaves.
 * @param {Scoring} scoring
 * @param {Clear} clear
 * @param {number} combo Clearing locks in a row before this one.
 * @param {number} streak
 */
export function award(scoring, { rows, spin, perfect, hadGarbage }, combo, streak) {
  let points = entry(scoring.points.clears[spin], rows);
  if (!rows) return { points, attack: 0, surge: 0, bonus: false, streak };
  const hard = rows >= scoring.hard_rows || spin !== "none";
  const chained = scoring.back_to_back && (hard || (perfect && scoring.perfect_keeps_streak));
  const bonus = chained && streak > 0;

  if (bonus) points = Math.floor((points * scoring.points.back_to_back_percent) / 100);
  if (perfect && bonus && rows >= scoring.hard_rows) points += scoring.points.back_to_back_perfect;
  else if (perfect) points += entry(scoring.points.perfect, rows);
  points += scoring.points.combo * combo;

  const steps = scoring.attack;
  const { divisor, at_least, added } = steps.combo;
  let attack = entry(steps.clears[spin], rows) + (bonus ? steps.back_to_back : 0);
  if (divisor) attack = Math.floor((attack * (divisor + combo)) / divisor);
  attack = Math.max(attack, entry(at_least, combo)) + entry(added, combo);
  if (hard && hadGarbage) attack += steps.garbage_clear;
  if (perfect) attack += entry(steps.perfect, rows);
  const surge = chained ? 0 : surgeRows(scoring, streak);
  return { points, attack: attack + surge, surge, bonus, streak: chained ? streak + 1 : 0 };
}
