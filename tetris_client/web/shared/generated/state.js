/* Generated from the Python by `make generate`. Do not edit. */

import { arrayStruct, between, count, flag, integer, label, list, mapOf, matching, maybe, oneOf, or, pair, positive, struct } from "../engine/schema.js";

/** @typedef {ReturnType<typeof kind>} Kind */
export const kind = matching(/^[IOTSZJL]$/);

/** @typedef {ReturnType<typeof fourCells>} FourCells */
export const fourCells = list(pair(integer, integer), 4, 4);

/** @typedef {ReturnType<typeof piece>} Piece */
export const piece = struct({
  kind,
  rotation: count,
  cells: fourCells,
});

/** @typedef {ReturnType<typeof queue>} Queue */
export const queue = matching(/^[IOTSZJL]{0,64}$/);

/** @typedef {ReturnType<typeof spin>} Spin */
export const spin = oneOf("full", "mini", "none");

/** @typedef {ReturnType<typeof lock>} Lock */
export const lock = arrayStruct({
  kind,
  cells: fourCells,
  cleared: list(integer, 0, 64),
  spin,
  points: count,
  attack: between(0, 100000),
  sent: between(0, 100000),
  combo: count,
  back_to_back: flag,
  perfect: flag,
  dropped: between(0, 64),
  by_itself: flag,
  surge: or(between(0, 100000), 0),
});

/** @typedef {ReturnType<typeof outcome>} Outcome */
export const outcome = oneOf("finished", "left", "restarted", "stopped", "survived", "topped_out");

/** @typedef {ReturnType<typeof status>} Status */
export const status = struct({
  tick: between(0, 1296000),
  piece: maybe(piece),
  previews: queue,
  score: count,
  lines: count,
  pieces: count,
  speed: positive,
  hold: maybe(kind),
  hold_used: or(flag, false),
  garbage: or(list(pair(between(1, 100000), count)), []),
  dig_left: or(count, 0),
  last_lock: maybe(lock),
  outcome: maybe(outcome),
  streak: or(count, 0),
  rows_sent: or(count, 0),
});

/** @typedef {ReturnType<typeof garbage>} Garbage */
export const garbage = arrayStruct({
  rows: between(1, 100000),
  hole: count,
  ready_at: count,
});

/** @typedef {ReturnType<typeof privateState>} Private */
export const privateState = arrayStruct({
  upcoming: queue,
  garbage: list(garbage),
  dig_holes: list(count),
  fall: count,
  last_move: count,
  clears: count,
  back_to_back: flag,
  lowest: integer,
  waited: count,
  resets: count,
  touched: flag,
  rested: flag,
  feed_at: or(count, 0),
  feed_holes: or(list(count), []),
});

/** @typedef {ReturnType<typeof counts>} Counts */
export const counts = arrayStruct({
  attack: or(count, 0),
  presses: or(count, 0),
  faults: or(count, 0),
  judged: or(count, 0),
  clean: or(count, 0),
  knockouts: or(count, 0),
});

/** @typedef {ReturnType<typeof cells>} Cells */
export const cells = list(pair(integer, integer));

/** @typedef {ReturnType<typeof tetromino>} Tetromino */
export const tetromino = struct({
  kind: label,
  shapes: list(fourCells, 1, 4),
  spawn: pair(integer, integer),
  kicks: list(list(cells, 3, 3), 1, 4),
});

/** @typedef {ReturnType<typeof rotationSystem>} RotationSystem */
export const rotationSystem = struct({
  name: label,
  pieces: mapOf(tetromino),
  ceiling: integer,
  last_kick: count,
});

/** @typedef {ReturnType<typeof speedUp>} SpeedUp */
export const speedUp = struct({
  margin_time: count,
  every: positive,
  levels: count,
  first_gain: count,
  gain: count,
});

/** @typedef {ReturnType<typeof gravity>} Gravity */
export const gravity = struct({
  row: positive,
  gains: list(count, 1),
  first_level: count,
  last_level: maybe(count),
  points_per_level: maybe(count),
  lines_per_level: maybe(count),
  speed_up: speedUp,
});

