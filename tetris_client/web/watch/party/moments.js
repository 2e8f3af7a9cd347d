/**
 * Finds a player's good moments, by judging each against their own play. A double is news from
 * someone who clears singles, and four rows are none from someone who always clears four.
 */

import { heightOf, zoneAt } from "../../shared/party/zones.js";

/** @typedef {import("../../shared/engine/well.js").BoardView} View */
/**
 * @typedef {object} Moment
 * @property {"first_row" | "zone" | "big_clear" | "recovery" | "joined"} kind
 * @property {number} value The zone, or the rows.
 * @property {number} worth From 0 to 2.
 */

/** Stacks, in rows: one that is in trouble, and one that is out of it again. */
const [HIGH_STACK, SAFE_STACK] = [13, 8];

export class MomentFinder {
  /** @type {View["status"] | null} */
  #status = null;
  /** The clears that were seen. Snapshots are sparse in a large room, so some are missed. */
  #clears = { count: 0, rows: 0, most: 1 };
  #wasHigh = false;
  #hasZones;

  /** @param {boolean} hasZones */
  constructor(hasZones) {
    this.#hasZones = hasZones;
  }

  /**
   * The best thing that has happened since the last view, if anything has.
   * @param {View} view
   * @returns {Moment | undefined}
   */
  see({ well, status }) {
    const before = this.#status;
    this.#status = status;
    if (!before) return;
    // A fall empties the well too, and must not pass for a recovery.
    if (status.falls !== before.falls || !status.piece) this.#wasHigh = false;
    else this.#wasHigh ||= well.length >= HIGH_STACK;
    if (status.lines === before.lines) return;
    /** @type {Moment[]} */
    const moments = [];
    if (!before.lines)
      moments.push({ kind: "first_row", value: 0, worth: 1 + Math.min(1, status.pieces / 30) });
    const zone = zoneAt(heightOf(status));
    if (this.#hasZones && zone > zoneAt(heightOf(before)))
      moments.push({ kind: "zone", value: zone, worth: 0.8 });
    if (this.#wasHigh && well.length <= SAFE_STACK) {
      this.#wasHigh = false;
      moments.push({ kind: "recovery", value: 0, worth: 1.2 });
    }
    const rows = status.last_lock?.cleared.length ?? 0;
    const worth = rows && this.#judgeClear(rows);
    if (worth) moments.push({ kind: "big_clear", value: rows, worth });
    return moments.sort((one, other) => other.worth - one.worth)[0];
  }

  /** @param {number} rows */
  #judgeClear(rows) {
    const { count, rows: total, most } = this.#clears;
    this.#clears = { count: count + 1, rows: total + rows, most: Math.max(most, rows) };
    const surprise = rows / (count ? total / count : 1);
    return surprise < 1.6 ? 0 : Math.min(1, 0.3 * surprise) + (rows > most ? 0.5 : 0);
  }
}
