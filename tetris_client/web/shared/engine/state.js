/** A game's state: what anyone may see, and what only its player is told. */

import {
  arrayStruct,
  between,
  count,
  flag,
  integer,
  list,
  matching,
  maybe,
  oneOf,
  or,
  pair,
  positive,
  struct,
} from "./schema.js";
import { KINDS, MAX_TICKS } from "./units.js";

/** @typedef {readonly (readonly [number, number])[]} Cells Pairs of row and column. */
/** @typedef {ReturnType<typeof outcome>} Outcome */
/** @typedef {ReturnType<typeof spin>} Spin */
/** @typedef {ReturnType<typeof piece>} Piece */
/** @typedef {ReturnType<typeof lock>} Lock */
/** @typedef {ReturnType<typeof status>} Status */
/** @typedef {ReturnType<typeof garbage>} Garbage */
/** @typedef {ReturnType<typeof privateState>} Private */
/** @typedef {ReturnType<typeof counts>} Counts */
/**
 * @typedef {"left" | "right" | "down" | "left_wall" | "right_wall" | "floor"
 *   | "cw" | "ccw" | "flip" | "hold" | "drop"} Key
 */
/**
 * @typedef {object} BoardView All that is drawn of one board.
 * @property {import("./well.js").Well} well
 * @property {Status} status
 * @property {Counts} counts
 * @property {number | null} target The seat that its latest attack went to.
 * @property {number | null} [knocked_out_by]
 */

const MAX_GARBAGE = 100_000;

const kind = matching(new RegExp(`^[${KINDS}]$`));
const queue = matching(new RegExp(`^[${KINDS}]{0,64}$`));
const garbageRows = between(0, MAX_GARBAGE);
const spin = oneOf("none", "mini", "full");
export const tick = between(0, MAX_TICKS);
export const cells = list(pair(integer, integer), 4, 4);
export const outcome = oneOf("topped_out", "finished", "left", "restarted", "survived", "stopped");

const piece = struct({ kind, rotation: count, cells });

const lock = arrayStruct({
  kind,
  cells,
  cleared: list(integer, 0, 64),
  spin,
  points: count,
  attack: garbageRows,
  sent: garbageRows,
  combo: count,
  back_to_back: flag,
  perfect: flag,
  dropped: between(0, 64),
  by_itself: flag,
  surge: or(garbageRows, 0),
});

export const status = struct({
  tick,
  piece: maybe(piece),
  previews: queue,
  score: count,
  lines: count,
  pieces: count,
  speed: positive,
  hold: maybe(kind),
  hold_used: or(flag, false),
  /** Each waiting batch's rows and the tick from which they can rise, oldest first. */
  garbage: or(list(pair(between(1, MAX_GARBAGE), count)), []),
  dig_left: or(count, 0),
  last_lock: maybe(lock),
  outcome: maybe(outcome),
  streak: or(count, 0),
  rows_sent: or(count, 0),
});

const garbage = arrayStruct({ rows: between(1, MAX_GARBAGE), hole: count, ready_at: count });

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

export const counts = arrayStruct({
  attack: or(count, 0),
  presses: or(count, 0),
  faults: or(count, 0),
  judged: or(count, 0),
  clean: or(count, 0),
  knockouts: or(count, 0),
});
