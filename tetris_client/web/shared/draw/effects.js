/**
 * What a board does besides showing its cells: flashes, trails, call-outs and sounds.
 *
 * All of it is worked out from one view of a board and the next, so a prediction, an opponent and a
 * replay get the same. The game never waits for an effect, and each is faint and brief.
 */

import { garbageRows } from "../engine/well.js";
import {
  ALL_CLEAR,
  BACK_TO_BACK,
  CLEARS,
  COMBO,
  MINI_SPIN,
  SPIN,
  SURGE,
} from "../generated/words.js";
import { COLUMNS, ROWS_ABOVE_RIM } from "./well.js";

/** @typedef {import("./board.js").View} View */
/** @typedef {import("../generated/events.js").Lock} Lock */

const FLASH_SECONDS = 0.14;
const TRAIL_SECONDS = 0.2;
const CLEAR_SECONDS = 0.32;
const DANGER_HEIGHT = 16;

/** @param {View["status"]} status */
export function rowsWaiting({ garbage }) {
  return garbage.reduce((sum, [rows]) => sum + rows, 0);
}

/** @param {View} view */
export function inDanger({ well, status }) {
  return well.length + rowsWaiting(status) >= DANGER_HEIGHT && !status.outcome && !status.back_at;
}

/**
 * The lines that name a lock, each with its class.
 * @param {Lock} lock
 * @param {boolean} chains Whether the rule set rewards combos and perfect clears.
 * @returns {[string, string][]}
 */
export function callOuts(lock, chains) {
  const rows = lock.cleared.length;
  const spun = lock.spin !== "none";
  // Only a T can make a full spin, so only a T's is worth calling a mini.
  const isMini = lock.kind === "T" && lock.spin === "mini";
  /** @type {[string, string][]} */
  const lines = [];
  if (spun) lines.push([isMini ? MINI_SPIN : SPIN({ piece: lock.kind }), "spin"]);
  if (rows > 1 || (rows && spun)) lines.push([CLEARS[Math.min(rows, 4) - 1], "rows"]);
  if (lock.back_to_back) lines.push([BACK_TO_BACK, "gold"]);
  if (lock.surge) lines.push([SURGE({ rows: lock.surge }), "warning"]);
  if (lock.combo && chains) lines.push([COMBO({ count: lock.combo }), "accent"]);
  if (lock.perfect && chains) lines.push([ALL_CLEAR, "good"]);
  return lines;
}

/** @param {Lock} lock */
function lockSound({ spin, cleared, perfect, dropped }) {
  if (spin !== "none") return "spin";
  if (cleared.length) return cleared.length >= 4 || perfect ? "big_clear" : "clear";
  return dropped ? "drop" : "lock";
}

/**
 * @param {View["status"]} before
 * @param {View["status"]} after
 */
function moveSounds(before, after) {
  if (!before.piece || !after.piece || before.pieces !== after.pieces) return [];
  if (after.hold_used && !before.hold_used) return ["hold"];
  if (after.piece.rotation !== before.piece.rotation) return ["turn"];
  return after.piece.cells[0][1] === before.piece.cells[0][1] ? [] : ["move"];
}

/** The effects of one board. */
export class Effects {
  /** @type {View | null} */
  #view = null;
  #pieces = 0;
  /** @type {{began: number, lock: Lock, rose: number}[]} */
  #locks = [];

  /**
   * Take in the latest view, and say what has happened since the one before.
   * @param {View} view
   * @param {number} now
   * @returns {{sounds: string[], lock?: Lock}}
   */
  update(view, now) {
    const [before, pieces] = [this.#view, this.#pieces];
    this.#view = view;
    // Keep the highest count, so that a lock that is predicted twice is shown only once.
    this.#pieces = Math.max(pieces, view.status.pieces);
    if (!before) return { sounds: [] };
    const sounds = inDanger(view) && !inDanger(before) ? ["danger"] : [];
    const lock = view.status.last_lock;
    if (view.status.pieces <= pieces || !lock) {
      return { sounds: [...sounds, ...moveSounds(before.status, view.status)] };
    }
    const rose = lock.cleared.length
      ? 0
      : Math.max(0, garbageRows(view.well) - garbageRows(before.well));
    this.#locks = [...this.#locks.slice(-3), { began: now, lock, rose }];
    return { sounds: [...sounds, lockSound(lock), ...(rose ? ["garbage"] : [])], lock };
  }

  /**
   * Draw over a well's cells. Returns whether there was anything to draw.
   * @param {import("./well.js").WellCanvas} well
   * @param {import("../generated/tables.js").Palette} palette
   * @param {number} now
   */
  draw({ context, size }, palette, now) {
    this.#locks = this.#locks.filter(
      ({ began, lock }) => now - began < (lock.cleared.length ? CLEAR_SECONDS : TRAIL_SECONDS),
    );
    if (!this.#locks.length) return false;
    context.save();
    context.setTransform(size, 0, 0, size, 0, ROWS_ABOVE_RIM * size);
    for (const { began, lock, rose } of this.#locks) {
      const age = Math.max(0, now - began);
      if (age < TRAIL_SECONDS && lock.dropped > 1 && !rose) {
        trail(context, lock, palette.cells[lock.kind], age / TRAIL_SECONDS);
      }
      context.fillStyle = "#fff";
      if (age < FLASH_SECONDS) flash(context, lock, rose, age / FLASH_SECONDS);
      sweep(context, lock, age / CLEAR_SECONDS);
    }
    context.restore();
    return true;
  }
}

/** @type {(context: CanvasRenderingContext2D, lock: Lock, colour: string, age: number) => void} */
function trail(context, { cells, dropped }, colour, age) {
  context.globalAlpha = 0.4 * (1 - age);
  for (const [row, column] of cells) {
    const length = Math.min(row, dropped * (1 - age));
    if (length <= 0 || cells.some((cell) => cell[1] === column && cell[0] < row)) continue;
    const fade = context.createLinearGradient(0, row - length, 0, row);
    fade.addColorStop(0, `${colour}00`);
    fade.addColorStop(1, colour);
    context.fillStyle = fade;
    context.fillRect(column + 0.04, row - length, 0.92, length);
  }
}

/** @type {(context: CanvasRenderingContext2D, lock: Lock, rose: number, age: number) => void} */
function flash(context, { cells, cleared }, rose, age) {
  context.globalAlpha = 0.55 * (1 - age);
  for (const [row, column] of cells) {
    const nowIn = row - rose + cleared.filter((other) => other > row).length;
    if (!cleared.includes(row)) context.fillRect(column + 0.06, nowIn + 0.06, 0.88, 0.88);
  }
}

/**
 * Each cleared row is a bright bar that thins and parts to the walls.
 * @type {(context: CanvasRenderingContext2D, lock: Lock, age: number) => void}
 */
function sweep(context, { cleared }, age) {
  const height = (1 - age) ** 2;
  const width = (COLUMNS / 2) * (1 - age ** 2);
  context.globalAlpha = 0.6 * (1 - age);
  for (const row of cleared) {
    for (const column of [0, COLUMNS - width]) {
      context.fillRect(column, row + (1 - height) / 2, width, height);
    }
  }
}