/** @typedef {ReturnType<typeof spins>} Spins */
export const spins = struct({
  pieces: oneOf("all", "none", "t"),
  full_by_last_kick: list(count),
});

/** @typedef {ReturnType<typeof bySpin>} BySpin */
export const bySpin = struct({
  none: list(count, 1),
  mini: list(count, 1),
  full: list(count, 1),
});

/** @typedef {ReturnType<typeof points>} Points */
export const points = struct({
  clears: bySpin,
  back_to_back_percent: count,
  perfect: list(count, 1),
  back_to_back_perfect: count,
  combo: count,
  times_level: flag,
  soft_drop: count,
  hard_drop: count,
});

/** @typedef {ReturnType<typeof comboAttack>} ComboAttack */
export const comboAttack = struct({
  divisor: count,
  at_least: list(count, 1),
  added: list(count, 1),
});

/** @typedef {ReturnType<typeof surge>} Surge */
export const surge = struct({
  streak: count,
  less: count,
});

/** @typedef {ReturnType<typeof attack>} Attack */
export const attack = struct({
  clears: bySpin,
  back_to_back: count,
  combo: comboAttack,
  garbage_clear: count,
  perfect: list(count, 1),
  surge: maybe(surge),
});

/** @typedef {ReturnType<typeof scoring>} Scoring */
export const scoring = struct({
  points,
  attack,
  back_to_back: flag,
  hard_rows: count,
  perfect_keeps_streak: flag,
});

/** @typedef {ReturnType<typeof growth>} Growth */
export const growth = struct({
  start: count,
  every: positive,
  per_mille: count,
});

/** @typedef {ReturnType<typeof opener>} Opener */
export const opener = struct({
  pieces: count,
  factor: positive,
});

/** @typedef {ReturnType<typeof timedGarbage>} TimedGarbage */
export const timedGarbage = struct({
  start: count,
  every: positive,
  grows_every: positive,
});

/** @typedef {ReturnType<typeof garbageRules>} GarbageRules */
export const garbageRules = struct({
  delay: count,
  cap: between(0, 100),
  percent: count,
  messiness: count,
  messy_batches: count,
  growth: maybe(growth),
  opener: maybe(opener),
  timed: timedGarbage,
});

/** @typedef {ReturnType<typeof lockDelay>} LockDelay */
export const lockDelay = struct({
  ticks: count,
  resets: count,
});

/** @typedef {ReturnType<typeof ruleSet>} RuleSet */
export const ruleSet = struct({
  name: label,
  version: count,
  summary: label,
  rotation: rotationSystem,
  randomizer: oneOf("bag", "uniform"),
  gravity,
  spins,
  scoring,
  garbage: garbageRules,
  previews: count,
  hold: flag,
  lock_delay: maybe(lockDelay),
  steps_in: flag,
  lock_out: flag,
  lifts_after_clear: flag,
  time_limit: count,
  style: label,
});

/** @typedef {ReturnType<typeof garbageFeed>} GarbageFeed */
export const garbageFeed = struct({
  first_gap: count,
  halved_at: positive,
});

/** @typedef {ReturnType<typeof mode>} Mode */
export const mode = struct({
  name: label,
  group: label,
  summary: label,
  ranked_by: maybe(oneOf("score", "survival", "time")),
  lines: maybe(count),
  ticks: maybe(count),
  dig_rows: count,
  dig_rows_at_once: count,
  feed: maybe(garbageFeed),
  gravity: flag,
  last_level: maybe(count),
  attacks: flag,
  split_rows: count,
});

/** @typedef {ReturnType<typeof ruleData>} RuleData */
export const ruleData = struct({
  version: oneOf(1),
  rules: ruleSet,
  mode,
  versus: flag,
  columns: between(4, 32),
  visible_rows: between(4, 32),
  hidden_rows: between(0, 32),
  ticks_per_second: between(60, 60),
});
