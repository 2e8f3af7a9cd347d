/**
 * Held keys into keystrokes, timed in milliseconds and not in frames. It is the window's
 * `controls/auto_repeat.py`, and a differential test holds the two equal.
 *
 * After a stutter, repeats are made by `poll` alone, so a release that was waiting stops them.
 */

import { rowsPerSecond } from "../../shared/engine/gravity.js";
import { dropDistance } from "../../shared/engine/well.js";

/**
 * @typedef {object} Handling Times are in milliseconds.
 * @property {number} das
 * @property {number} arr
 * @property {number} soft_drop Times gravity. Infinity is instant.
 * @property {number} das_cut
 * @property {number} drop_guard
 */
/** @typedef {import("../../shared/generated/requests.js").Key} Key */
/**
 * @typedef {object} Playable
 * @property {import("../../shared/engine/game.js").Game | null} game
 * @property {(now: number) => void} update
 * @property {(key: Key, now: number, repeat: boolean) => boolean} press Whether it was taken.
 */

const FRESH_SECONDS = 0.025;
const MOST_STEPS_OWED = 10;

/** @type {Record<string, Key>} */
const TAPS = { turn_left: "ccw", turn_right: "cw", half_turn: "flip", hold: "hold" };
/** @type {Record<string, [Key, Key]>} */
const SHIFTS = { left: ["left", "left_wall"], right: ["right", "right_wall"] };

export const PLAY_ACTIONS = new Set([
  ...Object.keys({ ...TAPS, ...SHIFTS }),
  "soft_drop",
  "hard_drop",
]);

/**
 * The next number above a time, which stands for the next poll.
 * @param {number} time
 */
function justAfter(time) {
  const number = Float64Array.of(time);
  new BigInt64Array(number.buffer)[0] += 1n;
  return number[0];
}

export class AutoRepeat {
  #target;
  #countingDown;
  /** @type {Map<string, string>} Each key that is down and its action, oldest first. */
  #held = new Map();
  /** @type {Map<string, Key>} The turns and holds that wait for the countdown to end. */
  #initial = new Map();
  /** @type {Record<string, number>} When each held direction starts to repeat. */
  #chargedAt = {};
  #shiftAt = 0;
  #downAt = Infinity;
  #cutUntil = -Infinity;
  #guardUntil = -Infinity;
  #polledAt = -Infinity;
  #pieces = 0;
  #holdUsed = false;

  /**
   * @param {Playable} target
   * @param {Handling} handling
   * @param {() => boolean} countingDown
   */
  constructor(target, handling, countingDown) {
    this.handling = handling;
    this.#target = target;
    this.#countingDown = countingDown;
  }

