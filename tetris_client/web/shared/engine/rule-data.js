/** All that decides how one board plays, as the server sends it. docs/rules.md explains it. */

import {
  between,
  count,
  flag,
  integer,
  list,
  mapOf,
  maybe,
  oneOf,
  pair,
  positive,
  struct,
  text,
} from "./schema.js";
import { cells } from "./state.js";
import { TICKS_PER_SECOND } from "./units.js";

/** @typedef {ReturnType<typeof ruleData>} RuleData */
/** @typedef {ReturnType<typeof scoring>} Scoring */

const offset = pair(integer, integer);
const table = list(count, 1);
const bySpin = struct({ none: table, mini: table, full: table });

const tetromino = struct({
  kind: text,
  shapes: list(cells, 1, 4),
  spawn: offset,
  /** By state, and by clockwise quarter turns less 1: the (down, right) offsets to try. */
  kicks: list(list(list(offset), 3, 3), 1, 4),
});

const gravity = struct({
  row: positive,
  gains: table,
  first_level: count,
  last_level: maybe(count),
  points_per_level: maybe(count),
  lines_per_level: maybe(count),
  speed_up: struct({
    margin_time: count,
    every: positive,
    levels: count,
    first_gain: count,
    gain: count,
  }),
});

const scoring = struct({
  points: struct({
    clears: bySpin,
    back_to_back_percent: count,
    perfect: table,
    back_to_back_perfect: count,
    combo: count,
    times_level: flag,
    soft_drop: count,
    hard_drop: count,
  }),
  attack: struct({
    clears: bySpin,
    back_to_back: count,
    combo: struct({ divisor: count, at_least: table, added: table }),
    garbage_clear: count,
    perfect: table,
    surge: maybe(struct({ streak: count, less: count })),
  }),
  back_to_back: flag,
  hard_rows: count,
  perfect_keeps_streak: flag,
});

const garbage = struct({
  delay: count,
  cap: between(0, 100),
  percent: count,
  messiness: count,
  messy_batches: count,
  growth: maybe(struct({ start: count, every: positive, per_mille: count })),
  opener: maybe(struct({ pieces: count, factor: positive })),
  timed: struct({ start: count, every: positive, grows_every: positive }),
});

const rules = struct({
  name: text,
  version: count,
  summary: text,
  rotation: struct({ name: text, pieces: mapOf(tetromino), ceiling: integer, last_kick: count }),
  randomizer: text,
  gravity,
  spins: struct({ pieces: oneOf("none", "t", "all"), full_by_last_kick: list(count) }),
  scoring,
  garbage,
  previews: count,
  hold: flag,
  lock_delay: maybe(struct({ ticks: count, resets: count })),
  steps_in: flag,
  lock_out: flag,
  lifts_after_clear: flag,
  time_limit: count,
  style: text,
});

const mode = struct({
  name: text,
  group: text,
  summary: text,
  ranked_by: maybe(oneOf("score", "time", "survival")),
  lines: maybe(count),
  ticks: maybe(count),
  dig_rows: count,
  dig_rows_at_once: count,
  feed: maybe(struct({ first_gap: count, halved_at: positive })),
  gravity: flag,
  last_level: maybe(count),
  attacks: flag,
  split_rows: count,
});

export const ruleData = struct({
  version: between(1, 1),
  /** With the match's options applied. */
  rules,
  mode,
  /** Whether seats trade garbage, and the match speeds up with time. */
  versus: flag,
  columns: between(4, 32),
  visible_rows: between(4, 32),
  hidden_rows: between(0, 32),
  ticks_per_second: between(TICKS_PER_SECOND, TICKS_PER_SECOND),
});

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
