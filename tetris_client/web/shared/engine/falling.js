/** The piece in play: where it can move, and how much of the lock delay it has used. */

import { check } from "./schema.js";
import { fits, isSolid } from "./well.js";

/** @typedef {import("../generated/events.js").RuleData} RuleData */
/** @typedef {import("./well.js").Well} Well */

export const CLOCKWISE = 1;
export const HALF_TURN = 2;
export const ANTICLOCKWISE = 3;

const NOT_TURNED = 0;
const TURNED = 1;
const TURNED_BY_LAST_KICK = 2;

/** Clockwise from the top left, so corners n and n + 1 are beside the point of a T in state n. */
const BOX_CORNERS = [
  [0, 0],
  [0, 2],
  [2, 2],
  [2, 0],
];

/** It keeps the well that it appeared in, which cannot change until it locks. */
export class Falling {
  rotation = 0;
  /** The lowest row that it has reached. */
  lowest = 0;
  resting = false;
  /** Whether it has ever rested. */
  touched = false;
  /** Whether it has rested at any moment of this tick. */
  rested = false;
  waited = 0;
  resets = 0;
  /** What gravity has gained towards the next row. */
  fall = 0;
  lastMove = NOT_TURNED;

  /**
   * @param {RuleData} data
   * @param {Well} well
   * @param {string} kind
   */
  constructor(data, well, kind) {
    this.data = data;
    this.well = well;
    this.kind = kind;
    this.tetromino = data.rules.rotation.pieces[kind];
    this.row = this.tetromino.spawn[0];
    this.column = this.tetromino.spawn[1];
  }

  /**
   * A new piece, or null if there is no room for it.
   * @param {RuleData} data
   * @param {Well} well
   * @param {string} kind
   * @param {boolean} afterClear
   */
  static spawned(data, well, kind, afterClear) {
    const piece = new Falling(data, well, kind);
    if (!piece.#fits(0, 0)) {
      if (!(data.rules.lifts_after_clear && afterClear)) return null;
      let lift = 1;
      while (!piece.#fits(-lift, 0)) {
        lift += 1;
        if (lift > data.visible_rows + data.hidden_rows) return null;
      }
      piece.row -= lift;
    } else if (data.rules.steps_in && piece.#fits(1, 0)) {
      piece.row += 1;
    }
    piece.lowest = piece.bottom;
    piece.#arrive(NOT_TURNED);
    return piece;
  }

  /**
   * The piece of a snapshot. Throws `Invalid` if it could not be there.
   * @param {RuleData} data
   * @param {Well} well
   * @param {import("../generated/events.js").Piece} shown
   * @param {import("../generated/events.js").Private} hidden
   */
  static restored(data, well, shown, hidden) {
    const piece = new Falling(data, well, shown.kind);
    const shape = piece.tetromino.shapes[shown.rotation];
    check(shape, "these rules have no such piece");
    piece.rotation = shown.rotation;
    piece.row = shown.cells[0][0] - shape[0][0];
    piece.column = shown.cells[0][1] - shape[0][1];
    check(String(piece.cells) === String(shown.cells), "the piece's cells are not its shape");
    check(piece.#fits(0, 0), "the piece does not fit in the well");
    const { lowest, touched, rested, waited, resets, fall, last_move: lastMove } = hidden;
    const resting = !piece.#fits(1, 0);
    return Object.assign(piece, {
      lowest,
      resting,
      touched,
      rested,
      waited,
      resets,
      fall,
      lastMove,
    });
  }

  /** @returns {import("../generated/events.js").Cells} In reading order, as a shape's are. */
  get cells() {
    const shape = this.tetromino.shapes[this.rotation];
    return shape.map(([down, right]) => [this.row + down, this.column + right]);
  }

  /** The row of its lowest cell. */
  get bottom() {
    const shape = this.tetromino.shapes[this.rotation];
    return this.row + shape[shape.length - 1][0];
  }

  /**
   * Move sideways by up to `most` columns. Returns whether it moved.
   * @param {-1 | 1} direction
   * @param {number} most
   */
  shift(direction, most) {
    let columns = 0;
    while (columns < most && this.#fits(0, (columns + 1) * direction)) columns += 1;
    if (!columns) return false;
    this.column += columns * direction;
    this.#steer(NOT_TURNED);
    return true;
  }

  /**
   * Turn by the first kick that fits. Returns whether one did.
   * @param {number} quarters Clockwise.
   */
  turn(quarters) {
    const { ceiling, last_kick } = this.data.rules.rotation;
    const { shapes, kicks } = this.tetromino;
    const rotation = (this.rotation + quarters) % shapes.length;
    const top = this.row + shapes[rotation][0][0];
    const offsets = kicks[this.rotation][quarters - 1];
    const index = offsets.findIndex(
      ([down, right]) => top + down >= ceiling && this.#fits(down, right, rotation),
    );
    if (index < 0) return false;
    const [down, right] = offsets[index];
    this.rotation = rotation;
    this.row += down;
    this.column += right;
    this.#steer(index === last_kick && quarters !== HALF_TURN ? TURNED_BY_LAST_KICK : TURNED);
    // A lift counts as a touch, or a piece could be kicked upward for ever.
    if (down < 0) this.touched = this.rested = true;
    return true;
  }

  /**
   * Move down by up to `most` rows. Returns how many.
   * @param {number} most
   */
  descend(most) {
    let rows = 0;
    while (rows < most && this.#fits(rows + 1, 0)) rows += 1;
    this.row += rows;
    if (rows) this.#arrive(NOT_TURNED);
    return rows;
  }

  /** @returns {import("../generated/events.js").Spin} What it would be, were it to lock where it rests. */
  spin() {
    const { pieces, full_by_last_kick } = this.data.rules.spins;
    if (this.lastMove === NOT_TURNED || pieces === "none") return "none";
    if (this.kind === "T") {
      const corners = BOX_CORNERS.map(([down, right]) =>
        isSolid(this.well, this.row + down, this.column + right, this.data),
      );
      if (corners.filter(Boolean).length >= 3) {
        const state = this.rotation;
        const kickedIn = this.lastMove === TURNED_BY_LAST_KICK && full_by_last_kick.includes(state);
        return kickedIn || (corners[state] && corners[(state + 1) % 4]) ? "full" : "mini";
      }
    }
    const canMove = this.#fits(0, -1) || this.#fits(0, 1) || this.#fits(-1, 0);
    return pieces === "all" && !canMove ? "mini" : "none";
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  #fits(down, right, rotation = this.rotation) {
    const shape = this.tetromino.shapes[rotation];
    return fits(this.well, shape, this.row + down, this.column + right, this.data);
  }

  /** @param {number} how */
  #steer(how) {
    const delay = this.data.rules.lock_delay;
    if (this.touched && delay && this.resets < delay.resets) {
      this.resets += 1;
      this.waited = 0;
    }
    this.#arrive(how);
  }

  /** @param {number} how */
  #arrive(how) {
    this.lastMove = how;
    if (this.bottom > this.lowest) {
      this.lowest = this.bottom;
      this.resets = 0;
    }
    this.resting = !this.#fits(1, 0);
    if (this.resting) this.touched = this.rested = true;
  }
}