  /**
   * @param {string} key
   * @param {string} action
   * @param {number} now
   */
  keyDown(key, action, now) {
    if (this.#held.has(key)) return;
    this.#catchUp(now);
    this.#held.set(key, action);
    if (action in SHIFTS) {
      this.#shiftAt = this.#chargedAt[action] = now + this.handling.das / 1000;
      this.#press(SHIFTS[action][0], now);
    } else if (action === "soft_drop") {
      this.#startSoftDrop(now);
    } else if (action in TAPS && this.#countingDown()) {
      this.#initial.set(key, TAPS[action]);
    } else if (action in TAPS) {
      this.#press(TAPS[action], now);
    } else if (now >= this.#guardUntil) {
      this.#press("drop", now);
    }
  }

  /**
   * @param {string} key
   * @param {number} now
   */
  keyUp(key, now) {
    if (!this.#held.has(key)) return;
    this.#catchUp(now);
    const direction = this.#direction();
    this.#held.delete(key);
    this.#initial.delete(key);
    const older = this.#direction();
    if (older && older !== direction) this.#shiftAt = Math.max(now, this.#chargedAt[older]);
    if (![...this.#held.values()].includes("soft_drop")) this.#downAt = Infinity;
  }

  /** The held keys that count in a next game, and their actions, oldest first. */
  keysToCarryOver() {
    return [...this.#held].filter(([, action]) => action in SHIFTS || action in TAPS);
  }

  releaseAll() {
    this.#held.clear();
    this.#initial.clear();
    this.#downAt = Infinity;
  }

  /**
   * Make the repeats that are due, in the order of their times.
   * @param {number} now
   */
  poll(now) {
    this.#polledAt = Math.max(now, this.#polledAt);
    this.#update(now);
    for (;;) {
      const direction = this.#direction();
      const shiftAt = direction ? Math.max(this.#shiftAt, this.#cutUntil) : Infinity;
      if (Math.min(shiftAt, this.#downAt) > now) return;
      if (direction && shiftAt <= this.#downAt) this.#repeatShift(direction, shiftAt, now);
      else this.#repeatDown(now);
    }
  }

  /** @param {number} now */
  #catchUp(now) {
    const polledAt = this.#polledAt;
    if (now - polledAt <= FRESH_SECONDS) this.poll(now);
    else this.#update(now);
    this.#polledAt = polledAt;
  }

  /** @param {number} now */
  #update(now) {
    this.#trackPiece(now);
    if (!this.#initial.size || this.#countingDown()) return;
    const held = [...this.#initial.values()];
    this.#initial.clear();
    // The hold goes first, so that the newest turn acts on the piece that will be played.
    if (held.includes("hold")) this.#press("hold", now);
    const turn = held.filter((key) => key !== "hold").pop();
    if (turn) this.#press(turn, now);
  }

  #direction() {
    return [...this.#held.values()].filter((action) => action in SHIFTS).pop();
  }

  /**
   * @param {string} direction
   * @param {number} due
   * @param {number} now
   */
  #repeatShift(direction, due, now) {
    const [step, slide] = SHIFTS[direction];
    const interval = this.handling.arr / 1000;
    this.#press(interval ? step : slide, now, true);
    this.#shiftAt = interval
      ? Math.max(due, now - MOST_STEPS_OWED * interval) + interval
      : justAfter(now);
  }

  /** @param {number} now */
  #startSoftDrop(now) {
    const { game } = this.#target;
    const instant = this.handling.soft_drop === Infinity;
    const locks = game !== null && !game.data.rules.lock_delay;
    // Where a blocked step locks, an instant drop waits as a direction does before it steps.
    this.#downAt = now + (instant && locks ? this.handling.das / 1000 : this.#downInterval());
    const piece = locks && game.status().piece;
    const landed = locks && !(piece && dropDistance(game.well, piece.cells, game.data));
    this.#press(instant && !landed ? "floor" : "down", now);
  }

  /** @param {number} now */
  #repeatDown(now) {
    const interval = this.#downInterval();
    const toFloor = !interval && this.#target.game?.data.rules.lock_delay;
    this.#downAt = interval ? this.#downAt + interval : justAfter(now);
    if (!this.#press(toFloor ? "floor" : "down", now, true)) {
      this.#downAt = Math.max(this.#downAt, justAfter(now));
    }
  }

  #downInterval() {
    const { game } = this.#target;
    return 1 / (this.handling.soft_drop * Math.max(1, game ? rowsPerSecond(game.data, game) : 1));
  }

  /**
   * @param {Key} key
   * @param {number} now
   */
  #press(key, now, repeat = false) {
    const taken = this.#target.press(key, now, repeat);
    const direction = this.#direction();
    // The way to the wall may have opened.
    if (taken && !this.handling.arr && direction) this.#shiftAt = this.#chargedAt[direction];
    this.#trackPiece(now);
    return taken;
  }

  /**
   * Start the DAS cut and the drop guard if a new piece has appeared.
   * @param {number} now
   */
  #trackPiece(now) {
    this.#target.update(now);
    const { game } = this.#target;
    if (!game || (game.pieces === this.#pieces && game.holdUsed === this.#holdUsed)) return;
    const locked = game.pieces > this.#pieces;
    this.#pieces = game.pieces;
    this.#holdUsed = game.holdUsed;
    this.#cutUntil = now + this.handling.das_cut / 1000;
    if (!game.data.rules.lock_delay) this.#downAt = Infinity;
    if (locked && game.lastLock?.by_itself) {
      this.#guardUntil = now + this.handling.drop_guard / 1000;
    }
  }
}
